package clgauge.harness.plan;

import clgauge.common.Sizes;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.ExcludedCases;
import clgauge.harness.declare.FirstPhaseOf;
import clgauge.harness.declare.HasRole;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.NeedsBinary;
import clgauge.harness.declare.OncePerProcess;
import clgauge.harness.declare.SavesAgainst;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.declare.Suite;
import clgauge.harness.declare.TimesBuild;
import clgauge.model.Declaration;
import clgauge.model.Figure;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;

/** Reads one benchmark method's annotations, and refuses any that name something which the method does not have. */
final class DeclarationReader {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^}]*)}");

    private final Method method;
    private final Class<?> owner;
    private final Map<String, List<String>> params;
    private final Map<Role, String> roles = new EnumMap<>(Role.class);

    /** {@code params} holds the values of each of the method's {@code @Param} fields. */
    DeclarationReader(Method method, Map<String, List<String>> params) {
        this.method = method;
        this.owner = method.getDeclaringClass();
        this.params = params;
        Stream.concat(Stream.of(owner), Stream.of(method.getParameterTypes()))
                .flatMap(state -> Stream.of(state.getFields()))
                .filter(field -> field.isAnnotationPresent(HasRole.class))
                .forEach(field -> {
                    requireParameter(field.getName());
                    require(
                            roles.put(field.getAnnotation(HasRole.class).value(), field.getName()) == null,
                            "two parameters have one role");
                });
    }

    /** JMH would never see a method that lacks {@code @Benchmark}, so its declarations would be dropped in silence. */
    static void requireNoIdleAnnotation(Class<?> benchmarks) {
        for (Method method : benchmarks.getDeclaredMethods()) {
            if (!method.isAnnotationPresent(Benchmark.class)
                    && Stream.of(method.getAnnotations())
                            .anyMatch(annotation -> annotation
                                    .annotationType()
                                    .getPackageName()
                                    .equals(Cases.class.getPackageName()))) {
                throw new IllegalStateException(benchmarks.getSimpleName() + "." + method.getName()
                        + " is wrongly declared: it lacks @Benchmark");
            }
        }
    }

    Declaration declaration() {
        Measures measures = annotation(Measures.class).orElseThrow(() -> wrong("its class has no @Measures"));
        require(
                annotation(InRounds.class)
                        .filter(times -> times.measurement() > 0
                                || annotation(OncePerProcess.class).isPresent())
                        .isPresent(),
                "it has no @InRounds with a measurement above 0");
        require(
                roles.containsKey(Role.PROGRAM)
                        || (annotation(NeedsBinary.class).isEmpty()
                                && annotation(TimesBuild.class).isEmpty()),
                "@NeedsBinary and @TimesBuild need a parameter with the role PROGRAM");
        for (String size : params.getOrDefault(roles.getOrDefault(Role.SIZE, ""), List.of())) {
            require(
                    Sizes.exact(Sizes.parse(size)).equals(size),
                    "the size " + size + " must be written " + Sizes.exact(Sizes.parse(size)));
        }
        annotation(FirstPhaseOf.class).ifPresent(phase -> sibling(phase.value()));
        return new Declaration(
                owner.getSimpleName() + "." + method.getName(),
                measures.family(),
                measures.metric(),
                roles,
                annotation(Charted.class).stream()
                        .map(chart -> chartPlace(chart, measures.metric()))
                        .toList(),
                Stream.of(method.getAnnotationsByType(ScorecardRow.class))
                        .map(row -> scorecardPlace(row, measures))
                        .toList(),
                annotation(SavesAgainst.class).stream()
                        .map(other -> other.value().contains(".") ? other.value() : sibling(other.value()))
                        .toList());
    }

    /** Returns each {@code @Cases} in the order of writing. */
    List<Catalogue.CaseGroup> caseGroups() {
        return Stream.of(method.getAnnotationsByType(Cases.class))
                .map(cases -> {
                    require(cases.suite() != Suite.FULL, "the full suite holds every case without a @Cases");
                    return new Catalogue.CaseGroup(cases.suite(), values(cases.params()));
                })
                .toList();
    }

    Optional<Map<String, List<String>>> excluded() {
        return annotation(ExcludedCases.class).map(cases -> values(cases.value()));
    }

    private Declaration.ChartPlace chartPlace(Charted chart, MainMetric metric) {
        requireParameter(chart.axis());
        PLACEHOLDER.matcher(chart.series()).results().forEach(name -> requireParameter(name.group(1)));
        return new Declaration.ChartPlace(
                chart.name().isEmpty() ? owner.getSimpleName() + " " + metric.metric() : chart.name(),
                chart.title().isEmpty()
                        ? owner.getSimpleName() + ": " + metric.metric() + " against " + chart.axis()
                        : chart.title(),
                chart.axis(),
                chart.series(),
                chart.order());
    }

    private Declaration.ScorecardPlace scorecardPlace(ScorecardRow row, Measures measures) {
        MainMetric metric = measures.metric();
        require(
                Stream.concat(Stream.of("", Figure.TIME, metric.metric()), Stream.of(measures.otherMetrics()))
                        .anyMatch(row.metric()::equals),
                "the metric '" + row.metric() + "' of its scorecard row is not in its @Measures");
        require(!row.sweep() || roles.containsKey(Role.SIZE), "a sweep needs a parameter with the role SIZE");
        return new Declaration.ScorecardPlace(
                row.label(),
                row.order(),
                row.decidedBy(),
                row.metric().isEmpty() ? metric.metric() : row.metric(),
                singleValues(row.params()),
                singleValues(row.preferred()),
                row.sweep(),
                row.roof());
    }

    private Map<String, String> singleValues(String text) {
        Map<String, String> single = new TreeMap<>();
        values(text).forEach((name, values) -> {
            require(values.size() == 1, "a scorecard row takes one value of " + name);
            single.put(name, values.getFirst());
        });
        return single;
    }

    private Map<String, List<String>> values(String text) {
        Map<String, List<String>> values = new TreeMap<>();
        for (String pair : text.isEmpty() ? new String[0] : text.split(" ", -1)) {
            String[] sides = pair.split("=", 2);
            require(sides.length == 2, "'" + pair + "' is not written name=value,value");
            List<String> declared = requireParameter(sides[0]);
            List<String> given = List.of(sides[1].split(",", -1));
            require(declared.containsAll(given), "'" + pair + "' has a value that is not among " + declared);
            require(values.put(sides[0], given) == null, "'" + text + "' names " + sides[0] + " twice");
        }
        return values;
    }

    private String sibling(String name) {
        require(
                !name.equals(method.getName())
                        && Stream.of(owner.getMethods())
                                .anyMatch(other ->
                                        other.getName().equals(name) && other.isAnnotationPresent(Benchmark.class)),
                "its class has no other benchmark '" + name + "'");
        return owner.getSimpleName() + "." + name;
    }

    private List<String> requireParameter(String name) {
        return Optional.ofNullable(params.get(name))
                .orElseThrow(() -> wrong("it has no parameter '" + name + "', only " + params.keySet()));
    }

    /** A method's annotation beats its class's. */
    private <A extends Annotation> Optional<A> annotation(Class<A> type) {
        return Optional.ofNullable(method.getAnnotation(type)).or(() -> Optional.ofNullable(owner.getAnnotation(type)));
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw wrong(otherwise);
        }
    }

    private IllegalStateException wrong(String why) {
        return new IllegalStateException(
                owner.getSimpleName() + "." + method.getName() + " is wrongly declared: " + why);
    }
}
