package clgauge.report.benchmark;

import static java.util.stream.Collectors.toMap;

import clgauge.common.Text;
import clgauge.model.Role;
import clgauge.model.Series;
import clgauge.model.Units;
import clgauge.report.page.Quantities;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Says what caching their binaries saves the programs of a run. */
final class Savings {
    private record Saving(String subject, String driverCache, double cached, double uncached) {
        double saved() {
            return uncached - cached;
        }

        String sentence(String whose) {
            return subject + ": caching " + whose + " saves " + (saved() > 0 ? Quantities.of(saved(), "us") : "nothing")
                    + " with the driver's cache " + driverCache + "; the first result comes after "
                    + Quantities.of(cached, "us")
                    + " instead of " + Quantities.of(uncached, "us") + ".";
        }
    }

    private static final int MOST_PROGRAMS = 5;

    private Savings() {}

    /** Gives the programs that gain most a sentence each, and all of them one together if there are more. */
    static List<String> sentences(List<MeasuredCase> measured) {
        Map<Series, MeasuredCase> bySeries = measured.stream().collect(toMap(MeasuredCase::series, each -> each));
        Map<String, Map<String, Saving>> byCache = new TreeMap<>();
        for (MeasuredCase cached : measured) {
            Series series = cached.series();
            for (String other : cached.declaration().savesAgainst()) {
                MeasuredCase uncached =
                        bySeries.get(new Series(other, series.params(), series.mode(), series.threads()));
                if (uncached != null && Units.lowerIsBetter(cached.main().unit())) {
                    Saving saving = new Saving(
                            cached.value(Role.PROGRAM),
                            cached.value(Role.DRIVER_CACHE),
                            cached.main().number(),
                            uncached.main().number());
                    // Where two benchmarks tell, the slower one has counted more of what a cache costs.
                    byCache.computeIfAbsent(saving.driverCache(), _ -> new LinkedHashMap<>())
                            .merge(saving.subject(), saving, (one, two) -> one.cached() >= two.cached() ? one : two);
                }
            }
        }
        List<String> sentences = new ArrayList<>();
        byCache.forEach((cache, programs) -> {
            programs.values().stream()
                    .sorted(Comparator.comparingDouble(saving -> -saving.saved()))
                    .limit(MOST_PROGRAMS)
                    .forEach(saving -> sentences.add(saving.sentence("its binary")));
            if (programs.size() > MOST_PROGRAMS) {
                sentences.add(new Saving(
                                "All " + Text.count(programs.size(), "program"),
                                cache,
                                programs.values().stream()
                                        .mapToDouble(Saving::cached)
                                        .sum(),
                                programs.values().stream()
                                        .mapToDouble(Saving::uncached)
                                        .sum())
                        .sentence("their binaries"));
            }
        });
        return sentences;
    }
}
