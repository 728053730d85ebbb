package clgauge.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import clgauge.common.Text;
import clgauge.model.SensorReading;
import clgauge.store.format.Csv;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@code sensors.csv}. */
public final class SensorSheet {
    public static final String FILE = "sensors.csv";

    /** {@code owner} holds the cells that say whose reading it is. */
    public record Row(List<Object> owner, SensorReading reading) {}

    private SensorSheet() {}

    public static void write(Path folder, List<String> ownerColumns, Stream<Row> rows) {
        List<String> header = new ArrayList<>(ownerColumns);
        header.addAll(List.of("seconds", "during"));
        Stream.of(SensorReading.Sensor.values()).map(Text::word).forEach(header::add);
        header.add("throttled_by");
        Csv.write(folder.resolve(FILE), header, rows.map(row -> {
            List<@Nullable Object> cells = new ArrayList<>(row.owner());
            cells.addAll(List.of(row.reading().seconds(), row.reading().during()));
            Stream.of(SensorReading.Sensor.values())
                    .forEach(sensor -> cells.add(row.reading().values().get(sensor)));
            cells.add(
                    row.reading().throttles().stream().sorted().map(Text::word).collect(joining(" ")));
            return cells;
        }));
    }

    public static SensorReading parse(Csv.Row row) {
        Map<SensorReading.Sensor, Double> values = new EnumMap<>(SensorReading.Sensor.class);
        for (SensorReading.Sensor sensor : SensorReading.Sensor.values()) {
            Optional.ofNullable(row.optionalNumber(Text.word(sensor))).ifPresent(value -> values.put(sensor, value));
        }
        return new SensorReading(
                row.number("seconds"),
                row.text("during"),
                values,
                Pattern.compile(" +")
                        .splitAsStream(row.text("throttled_by"))
                        .filter(word -> !word.isEmpty())
                        .map(word -> Text.constant(SensorReading.Throttle.class, word)
                                .orElseThrow(() -> row.error(
                                        "'" + word + "' is not one of " + Text.words(SensorReading.Throttle.class))))
                        .collect(toSet()));
    }
}
