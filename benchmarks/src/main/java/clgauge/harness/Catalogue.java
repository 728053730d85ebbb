package clgauge.harness;

import static java.util.stream.Collectors.toMap;

import clgauge.harness.worker.IdleBenchmark;
import clgauge.harness.worker.RunTrial;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;

/** The benchmark methods in this jar, and what each declares. */
final class Catalogue {
    /** One benchmark method. */
    record Entry(BenchmarkListEntry jmh, Method method, List<String> ownPrograms) {
        String fullName() {
            return jmh.getUsername();
        }

        String name() {
            return method.getDeclaringClass().getSimpleName() + "." + method.getName();
        }

        Map<String, List<String>> declaredParams() {
            Map<String, List<String>> params = new TreeMap<>();
            jmh.getParams().orElse(Map.of()).forEach((name, values) -> params.put(name, List.of(values)));
            return withOwnPrograms(params);
        }

        private Map<String, List<String>> withOwnPrograms(Map<String, List<String>> params) {
            params.computeIfPresent("kernel", (name, bundled) -> ownPrograms.isEmpty() ? bundled : ownPrograms);
            return params;
        }

        /** Each group stands for all combinations of its values. None if the suite leaves the method out. */
        List<Map<String, List<String>>> groups(Suite suite) {
            if (suite == Suite.FULL) {
                return List.of(declaredParams());
            }
            List<Map<String, List<String>>> groups = new ArrayList<>();
            for (Cases cases : method.getAnnotationsByType(Cases.class)) {
                if (cases.suite().compareTo(suite) <= 0) {
                    Map<String, List<String>> group = declaredParams();
                    group.putAll(parse(cases.params()));
                    groups.add(withOwnPrograms(group));
                }
            }
            return groups;
        }

        boolean isMeaningful(Map<String, String> params) {
            Never never = method.getAnnotation(Never.class);
            return never == null
                    || !parse(never.value()).entrySet().stream()
                            .allMatch(param -> param.getValue().contains(params.get(param.getKey())));
        }
    }

    private Catalogue() {}

    static List<Entry> all(List<String> ownPrograms) {
        return BenchmarkList.defaultList().getAll(RunTrial.silentFormat(), List.of()).stream()
                .filter(entry -> !entry.getUserClassQName().equals(IdleBenchmark.class.getName()))
                .map(entry -> new Entry(entry, method(entry), ownPrograms))
                .filter(entry -> ownPrograms.isEmpty() || entry.declaredParams().containsKey("kernel"))
                .sorted(Comparator.comparing(Entry::name))
                .toList();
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

    private static Map<String, List<String>> parse(String params) {
        return Pattern.compile(" ")
                .splitAsStream(params)
                .filter(param -> !param.isEmpty())
                .map(param -> param.split("=", 2))
                .collect(toMap(sides -> sides[0], sides -> List.of(sides[1].split(",", -1))));
    }
}
