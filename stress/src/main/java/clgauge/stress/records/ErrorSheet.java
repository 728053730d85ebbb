package clgauge.stress.records;

import static java.util.stream.Collectors.groupingBy;

import clgauge.store.format.Csv;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads and writes {@code errors.csv}, in which the {@code record} column says which of the other columns a row fills. */
final class ErrorSheet {
    private enum Kind {
        TOTAL,
        OBJECT,
        RANGE,
        BIT,
        WORD
    }

    private static final String FILE = "errors.csv";
    private static final List<String> COLUMNS = List.of(
            "test",
            "repetition",
            "source",
            "record",
            "object",
            "offset",
            "end",
            "wrong_words",
            "wrong_bits",
            "bit",
            "to_one",
            "to_zero",
            "pattern",
            "expected",
            "found",
            "second_read",
            "after_rewrite",
            "data_of_object",
            "data_of_offset",
            "only_after_rest");

    private ErrorSheet() {}

    static void write(Path folder, List<Evidence> all) {
        Csv.write(
                folder.resolve(FILE),
                COLUMNS,
                all.stream()
                        .flatMap(evidence -> evidence.errors().stream()
                                .flatMap(map -> cells(map).stream().map(cells -> {
                                    cells.putAll(Map.of(
                                            "test",
                                            evidence.test(),
                                            "repetition",
                                            evidence.repetition(),
                                            "source",
                                            map.source()));
                                    return Csv.row(
                                            COLUMNS.stream().map(cells::get).toArray());
                                }))));
    }

    private static List<Map<String, Object>> cells(ErrorMap map) {
        List<Map<String, Object>> rows = new ArrayList<>();
        rows.add(Map.of("record", Kind.TOTAL, "wrong_words", map.words(), "wrong_bits", map.bits()));
        IntStream.range(0, map.objectSizes().size())
                .forEach(object -> rows.add(Map.of(
                        "record",
                        Kind.OBJECT,
                        "object",
                        object,
                        "offset",
                        0,
                        "end",
                        map.objectSizes().get(object))));
        map.ranges()
                .forEach(range -> rows.add(Map.of(
                        "record",
                        Kind.RANGE,
                        "object",
                        range.start().object(),
                        "offset",
                        range.start().offset(),
                        "end",
                        range.end(),
                        "wrong_words",
                        range.words())));
        map.flips()
                .forEach(flips -> rows.add(Map.of(
                        "record", Kind.BIT, "bit", flips.bit(), "to_one", flips.toOne(), "to_zero", flips.toZero())));
        for (ErrorMap.Word word : map.first()) {
            Map<String, Object> row = new HashMap<>(Map.of(
                    "record",
                    Kind.WORD,
                    "object",
                    word.place().object(),
                    "offset",
                    word.place().offset(),
                    "wrong_words",
                    word.times(),
                    "pattern",
                    word.pattern(),
                    "expected",
                    Diagnosis.hex(word.expected()),
                    "found",
                    Diagnosis.hex(word.found()),
                    "second_read",
                    Diagnosis.hex(word.secondRead()),
                    "after_rewrite",
                    Diagnosis.hex(word.afterRewrite()),
                    "only_after_rest",
                    word.onlyAfterRest()));
            Optional.ofNullable(word.dataOf())
                    .ifPresent(other ->
                            row.putAll(Map.of("data_of_object", other.object(), "data_of_offset", other.offset())));
            rows.add(row);
        }
        return rows.stream().<Map<String, Object>>map(HashMap::new).toList();
    }

    /** Adds each map to the evidence that {@code owner} finds for its rows. */
    static void read(Path folder, Function<Csv.Row, Evidence> owner) {
        StressRecords.rowsIfAny(folder.resolve(FILE)).stream()
                .collect(groupingBy(
                        row -> List.of(
                                StressRecords.testOf(row),
                                row.whole("repetition"),
                                row.constant("source", ErrorMap.Source.class)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(rows -> owner.apply(rows.getFirst()).errors().add(map(rows)));
    }

    private static ErrorMap map(List<Csv.Row> rows) {
        Function<Kind, Stream<Csv.Row>> of =
                kind -> rows.stream().filter(row -> row.constant("record", Kind.class) == kind);
        Csv.Row total = of.apply(Kind.TOTAL)
                .findFirst()
                .orElseThrow(() -> rows.getFirst().error("its test has no 'total' row"));
        return new ErrorMap(
                total.constant("source", ErrorMap.Source.class),
                of.apply(Kind.OBJECT).map(row -> row.whole("end")).toList(),
                total.whole("wrong_words"),
                total.whole("wrong_bits"),
                of.apply(Kind.RANGE)
                        .map(row -> new ErrorMap.Range(place(row, ""), row.whole("end"), row.whole("wrong_words")))
                        .toList(),
                of.apply(Kind.BIT)
                        .map(row ->
                                new ErrorMap.Flips((int) row.whole("bit"), row.whole("to_one"), row.whole("to_zero")))
                        .toList(),
                of.apply(Kind.WORD)
                        .map(row -> new ErrorMap.Word(
                                place(row, ""),
                                row.text("pattern"),
                                bits(row, "expected"),
                                bits(row, "found"),
                                row.text("second_read").isEmpty() ? null : bits(row, "second_read"),
                                row.text("after_rewrite").isEmpty() ? null : bits(row, "after_rewrite"),
                                row.text("data_of_object").isEmpty() ? null : place(row, "data_of_"),
                                row.whole("wrong_words"),
                                row.flag("only_after_rest")))
                        .toList());
    }

    private static ErrorMap.Place place(Csv.Row row, String prefix) {
        return new ErrorMap.Place((int) row.whole(prefix + "object"), row.whole(prefix + "offset"));
    }

    private static long bits(Csv.Row row, String column) {
        if (!row.text(column).matches("0[xX]\\p{XDigit}{1,16}")) {
            throw row.error(column + " is '" + row.text(column) + "', not a word such as 0x00ff");
        }
        return Long.parseUnsignedLong(row.text(column).substring(2), 16);
    }
}
