package clgauge.harness.plan;

import clgauge.harness.declare.OncePerProcess;
import clgauge.harness.declare.Suite;
import clgauge.harness.worker.IdleBenchmark;
import clgauge.harness.worker.RunTrial;
import clgauge.model.Declaration;
import clgauge.model.Role;
import clgauge.model.Series;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;

/** Lists the benchmark methods in this jar, and what each declares. */
public final class Catalogue {
    /** Stands for all combinations of its values, with every value of a parameter that it leaves out. */
    record CaseGroup(Suite suite, Map<String, List<String>> values) {}

    /** Describes one benchmark method. */
    public static final class Entry {
        private final BenchmarkListEntry jmh;
        private final Method method;
        private final List<String> ownPrograms;
        private final Map<String, List<String>> params = new TreeMap<>();
        private final Declaration declaration;
        private final List<CaseGroup> groups;
        private final Optional<Map<String, List<String>>> excluded;

        private Entry(BenchmarkListEntry jmh, List<String> ownPrograms) {
            this.jmh = jmh;
            this.method = method(jmh);
            this.ownPrograms = ownPrograms;
            jmh.getParams().orElse(Map.of()).forEach((name, values) -> params.put(name, List.of(values)));
            DeclarationReader reader = new DeclarationReader(method, params);
            declaration = reader.declaration();
            groups = reader.caseGroups();
            excluded = reader.excluded();
        }

        public Declaration declaration() {
            return declaration;
        }

        String name() {
            return declaration.benchmark();
        }

        String fullName() {
            return Declaration.JMH_PACKAGE + name();
        }

        boolean isOncePerProcess() {
            return method.isAnnotationPresent(OncePerProcess.class);
        }

        Mode usualMode() {
            return jmh.getMode();
        }

        PlannedCase plan(Map<String, String> values, Mode mode, int threads) {
            return new PlannedCase(
                    jmh.getUsername(), new Series(name(), values, mode.shortLabel(), threads), method, declaration);
        }

        boolean takesAnySize(String parameter) {
            return declaration.parameter(Role.SIZE).equals(parameter);
        }

        Map<String, List<String>> declaredParams() {
            return paramsWith(Map.of());
        }

        private Map<String, List<String>> paramsWith(Map<String, List<String>> chosen) {
            Map<String, List<String>> values = new TreeMap<>(params);
            values.putAll(chosen);
            values.computeIfPresent(
                    declaration.parameter(Role.PROGRAM),
                    (name, bundled) -> ownPrograms.isEmpty() ? bundled : ownPrograms);
            return values;
        }

        /** Each group stands for all combinations of its values. There is none if the suite leaves the method out. */
        List<Map<String, List<String>>> groups(Suite suite) {
            return suite == Suite.FULL
                    ? List.of(declaredParams())
                    : groups.stream()
                            .filter(group -> group.suite().compareTo(suite) <= 0)
                            .map(group -> paramsWith(group.values()))
                            .toList();
        }

        boolean isMeaningful(Map<String, String> values) {
            return excluded.filter(never -> never.entrySet().stream()
                            .allMatch(param -> param.getValue().contains(values.get(param.getKey()))))
                    .isEmpty();
        }
    }

    private Catalogue() {}

    /** With {@code ownPrograms}, it returns only the benchmarks that take a program, set to take those. */
    public static List<Entry> all(List<String> ownPrograms) {
        return BenchmarkList.defaultList().getAll(RunTrial.silentFormat(), List.of()).stream()
                .filter(entry -> !entry.getUserClassQName().equals(IdleBenchmark.class.getName()))
                .map(entry -> new Entry(entry, ownPrograms))
                .filter(entry ->
                        ownPrograms.isEmpty() || entry.declaration().roles().containsKey(Role.PROGRAM))
                .sorted(Comparator.comparing(Entry::name))
                .toList();
    }

    /** The build runs this, so that a wrong declaration never reaches a jar, even where the tests are skipped. */
    public static void main(String[] args) {
        List<Entry> all = all(List.of());
        requireDistinct("benchmark", all.stream().map(Entry::name));
        requireDistinct(
                "scorecard row",
                all.stream()
                        .flatMap(entry -> entry.declaration().scorecard().stream())
                        .map(Declaration.ScorecardPlace::label));
        all.stream()
                .map(entry -> entry.method.getDeclaringClass())
                .distinct()
                .forEach(DeclarationReader::requireNoIdleAnnotation);
        for (Entry entry : all) {
            for (String other : entry.declaration().savesAgainst()) {
                if (other.equals(entry.name())
                        || all.stream().noneMatch(candidate -> candidate.name().equals(other))) {
                    throw new IllegalStateException(
                            entry.name() + " is wrongly declared: there is no other benchmark '" + other + "'");
                }
            }
        }
    }

    private static void requireDistinct(String what, Stream<String> names) {
        Set<String> seen = new HashSet<>();
        names.filter(name -> !seen.add(name)).findFirst().ifPresent(name -> {
            throw new IllegalStateException("the " + what + " '" + name + "' is declared twice");
        });
    }

    private static Method method(BenchmarkListEntry entry) {
        try {
            return Stream.of(Class.forName(entry.getUserClassQName(), false, Catalogue.class.getClassLoader())
                            .getMethods())
                    .filter(method -> entry.getUsername().endsWith("." + method.getName())
                            && method.isAnnotationPresent(Benchmark.class))
                    .findFirst()
                    .orElseThrow();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
