package clgauge.results;

import static java.util.Objects.requireNonNull;

import clgauge.common.Text;
import clgauge.common.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of runs: ours in order of start time, then JMH files in order of name.
 *
 * @param damaged the runs that were left out because they could not be read, or were cut short
 */
public record HistoryFolder(List<RunData> runs, List<Damaged> damaged, HistoryRules rules) {
    /** A {@code newest} one hides what tonight's figures are. */
    public record Damaged(String name, String cause, boolean newest) {}

    private record Entry(
            Path path,
            String name,
            @Nullable RunInfo info,
            @Nullable RunData data,
            String cause) {
        boolean isFolder() {
            return info != null || Files.isDirectory(path);
        }
    }

    private static final int DEEPEST = 4;
    private static final List<String> RECORDS = List.of(RunInfo.FILE, "samples.csv", "stress.csv");
    private static final List<String> OWN_OUTPUTS = List.of("history.csv", "compare.csv", "outliers.csv");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    public static HistoryFolder read(Path folder) {
        HistoryRules rules = HistoryRules.read(folder);
        RunReader reader = new RunReader();
        List<Entry> entries = paths(folder, rules).parallelStream()
                .map(path -> entry(reader, path, name(folder, path)))
                .filter(entry -> entry.info() == null
                        || (!entry.info().kind().equals("check")
                                && !rules.retires(entry.info().deviceIdentity())))
                .toList();
        List<Entry> good = entries.stream()
                .filter(entry -> entry.data() != null)
                .sorted(Comparator.comparing(entry ->
                        entry.info() == null ? Instant.MAX : entry.info().startTime()))
                .toList();
        return new HistoryFolder(
                good.stream().map(entry -> requireNonNull(entry.data())).toList(),
                entries.stream()
                        .filter(entry -> entry.data() == null)
                        .map(entry -> new Damaged(entry.name(), entry.cause(), isNewest(entry, good)))
                        .toList(),
                rules);
    }

    /** The newest readable run of each device that is not retired. Reads no figures. */
    public static Collection<RunInfo> devices(Path folder) {
        HistoryRules rules = HistoryRules.read(folder);
        Map<String, RunInfo> newest = new TreeMap<>();
        for (Path path : paths(folder, rules)) {
            RunInfo info = Files.isDirectory(path) ? infoOrNull(path) : null;
            if (info != null && !rules.retires(info.deviceIdentity())) {
                newest.merge(
                        info.deviceIdentity(),
                        info,
                        (one, other) -> one.startTime().isAfter(other.startTime()) ? one : other);
            }
        }
        return newest.values();
    }

    private static @Nullable RunInfo infoOrNull(Path run) {
        try {
            return RunInfo.read(run);
        } catch (UserError damaged) {
            return null;
        }
    }

    private static String name(Path folder, Path path) {
        return folder.relativize(path).toString().replace(File.separatorChar, '/');
    }

    /** So that {@code night-9} comes before {@code night-10}. */
    private static String sortKey(String name) {
        return DIGITS.matcher(name)
                .replaceAll(digits -> "0".repeat(Math.max(0, 20 - digits.group().length())) + digits.group());
    }

    private static List<Path> paths(Path folder, HistoryRules rules) {
        if (Files.exists(folder.resolve(RunInfo.FILE))) {
            throw new UserError(folder + " is one run; name the folder that holds the runs");
        }
        Map<String, Path> byKey = new TreeMap<>();
        collect(folder, 1, path -> {
            String name = name(folder, path);
            if (!rules.skips(name)) {
                byKey.put(sortKey(name) + " " + name, path);
            }
        });
        return List.copyOf(byKey.values());
    }

    private static void collect(Path folder, int depth, Consumer<Path> found) {
        try (Stream<Path> children = Files.list(folder)) {
            for (Path child : children.filter(
                            path -> !String.valueOf(path.getFileName()).startsWith("."))
                    .toList()) {
                if (!Files.isDirectory(child)) {
                    if (JmhFile.hasItsEnding(child) && !OWN_OUTPUTS.contains(String.valueOf(child.getFileName()))) {
                        found.accept(child);
                    }
                } else if (isRun(child)) {
                    found.accept(child);
                } else if (depth < DEEPEST) {
                    collect(child, depth + 1, found);
                }
            }
        } catch (IOException e) {
            throw UserError.of("cannot list " + folder, e);
        }
    }

    private static boolean isRun(Path folder) {
        return RECORDS.stream().anyMatch(file -> Files.exists(folder.resolve(file)));
    }

    private static Entry entry(RunReader reader, Path path, String name) {
        RunInfo info = null;
        try {
            info = Files.isDirectory(path) ? RunInfo.read(path) : null;
            if (info != null && info.kind().equals("check")) {
                return new Entry(path, name, info, null, "it has no figures");
            } else if (info != null && info.finished() == null) {
                return new Entry(path, name, info, null, "it was cut short, or is still running");
            }
            return new Entry(
                    path, name, info, (info == null ? reader.read(path) : reader.read(path, info)).named(name), "");
        } catch (UserError e) {
            return new Entry(path, name, info, null, Text.message(e));
        }
    }

    private static boolean isNewest(Entry damaged, List<Entry> good) {
        RunInfo info = damaged.info();
        List<Entry> peers = good.stream()
                .filter(entry -> entry.isFolder() == damaged.isFolder()
                        && !requireNonNull(entry.data()).isRecheck())
                .filter(entry -> info == null
                        || (entry.info() != null && entry.info().track().equals(info.track())))
                .toList();
        if (peers.isEmpty()) {
            // A first run that failed is superseded by any later one.
            return info == null
                    || good.stream()
                            .noneMatch(entry -> entry.info() != null
                                    && entry.info()
                                            .startTime()
                                            .isAfter(info.startTime().plus(Duration.ofHours(12))));
        }
        Entry last = peers.get(peers.size() - 1);
        if (info != null) {
            return info.startTime().isAfter(requireNonNull(last.info()).startTime());
        }
        // Its start time is lost. Names tell the order if the other runs' names do; else the file system has to.
        boolean namesTell =
                peers.stream().allMatch(entry -> sortKey(entry.name()).compareTo(sortKey(last.name())) <= 0);
        return namesTell
                ? sortKey(damaged.name()).compareTo(sortKey(last.name())) > 0
                : damaged.path().toFile().lastModified() >= last.path().toFile().lastModified();
    }
}
