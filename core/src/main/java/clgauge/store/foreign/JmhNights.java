package clgauge.store.foreign;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import clgauge.common.UserError;
import clgauge.model.Observation;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts JMH's files in order, and joins those that one night wrote. */
public final class JmhNights {
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private final Map<String, String> withoutHashes;
    private final Map<String, LocalDate> dates;

    /** {@code names} holds the names of all the files, readable or not, relative to the history's folder. */
    public JmhNights(List<String> names) {
        withoutHashes = CommitHashes.removedFrom(names);
        dates = NameDates.of(withoutHashes.values().stream().distinct().toList());
        Map<String, String> firstWithRest = new HashMap<>();
        for (String name : names) {
            String twin = firstWithRest.putIfAbsent(plain(name), name);
            if (twin != null && dates.isEmpty()) {
                throw new UserError("the files cannot be put in order: " + twin + " and " + name
                        + " differ only in a commit's hash; add a date or a build number to their names");
            }
        }
    }

    /**
     * Returns the few names without a date where most have one, or else without a number: nothing says when these ran.
     */
    public static Set<String> withoutPlace(List<String> names) {
        for (Predicate<String> isPlaced : List.<Predicate<String>>of(NameDates::hasDate, DIGITS.asPredicate())) {
            Set<String> others = names.stream().filter(isPlaced.negate()).collect(toSet());
            if (2 * others.size() < names.size()) {
                // One that is named like the rest holds a date that cannot be read, which is an error.
                Set<String> shapes =
                        names.stream().filter(isPlaced).map(NameDates::shape).collect(toSet());
                others.removeIf(name -> shapes.contains(NameDates.shape(name)));
                return others;
            }
        }
        return Set.of();
    }

    private String plain(String name) {
        return withoutHashes.getOrDefault(name, name);
    }

    /** Pads the numbers in a name, so that {@code night-9} comes before {@code night-10}. */
    public static String sortKey(String name) {
        return DIGITS.matcher(name)
                .replaceAll(digits -> "0".repeat(Math.max(0, 20 - digits.group().length())) + digits.group());
    }

    public Optional<LocalDate> dateOf(String name) {
        return Optional.ofNullable(dates.get(plain(name)));
    }

    public Comparator<String> order() {
        return Comparator.comparing((String name) -> dateOf(name).orElse(LocalDate.MIN))
                .thenComparing(name -> sortKey(plain(name)))
                .thenComparing(name -> name);
    }

    /**
     * Files belong to one night if they share a folder, or else the numbers in their names, and measure different things.
     * One grouping must suit the whole history.
     */
    public List<List<RunSummary>> group(List<RunSummary> files) {
        List<RunSummary> inOrder = files.stream()
                .sorted(Comparator.comparing(RunSummary::name, order()))
                .toList();
        Function<String, String> firstFolder = name -> name.replaceFirst("/.*", "");
        Function<String, String> lastFolder = name -> name.replaceFirst("/[^/]*$", "");
        Function<String, String> numbers = name -> dateOf(name)
                .map(LocalDate::toString)
                .orElseGet(() -> plain(name).matches("\\D*")
                        ? name
                        : sortKey(plain(name)).replaceAll("\\D+", " ").strip());
        for (Function<String, String> night : List.of(firstFolder, lastFolder, numbers)) {
            Map<String, List<RunSummary>> groups = inOrder.stream()
                    .collect(groupingBy(
                            file -> night.apply(file.name()),
                            night.equals(numbers) ? TreeMap::new : LinkedHashMap::new,
                            Collectors.toList()));
            if (groups.size() < files.size() && groups.values().stream().allMatch(JmhNights::measureDifferentThings)) {
                return List.copyOf(groups.values());
            }
        }
        return joinNeighbours(inOrder);
    }

    /** Jobs that share a counter write files that have nothing in common but their place in the order. */
    private static List<List<RunSummary>> joinNeighbours(List<RunSummary> inOrder) {
        Deque<List<RunSummary>> nights = new ArrayDeque<>();
        for (int index = inOrder.size() - 1; index >= 0; index--) {
            List<RunSummary> joined = new ArrayList<>(List.of(inOrder.get(index)));
            joined.addAll(requireNonNullElse(nights.peekFirst(), List.of()));
            if (joined.stream()
                                    .map(file -> NameDates.shape(file.name()))
                                    .distinct()
                                    .count()
                            == joined.size()
                    && measureDifferentThings(joined)) {
                nights.pollFirst();
                nights.addFirst(joined);
            } else {
                nights.addFirst(joined.subList(0, 1));
            }
        }
        return List.copyOf(nights);
    }

    private static boolean measureDifferentThings(List<RunSummary> files) {
        Set<Series> seen = new HashSet<>();
        return files.stream()
                .flatMap(file -> file.observations().keySet().stream())
                .allMatch(seen::add);
    }

    /** Joins one night's files, and names the night by the folder that they share, or else by the first file. */
    public static RunSummary joined(List<RunSummary> files) {
        RunSummary first = files.getFirst();
        Map<Series, Observation> observations = new LinkedHashMap<>();
        files.forEach(file -> observations.putAll(file.observations()));
        String name = first.name();
        for (int slash = name.lastIndexOf('/');
                slash > 0 && files.size() > 1;
                slash = name.lastIndexOf('/', slash - 1)) {
            String folder = name.substring(0, slash + 1);
            if (files.stream().allMatch(file -> file.name().startsWith(folder))) {
                return new RunSummary(name.substring(0, slash), null, first.facts(), observations);
            }
        }
        return new RunSummary(name, null, first.facts(), observations);
    }
}
