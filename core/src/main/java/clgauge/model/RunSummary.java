package clgauge.model;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a run as {@code compare} and {@code history} see it.
 *
 * @param info is null for a JMH file
 * @param facts holds what can explain a difference from another run
 */
public record RunSummary(
        String name, @Nullable Run info, Map<String, String> facts, Map<Series, Observation> observations) {
    public RunSummary named(String other) {
        return new RunSummary(other, info, facts, observations);
    }

    public boolean wasCutShort() {
        return info != null && info.finished() == null;
    }

    public long disturbedCases() {
        return observations.values().stream()
                .filter(each -> each.quality().disturbed())
                .count();
    }

    public boolean isRecheck() {
        return info != null && info.recheck();
    }

    public String deviceIdentity() {
        return info == null ? "" : info.deviceIdentity();
    }

    /** Says how its samples were taken, or returns the empty text for a JMH file. */
    public String method() {
        return info == null ? "" : info.method();
    }

    /** Returns nothing for a JMH file, and all such files share one track. */
    public Optional<Track> track() {
        return Optional.ofNullable(info).map(Run::track);
    }

    public String machine() {
        return info == null ? "" : info.host().machine();
    }

    public String deviceName() {
        return info == null ? "" : info.device().name();
    }

    public String driverVersion() {
        return info == null ? "" : info.device().driverVersion();
    }

    /** Describes each fact that differs, as {@code driver: 1.0 -> 1.1}. */
    public List<String> changesSince(RunSummary earlier) {
        return Stream.concat(earlier.facts.keySet().stream(), facts.keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(earlier.facts.get(name), facts.get(name)))
                .map(name -> name + ": " + earlier.facts.getOrDefault(name, "none") + " -> "
                        + facts.getOrDefault(name, "none"))
                .toList();
    }
}
