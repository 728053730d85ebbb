package clgauge.harness.plan;

import static java.util.Objects.requireNonNull;

import clgauge.common.Sizes;
import clgauge.common.UserError;
import clgauge.harness.declare.Suite;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.runner.options.Options;

/** Turns a suite and the user's regexes and options into cases. What the user gives beats the suite. */
public final class Planner {
    private final JmhArguments arguments;
    private final Options options;
    private final int ownPrograms;
    private final List<Catalogue.Entry> catalogue;

    /** With {@code ownPrograms}, only the benchmarks that take a program are planned, on those. */
    public Planner(JmhArguments arguments, List<String> ownPrograms) {
        this.catalogue = Catalogue.all(ownPrograms);
        this.ownPrograms = ownPrograms.size();
        this.arguments = arguments;
        this.options = arguments.options();
    }

    public List<PlannedCase> plan(Suite suite) {
        List<Catalogue.Entry> selected = selected();
        Map<String, List<String>> given = givenParams(selected);
        List<PlannedCase> cases = new ArrayList<>();
        for (Catalogue.Entry entry : selected) {
            for (Map<String, String> params : combinations(entry, suite, given)) {
                for (Mode mode : modes(entry)) {
                    cases.add(entry.plan(params, mode, entry.isOncePerProcess() ? 1 : threads()));
                }
            }
        }
        if (cases.isEmpty()) {
            throw new UserError("no case has these parameters together; -lp lists what each benchmark takes");
        }
        return cases;
    }

    /** Returns what {@code -l} and {@code -lp} print. */
    public String listing(boolean withParams) {
        StringBuilder text = new StringBuilder("Benchmarks: \n");
        List<Catalogue.Entry> selected = selected();
        Map<String, List<String>> given = givenParams(selected);
        for (Catalogue.Entry entry : selected) {
            text.append(entry.fullName()).append('\n');
            if (withParams) {
                entry.declaredParams()
                        .forEach((name, declared) -> text.append("  param \"" + name + "\" = {"
                                + String.join(", ", values(entry, name, declared, given)) + "}\n"));
            }
        }
        return text.toString();
    }

    private List<Catalogue.Entry> selected() {
        for (String regex : options.getIncludes()) {
            if (catalogue.stream().noneMatch(entry -> matches(List.of(regex), entry))) {
                throw new UserError("no benchmark matches '" + regex
                        + (ownPrograms > 0 ? "' among those that take a --kernel" : "'")
                        + "; -l lists the benchmarks and --help the commands");
            }
        }
        List<Catalogue.Entry> selected = catalogue.stream()
                .filter(entry -> options.getIncludes().isEmpty() || matches(options.getIncludes(), entry))
                .filter(entry -> !matches(options.getExcludes(), entry))
                // Each program would need processes of its own, and an application has only one first build.
                .filter(entry -> !entry.isOncePerProcess()
                        || ownPrograms < 2
                        || !options.getIncludes().isEmpty())
                .toList();
        if (selected.isEmpty()) {
            throw new UserError("-e excludes every selected benchmark; -l lists them");
        }
        return selected;
    }

    private static boolean matches(List<String> regexes, Catalogue.Entry entry) {
        try {
            return regexes.stream()
                    .map(Pattern::compile)
                    .anyMatch(regex -> regex.matcher(entry.fullName()).find()
                            || regex.matcher(entry.name()).find());
        } catch (PatternSyntaxException e) {
            throw new UserError("'" + e.getPattern() + "' is not a regular expression: " + e.getDescription());
        }
    }

    private Map<String, List<String>> givenParams(List<Catalogue.Entry> selected) {
        Map<String, Set<String>> known = new TreeMap<>();
        selected.forEach(entry -> entry.declaredParams()
                .forEach((name, values) ->
                        known.computeIfAbsent(name, _ -> new LinkedHashSet<>()).addAll(values)));
        Map<String, List<String>> given = new TreeMap<>();
        for (String name : arguments.parameterNames()) {
            Set<String> allowed = known.get(name);
            if (allowed == null) {
                throw new UserError("no selected benchmark has a parameter '" + name + "'; they take "
                        + String.join(", ", known.keySet()));
            }
            given.put(
                    name,
                    options.getParameter(name).orElse(List.of()).stream()
                            .map(value -> selected.stream().anyMatch(entry -> entry.takesAnySize(name))
                                    ? Sizes.exact(Sizes.parse(value))
                                    : canonical(name, value, allowed))
                            .toList());
        }
        return given;
    }

    /** Picks one spelling for each value, so that a series keeps its name from run to run. */
    private static String canonical(String name, String value, Set<String> allowed) {

        return allowed.stream()
                .filter(value.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new UserError("'" + value + "' is not a value of " + name + " here; choose from "
                        + String.join(", ", allowed)));
    }

    private static List<String> values(
            Catalogue.Entry entry, String name, List<String> bySuite, Map<String, List<String>> given) {
        List<String> declared = requireNonNull(entry.declaredParams().get(name));
        return given.getOrDefault(name, bySuite).stream()
                .filter(value -> entry.takesAnySize(name) || declared.contains(value))
                .toList();
    }

    private List<Map<String, String>> combinations(
            Catalogue.Entry entry, Suite suite, Map<String, List<String>> given) {
        // A benchmark that is asked for by name runs even if the suite leaves it out.
        List<Map<String, List<String>>> groups = Stream.of(Suite.values())
                .filter(larger -> options.getIncludes().isEmpty() ? larger == suite : larger.compareTo(suite) >= 0)
                .map(entry::groups)
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
        return groups.stream()
                .flatMap(group -> {
                    Stream<Map<String, String>> partial = Stream.of(Map.of());
                    for (String name : group.keySet()) {
                        List<String> values = values(entry, name, group.get(name), given);
                        partial = partial.flatMap(params -> values.stream().map(value -> with(params, name, value)));
                    }
                    return partial;
                })
                .filter(entry::isMeaningful)
                .distinct()
                .sorted(inDeclaredOrder(entry))
                .toList();
    }

    private static Map<String, String> with(Map<String, String> params, String name, String value) {
        Map<String, String> more = new TreeMap<>(params);
        more.put(name, value);
        return more;
    }

    private static Comparator<Map<String, String>> inDeclaredOrder(Catalogue.Entry entry) {
        Comparator<Map<String, String>> order = Comparator.comparingInt(Map::size);
        for (Map.Entry<String, List<String>> param : entry.declaredParams().entrySet()) {
            order = order.thenComparingLong(params -> {
                String value = requireNonNull(params.get(param.getKey()));
                return entry.takesAnySize(param.getKey())
                        ? Sizes.parse(value)
                        : param.getValue().indexOf(value);
            });
        }
        return order;
    }

    private List<Mode> modes(Catalogue.Entry entry) {
        Collection<Mode> given = options.getBenchModes();
        return given.isEmpty() || entry.isOncePerProcess()
                ? List.of(entry.usualMode())
                : Stream.of(Mode.values())
                        .filter(mode -> mode != Mode.All && (given.contains(mode) || given.contains(Mode.All)))
                        .toList();
    }

    private int threads() {
        int threads = options.getThreads().orElse(1);
        return threads == Threads.MAX ? Runtime.getRuntime().availableProcessors() : threads;
    }
}
