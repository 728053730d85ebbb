package clgauge.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Runs the built jar as a user would, on PoCL, in a folder of the test's. */
final class Jar {
    static final Path FILE = Path.of("target/benchmarks.jar").toAbsolutePath();
    static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    /** Iterations that are too short to measure with, and long enough to check with. */
    static final String BRIEF = " -w 20ms -r 20ms -i 1";

    /** One classical fork of each case, or rounds that stop as soon as each case has a sample. */
    static final List<String> WAYS_OF_SAMPLING = List.of(" -f 1", " --budget 0.1s");

    private static Path layer;

    final Path home;
    final Map<String, String> environment = new HashMap<>();
    final List<String> jvmOptions = new ArrayList<>();

    record Outcome(int status, String out, String err) {
        Outcome expect(int expected) {
            assertThat(status).as("exit status; output:%n%s%n%s", out, err).isEqualTo(expected);
            return this;
        }

        /** Refused in one line, with nothing else printed. */
        void refused(int expected, String cause) {
            expect(expected);
            assertThat(err.lines())
                    .singleElement()
                    .asString()
                    .startsWith("error: ")
                    .contains(cause);
            assertThat(out).isEmpty();
        }
    }

    Jar(Path home) throws IOException {
        this.home = home;
        environment.put("OCL_ICD_VENDORS", pocl().toString());
        environment.put("XDG_CACHE_HOME", home.resolve("user-cache").toString());
        jvmOptions.add("-Djava.io.tmpdir=" + Files.createDirectories(home.resolve("tmp")));
    }

    static Path pocl() throws IOException {
        Path vendors = Path.of("/etc/OpenCL/vendors");
        try (Stream<Path> drivers = Files.isDirectory(vendors) ? Files.list(vendors) : Stream.empty()) {
            return drivers.filter(file -> file.toString().contains("pocl"))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(
                            "these tests need PoCL, a real OpenCL driver; scripts/test installs it"));
        }
    }

    Jar withFault(String fault) throws Exception {
        environment.put("OPENCL_LAYERS", layer().toString());
        return with("FAULT", fault);
    }

    Jar with(String variable, Object value) {
        environment.put(variable, value.toString());
        return this;
    }

    private static synchronized Path layer() throws Exception {
        if (layer == null) {
            Path built = Path.of("target/faults.so").toAbsolutePath();
            Process cc = new ProcessBuilder(
                            "cc",
                            "-Wall",
                            "-Wextra",
                            "-Werror",
                            "-shared",
                            "-fPIC",
                            "src/test/resources/clgauge/it/faults.c",
                            "-o",
                            built.toString(),
                            "-lm")
                    .redirectErrorStream(true)
                    .start();
            String messages = new String(cc.getInputStream().readAllBytes(), UTF_8);
            assertThat(cc.waitFor())
                    .as("building the fault layer: %s", messages)
                    .isZero();
            layer = built;
        }
        return layer;
    }

    /** {@code words} are split at spaces; {@code more} are passed as they are. */
    Process start(String words, Object... more) throws IOException {
        List<String> command = new ArrayList<>(List.of(JAVA));
        command.addAll(jvmOptions);
        command.addAll(List.of("-jar", FILE.toString()));
        command.addAll(Pattern.compile(" +").splitAsStream(words).toList());
        Stream.of(more).map(Object::toString).forEach(command::add);
        return startCommand(command);
    }

    Process startCommand(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectOutput(home.resolve("stdout").toFile())
                .redirectError(home.resolve("stderr").toFile());
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().putAll(environment);
        return builder.start();
    }

    Outcome run(String words, Object... more) throws Exception {
        return finish(start(words, more));
    }

    Outcome finish(Process process) throws Exception {
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES))
                    .as("the command ended")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Outcome(process.exitValue(), text("stdout"), text("stderr"));
    }

    String text(String file) throws IOException {
        return Files.readString(home.resolve(file));
    }

    List<Map<String, String>> csv(String file) throws IOException {
        try (CSVParser parser = CSVParser.parse(
                text(file), CSVFormat.RFC4180.builder().setHeader().get())) {
            return parser.stream().map(CSVRecord::toMap).toList();
        }
    }

    /** The rows whose columns, named and given in turn, hold these values. */
    List<Map<String, String>> rows(String file, String... columnsAndValues) throws IOException {
        return csv(file).stream()
                .filter(row -> IntStream.range(0, columnsAndValues.length / 2)
                        .allMatch(i -> columnsAndValues[2 * i + 1].equals(row.get(columnsAndValues[2 * i]))))
                .toList();
    }

    Map<String, String> row(String file, String... columnsAndValues) throws IOException {
        List<Map<String, String>> rows = rows(file, columnsAndValues);
        assertThat(rows)
                .as("rows with %s in%n%s", List.of(columnsAndValues), text(file))
                .hasSize(1);
        return rows.getFirst();
    }

    static double number(Map<String, String> row, String column) {
        return Double.parseDouble(row.get(column));
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        for (long start = System.nanoTime(); !condition.call(); Thread.sleep(50)) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("waiting until %s", what)
                    .isLessThan(Duration.ofMinutes(2));
        }
    }
}
