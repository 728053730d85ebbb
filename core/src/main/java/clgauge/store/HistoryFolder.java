package clgauge.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Finding;
import clgauge.model.Run;
import clgauge.model.RunSummary;
import clgauge.model.Track;
import clgauge.store.foreign.JmhFile;
import clgauge.store.foreign.JmhNights;
import clgauge.store.foreign.NameDates;
import clgauge.store.format.ForeignFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a folder's runs: ours in order of start time, then JMH's files in order of their dates or names.
 *
 * @param times says when each run was made, by its name
 * @param damaged lists the runs that were left out because they could not be read, or were cut short
 * @param unused says why each file that is no night was left out, by its name
 * @param findings lists what failed in each device's newest night
 * @param folders lists every run folder whose {@code run.json} could be read, of any kind, oldest first. It reads every night's checks, which only a site needs.
 * @param idleRules are the lines of the rules that match nothing
 */
public record HistoryFolder(
        List<RunSummary> runs,
        Map<String, Instant> times,
        List<Damaged> damaged,
        Map<String, String> unused,
        List<Finding> findings,
        Supplier<List<Stored>> folders,
        HistoryRules rules,
        List<String> idleRules) {
    /** Names a run that was left out. If it is the {@code newest}, tonight's figures are unknown. */
    public record Damaged(String name, String cause, boolean newest) {}

    /** Names a run folder. It has {@code failed} if it has a finding, is damaged or was cut short. */
    public record Stored(String name, Run info, boolean failed, boolean disturbed) {}

    /** {@code problem} says why it cannot be used; a sound run of {@code check} has neither that nor data. */
    private record Entry(
            Path path,
            String name,
            @Nullable Run info,
            @Nullable RunSummary data,
            @Nullable UserError problem) {
        boolean isFolder() {
            return info != null || Files.isDirectory(path);
        }

        /** A file that is named like the nights is a damaged one, such as an error page that a job saved. */
        boolean isStray(Set<String> shapesOfNights) {
            return problem instanceof ForeignFile && !isFolder() && !shapesOfNights.contains(NameDates.shape(name));
        }

        Stored stored(RunReader reader) {
            Run run = requireNonNull(info);
            try {
                return new Stored(
                        name,
                        run,
                        problem != null
                                || (data == null
                                        ? !reader.findings(path, run, name).isEmpty()
                                        : data.observations().values().stream()
                                                .anyMatch(each -> each.status().isFinding())),
                        data != null && data.disturbedCases() > 0);
            } catch (UserError damaged) {
                return new Stored(name, run, true, false);
            }
        }

        Instant start() {
            return requireNonNull(info).startTime();
        }
    }

    /** This reaches runs that are filed by date or device, without searching a whole tree of other files. */
    private static final int DEEPEST = 4;

    private static final List<String> RECORDS = List.of(Run.FILE, "samples.csv", "stress.csv");
    public static final String VERDICTS = "history.csv";
    private static final List<String> OWN_OUTPUTS = List.of(VERDICTS, "compare.csv", "outliers.csv");

    /** The stages of one night start within this time. */
    private static final Duration NIGHT = Duration.ofHours(12);

    public static HistoryFolder read(Path folder, RunReader reader) {
        HistoryRules rules = HistoryRules.read(folder);
        List<Path> paths = paths(folder);
        List<Entry> found = paths.parallelStream()
                .filter(path -> !rules.skips(name(folder, path)))
                .map(path -> entry(reader, path, name(folder, path)))
                .toList();
        Set<String> shapes = found.stream()
                .filter(entry -> entry.info() == null && entry.data() != null)
                .map(entry -> NameDates.shape(entry.name()))
                .collect(toSet());
        Map<String, String> unused = new TreeMap<>();
        found.stream()
                .filter(entry -> entry.isStray(shapes))
                .forEach(entry -> unused.put(entry.name(), "it holds no results"));
        JmhNights.withoutPlace(found.stream()
                        .filter(entry -> !entry.isFolder() && !unused.containsKey(entry.name()))
                        .map(Entry::name)
                        .toList())
                .forEach(name -> unused.put(name, "its name lacks the date or number that the others have"));
        Set<String> retired = retired(found.stream().flatMap(entry -> Stream.ofNullable(entry.info())), rules);
        List<Entry> entries = found.stream()
                .filter(entry -> !unused.containsKey(entry.name())
                        && (entry.info() == null
                                || !retired.contains(entry.info().deviceIdentity())))
                .toList();
        List<Entry> ours = entries.stream()
                .filter(entry -> entry.info() != null && entry.problem() == null)
                .sorted(Comparator.comparing(Entry::start))
                .toList();
        List<Entry> files = entries.stream().filter(entry -> !entry.isFolder()).toList();
        JmhNights nights = new JmhNights(files.stream().map(Entry::name).toList());
        Map<String, Instant> times = new HashMap<>();
        ours.forEach(entry -> times.put(entry.name(), entry.start()));
        List<RunSummary> runs = Stream.concat(
                        ours.stream().flatMap(entry -> Stream.ofNullable(entry.data())),
                        joinFiles(folder, files, nights, times).stream())
                .toList();
        return new HistoryFolder(
                runs,
                times,
                entries.stream()
                        .filter(entry -> entry.problem() != null)
                        .map(entry -> new Damaged(
                                entry.name(),
                                Text.message(requireNonNull(entry.problem())),
                                entry.isFolder()
                                        ? isNewestRun(entry, ours)
                                        : runs.stream()
                                                .noneMatch(run -> run.info() == null
                                                        && nights.order().compare(run.name(), entry.name()) > 0)))
                        .toList(),
                unused,
                findings(ours, reader),
                () -> entries.stream()
                        .filter(entry -> entry.info() != null)
                        .sorted(Comparator.comparing(Entry::start))
                        .toList()
                        .parallelStream()
                        .map(entry -> entry.stored(reader))
                        .toList(),
                rules,
                rules.idleLines(
                        runs,
                        paths.stream().map(path -> name(folder, path)).toList(),
                        found.stream()
                                .flatMap(entry -> Stream.ofNullable(entry.info()))
                                .flatMap(HistoryFolder::identities)
                                .toList()));
    }

    /** Adds each night's time to {@code times}. A night's folder with a damaged file is left out whole, or its series would seem lost. */
    private static List<RunSummary> joinFiles(
            Path folder, List<Entry> files, JmhNights nights, Map<String, Instant> times) {
        List<List<RunSummary>> groups = nights.group(
                files.stream().flatMap(entry -> Stream.ofNullable(entry.data())).toList());
        boolean severalFilesANight = groups.stream().anyMatch(group -> group.size() > 1);
        Set<Path> spoilt = files.stream()
                .filter(entry -> entry.problem() != null)
                .map(entry -> entry.path().resolveSibling(""))
                .collect(toSet());
        List<RunSummary> joined = new ArrayList<>();
        for (List<RunSummary> group : groups) {
            String first = group.getFirst().name();
            Path file = folder.resolve(first);
            if (!severalFilesANight || !first.contains("/") || !spoilt.contains(file.resolveSibling(""))) {
                RunSummary night = JmhNights.joined(group);
                joined.add(night);
                times.put(
                        night.name(),
                        nights.dateOf(first)
                                .map(date -> date.atStartOfDay(ZoneOffset.UTC).toInstant())
                                .orElseGet(
                                        () -> Instant.ofEpochMilli(file.toFile().lastModified())));
            }
        }
        return joined;
    }

    /**
     * Takes the findings of each track's newest run and its rechecks, if that run belongs to its device's newest night.
     */
    private static List<Finding> findings(List<Entry> oldestFirst, RunReader reader) {
        Map<String, Instant> newest = new HashMap<>();
        Map<Track, List<Entry>> latest = new LinkedHashMap<>();
        for (Entry entry : oldestFirst) {
            Run info = requireNonNull(entry.info());
            newest.put(info.deviceIdentity(), entry.start());
            if (!info.recheck()) {
                latest.remove(info.track());
            }
            latest.computeIfAbsent(info.track(), _ -> new ArrayList<>()).add(entry);
        }
        return latest.values().stream()
                .flatMap(List::stream)
                .filter(entry -> entry.start()
                        .plus(NIGHT)
                        .isAfter(newest.get(requireNonNull(entry.info()).deviceIdentity())))
                .flatMap(entry -> reader.findings(entry.path(), requireNonNull(entry.info()), entry.name()).stream())
                .toList();
    }

    /** Returns the newest readable run of each device that is not retired, without reading any figures. */
    public static Collection<Run> devices(Path folder) {
        HistoryRules rules = HistoryRules.read(folder);
        List<Run> runs = paths(folder).stream()
                .filter(path -> Files.isDirectory(path) && !rules.skips(name(folder, path)))
                .flatMap(path -> Stream.ofNullable(infoOrNull(path)))
                .toList();
        Map<String, Run> newest = runs.stream()
                .collect(toMap(
                        Run::deviceIdentity,
                        run -> run,
                        (one, other) -> one.startTime().isAfter(other.startTime()) ? one : other,
                        TreeMap::new));
        newest.keySet().removeAll(retired(runs.stream(), rules));
        return newest.values();
    }

    private static Set<String> retired(Stream<Run> runs, HistoryRules rules) {
        return runs.filter(run -> identities(run).anyMatch(rules::retires))
                .map(Run::deviceIdentity)
                .collect(toSet());
    }

    /** A rule may name a device as its stored run does. */
    private static Stream<String> identities(Run run) {
        boolean wasUpgraded = run.formatVersion() == 1
                && run.deviceIdentity().equals(run.device().identity(run.host().machine()));
        return wasUpgraded
                ? Stream.of(run.deviceIdentity(), FormatOne.identityAsWritten(run))
                : Stream.of(run.deviceIdentity());
    }

    private static @Nullable Run infoOrNull(Path run) {
        try {
            return RunFile.read(run);
        } catch (UserError damaged) {
            return null;
        }
    }

    /** Spells the way from a folder to a path with forward slashes. */
    public static String name(Path folder, Path path) {
        return folder.relativize(path).toString().replace(File.separatorChar, '/');
    }

    /** Names the folders in which {@code history} left earlier verdicts, without links to them. */
    public static NavigableSet<String> verdicts(Path folder) {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(name -> !Files.isSymbolicLink(folder.resolve(name))
                        && Files.exists(folder.resolve(name).resolve(VERDICTS)))
                .collect(toCollection(TreeSet::new));
    }

    private static List<Path> paths(Path folder) {
        if (Files.exists(folder.resolve(Run.FILE))) {
            throw new UserError(folder + " is one run; name the folder that holds the runs");
        }
        Map<String, Path> byKey = new TreeMap<>();
        collect(folder, 1, path -> byKey.put(JmhNights.sortKey(name(folder, path)) + " " + path, path));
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
        Run info = null;
        try {
            info = Files.isDirectory(path) ? RunFile.read(path) : null;
            if (info == null) {
                return new Entry(path, name, null, reader.read(path).named(name), null);
            } else if (info.finished() == null) {
                throw new UserError("it was cut short, or is still running");
            }
            return new Entry(
                    path,
                    name,
                    info,
                    reader.read(path, info).map(run -> run.named(name)).orElse(null),
                    null);
        } catch (UserError e) {
            return new Entry(path, name, info, null, e);
        }
    }

    private static boolean isNewestRun(Entry damaged, List<Entry> good) {
        Run info = damaged.info();
        List<Entry> peers = good.stream()
                .filter(entry -> !requireNonNull(entry.info()).recheck())
                .filter(entry ->
                        info == null || requireNonNull(entry.info()).track().equals(info.track()))
                .toList();
        if (peers.isEmpty()) {
            // A first run that failed is superseded by any later night.
            return info == null
                    || good.stream()
                            .noneMatch(entry ->
                                    entry.start().isAfter(info.startTime().plus(NIGHT)));
        }
        Entry last = peers.getLast();
        if (info != null) {
            return info.startTime().isAfter(last.start());
        }
        // Its start time is lost. Names tell the order if the other runs' names do; else the file system has to.
        Comparator<Entry> byName = Comparator.comparing(entry -> JmhNights.sortKey(entry.name()));
        return peers.stream().allMatch(entry -> byName.compare(entry, last) <= 0)
                ? byName.compare(damaged, last) > 0
                : damaged.path().toFile().lastModified() >= last.path().toFile().lastModified();
    }
}
