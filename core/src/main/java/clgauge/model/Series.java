package clgauge.model;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Names a benchmark with its parameters, mode and threads: one case of a run, and one line of a history. */
public record Series(String benchmark, Map<String, String> params, String mode, int threads) implements Serializable {
    public static final String AVERAGE_TIME = "avgt";

    public Series {
        params = Collections.unmodifiableMap(new TreeMap<>(params));
    }

    /** Returns the class's name, without the method. */
    public String benchmarkClass() {
        return benchmark.substring(0, Math.max(0, benchmark.lastIndexOf('.')));
    }

    public boolean isAverageTime() {
        return mode.equals(AVERAGE_TIME);
    }

    public boolean has(Map<String, String> wanted) {
        return params.entrySet().containsAll(wanted.entrySet());
    }

    public String param(String name) {
        return params.getOrDefault(name, "");
    }

    public Series without(String param) {
        return without(Set.of(param));
    }

    public Series without(Set<String> names) {
        Map<String, String> rest = new TreeMap<>(params);
        rest.keySet().removeAll(names);
        return new Series(benchmark, rest, mode, threads);
    }

    /** Joins {@code key=value} pairs with {@code ;}. A value's own semicolons and percent signs are percent-encoded. */
    public String paramsText() {
        return params.entrySet().stream()
                .map(param -> param.getKey() + "="
                        + param.getValue().replace("%", "%25").replace(";", "%3B"))
                .collect(joining(";"));
    }

    public static Map<String, String> parseParams(String text) {
        Map<String, String> params = new TreeMap<>();
        for (String pair : text.isEmpty() ? new String[0] : text.split(";", -1)) {
            String[] sides = pair.split("=", 2);
            params.put(
                    sides[0],
                    sides.length < 2 ? "" : sides[1].replace("%3B", ";").replace("%25", "%"));
        }
        return params;
    }

    /** Returns the whole name, as files spell it. */
    public String name() {
        return benchmark + (params.isEmpty() ? "" : " " + paramsText()) + " " + mode + " threads=" + threads;
    }

    /** Returns a name for people, which leaves out the usual mode and thread count. */
    public String label() {
        return (benchmark + " " + variant()).strip();
    }

    /** Returns the label without the class, for a place that already names it. */
    public String labelInClass() {
        return label().substring(benchmarkClass().length() + 1);
    }

    public String variant() {
        StringJoiner words = new StringJoiner(" ");
        params.forEach((key, value) -> words.add(key + "=" + value));
        if (!isAverageTime()) {
            words.add(mode);
        }
        return threads == 1 ? words.toString() : words.add("threads=" + threads).toString();
    }
}
