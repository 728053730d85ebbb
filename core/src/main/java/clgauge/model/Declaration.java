package clgauge.model;

import java.util.List;
import java.util.Map;

/**
 * Holds what a benchmark says of itself. A run stores this, so that no report has to know a benchmark by name.
 *
 * @param benchmark is written {@code Class.method}
 * @param roles names the parameter that has each role
 * @param savesAgainst names the benchmarks that do the same work without a cache
 */
public record Declaration(
        String benchmark,
        Family family,
        MainMetric metric,
        Map<Role, String> roles,
        List<ChartPlace> charts,
        List<ScorecardPlace> scorecard,
        List<String> savesAgainst) {
    /** JMH's files name every benchmark under this package, so that a series outlives a move between source folders. */
    public static final String JMH_PACKAGE = "clgauge.bench.";

    /**
     * Puts the benchmark's cases on the chart of this name, which other benchmarks may share.
     *
     * @param axis is the parameter whose values run along the chart
     * @param series is the legend's text, in which a parameter's name in braces stands for its value
     * @param order puts lower numbers first
     */
    public record ChartPlace(String name, String title, String axis, String series, int order) {}

    /**
     * Gives the scorecard a row from one of the cases that have {@code params}.
     *
     * @param preferred chooses among those cases, once the largest size has been taken
     * @param sweep asks for what the curve over all sizes shows, in place of one case's figure
     */
    public record ScorecardPlace(
            String label,
            int order,
            DecidedBy decidedBy,
            String metric,
            Map<String, String> params,
            Map<String, String> preferred,
            boolean sweep,
            Roof roof) {}

    /** Returns the value of the parameter that has this role, or the empty text if none has. */
    public String value(Role role, Series series) {
        return series.param(parameter(role));
    }

    /** Returns the name of the parameter that has this role, or the empty text if none has. */
    public String parameter(Role role) {
        return roles.getOrDefault(role, "");
    }
}
