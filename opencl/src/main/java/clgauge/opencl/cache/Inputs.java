package clgauge.opencl.cache;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import clgauge.common.Digest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Lists all that went into a binary, each with its digest, so that a miss can name what changed. */
final class Inputs {
    private static final int MOST_NAMED = 3;

    private Inputs() {}

    /** Returns a line for each input: its digest, a space, and what it is. */
    static String of(ProgramSource source, Includes includes, Map<String, String> variables) {
        Map<String, String> digests = new LinkedHashMap<>(Map.of("the source", source.digestOfText()));
        includes.digests().forEach((file, digest) -> digests.put("the include " + file, digest));
        variables.forEach((name, value) -> digests.put("the compiler's variable " + name, Digest.of(value)));
        return digests.entrySet().stream()
                .map(input -> input.getValue() + " " + input.getKey().replace('\n', ' '))
                .collect(joining("\n"));
    }

    /** Names the inputs that were edited, added or taken away. */
    static String change(String stored, String current) {
        Set<String> common = stored.lines().collect(toSet());
        common.retainAll(current.lines().collect(toSet()));
        List<String> changed = Stream.concat(current.lines(), stored.lines())
                .filter(line -> !common.contains(line))
                .map(line -> line.substring(line.indexOf(' ') + 1))
                .distinct()
                .toList();
        return changed.isEmpty()
                ? "the order of its includes has changed"
                : changed.stream().limit(MOST_NAMED).collect(joining(", "))
                        + (changed.size() > MOST_NAMED ? " and " + (changed.size() - MOST_NAMED) + " more" : "")
                        + (changed.size() == 1 ? " has changed" : " have changed");
    }
}
