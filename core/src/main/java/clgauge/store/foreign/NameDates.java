package clgauge.store.foreign;

import static java.util.Objects.requireNonNull;

import clgauge.common.UserError;
import clgauge.store.HistoryRules;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the dates in a set of names. One name may be ambiguous, so all are read in the one way that suits them all. */
public final class NameDates {
    /** Gives the places of the year, the month and the day among a date's three parts. */
    private enum Order {
        YEAR_FIRST(0, 1, 2),
        DAY_FIRST(2, 1, 0),
        MONTH_FIRST(2, 0, 1);

        private final int year;
        private final int month;
        private final int day;

        Order(int year, int month, int day) {
            this.year = year;
            this.month = month;
            this.day = day;
        }
    }

    private static final String MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+";
    private static final String YEAR = "20\\d\\d";
    private static final String SMALL = "\\d\\d?+|" + MONTH;

    /** These match dates with a full year first or last, with two digits for each part, or with a month's name. */
    private static final List<Pattern> SEPARATED = Stream.of(
                    List.of(YEAR, SMALL, SMALL),
                    List.of(SMALL, SMALL, YEAR),
                    List.of("\\d\\d|" + MONTH, "\\d\\d|" + MONTH, "\\d\\d"))
            .map(parts -> Pattern.compile(
                    "(?<!\\d)(" + String.join(")(?:[-_./ ]|, |(?<=[a-z])|(?=[A-Za-z]))(", parts) + ")(?!\\d)"))
            .toList();

    /** This matches what {@code date} prints, which has the time and the zone between the day and the year. */
    private static final Pattern TIME_BEFORE_YEAR = Pattern.compile("(" + MONTH
            + ")[-_ ]++(\\d\\d?+)[-_ ]++\\d\\d?(?:[-_.:]\\d\\d){1,2}(?:[-_ ]++(?:[A-Z]{1,5}+|\\+?\\d{2,4})){0,2}?[-_ ]++("
            + YEAR + ")(?!\\d)");

    private static final Pattern RUN_TOGETHER = Pattern.compile("(?<!\\d)(\\d{8})(?:\\d{4}|\\d{6})?(?!\\d)");

    private static final Pattern VARYING = Pattern.compile("\\p{XDigit}{7,}+|\\d++|" + MONTH);

    private NameDates() {}

    /** Returns what stays the same from night to night: the name without its dates, numbers and commit hashes. */
    public static String shape(String name) {
        return VARYING.matcher(name).replaceAll("#");
    }

    /**
     * Returns no dates unless every name has one.
     *
     * @throws UserError if the names can be put in more than one order
     */
    static Map<String, LocalDate> of(List<String> names) {
        List<Map<String, LocalDate>> readings =
                Stream.of(Order.values()).map(order -> read(names, order)).toList();
        List<Map<String, LocalDate>> complete =
                readings.stream().filter(dates -> dates.size() == names.size()).toList();
        if (complete.isEmpty()) {
            requireNoYearLast(names, readings);
            return Map.of();
        }
        List<String> first = sorted(complete.get(0));
        for (Map<String, LocalDate> other : complete) {
            List<String> second = sorted(other);
            for (int i = 0; i < first.size(); i++) {
                if (!first.get(i).equals(second.get(i))) {
                    throw new UserError("the dates in the file names are ambiguous: either " + first.get(i) + " or "
                            + second.get(i) + " is the earlier; rename the files to year-month-day, as 2027-01-31");
                }
            }
        }
        // The readings agree on the order. The one that spans the least time is that of nightly runs.
        return Collections.min(
                complete,
                Comparator.comparingLong(dates -> dates.isEmpty()
                        ? 0
                        : Collections.max(dates.values()).toEpochDay()
                                - Collections.min(dates.values()).toEpochDay()));
    }

    /** Sorting such names as text would be wrong, and would turn a slowdown into an improvement. */
    private static void requireNoYearLast(List<String> names, List<Map<String, LocalDate>> readings) {
        Map<String, LocalDate> most = Collections.max(readings, Comparator.comparingInt(Map::size));
        if (most.keySet().stream()
                                .filter(name -> SEPARATED.get(1).matcher(name).find()
                                        || !readings.get(0).containsKey(name))
                                .count()
                        > names.size() / 2
                || names.stream()
                                .filter(name -> !SEPARATED.get(0).matcher(name).find()
                                        && SEPARATED.get(1).matcher(name).find())
                                .count()
                        > 1) {
            throw new UserError("the files cannot be put in order: "
                    + names.stream()
                            .filter(name -> !most.containsKey(name))
                            .findFirst()
                            .orElseThrow()
                    + " has no date that is written like the others'; rename the files to year-month-day, as 2027-01-31, or skip it in "
                    + HistoryRules.FILE);
        }
    }

    private static List<String> sorted(Map<String, LocalDate> dates) {
        return dates.keySet().stream()
                .sorted(Comparator.comparing((String name) -> requireNonNull(dates.get(name)))
                        .thenComparing(name -> name))
                .toList();
    }

    private static Map<String, LocalDate> read(List<String> names, Order order) {
        Map<String, LocalDate> dates = new HashMap<>();
        names.forEach(name ->
                parts(name, order).flatMap(parts -> date(parts, order)).ifPresent(date -> dates.put(name, date)));
        return dates;
    }

    private static Optional<List<String>> parts(String name, Order order) {
        Matcher digits = RUN_TOGETHER.matcher(name);
        if (digits.find()) {
            String all = digits.group(1);
            int second = order == Order.YEAR_FIRST ? 4 : 2;
            return Optional.of(
                    List.of(all.substring(0, second), all.substring(second, second + 2), all.substring(second + 2)));
        }
        String plain = TIME_BEFORE_YEAR.matcher(name).replaceFirst("$1 $2 $3");
        // A time that follows a year looks like a month and a day, so the first full date in the name counts.
        return SEPARATED.stream()
                .limit(2)
                .flatMap(pattern -> pattern.matcher(plain).results())
                .filter(found -> Stream.of(Order.values())
                        .anyMatch(any -> date(parts(found), any).isPresent()))
                .min(Comparator.comparingInt(MatchResult::start))
                .or(() -> SEPARATED.get(2).matcher(plain).results().findFirst())
                .map(NameDates::parts);
    }

    private static List<String> parts(MatchResult found) {
        return List.of(found.group(1), found.group(2), found.group(3));
    }

    /** Tells whether any order of its parts gives a date. */
    static boolean hasDate(String name) {
        return Stream.of(Order.values())
                .anyMatch(order -> !read(List.of(name), order).isEmpty());
    }

    private static Optional<LocalDate> date(List<String> parts, Order order) {
        String year = parts.get(order.year);
        String month = parts.get(order.month);
        boolean hasFullYear = parts.stream().anyMatch(part -> part.matches("\\d{4}"));
        if (!year.matches(hasFullYear ? YEAR : "\\d\\d")
                || !parts.get(order.day).matches("\\d\\d?")) {
            return Optional.empty();
        }
        try {
            int number = month.matches("\\d+")
                    ? Integer.parseInt(month)
                    : Stream.of(Month.values())
                            .filter(each -> each.name().regionMatches(true, 0, month, 0, 3))
                            .findFirst()
                            .orElseThrow()
                            .getValue();
            return Optional.of(
                    LocalDate.of(2000 + Integer.parseInt(year) % 100, number, Integer.parseInt(parts.get(order.day))));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }
}
