package clgauge.devices;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.SystemFiles;
import clgauge.model.Contention;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;

/**
 * Tells from Linux's own accounts whether other work kept this process from its processors. Where the system keeps no
 * such accounts, it sees nothing.
 */
public final class ProcessorWatch {
    /** The times in /proc/stat count in this unit, which is the same on every Linux. */
    private static final double TICK_SECONDS = 0.01;

    /** Waiting for less than this share of the time cannot move a figure by the usual precision. */
    private static final double NOTABLE_WAIT = 0.03;

    /** Other work shows only as a difference of counters that are cut to whole ticks, so a little of it is rounding. */
    private static final double ROUNDING_SECONDS = 3 * TICK_SECONDS;

    /** Other work must fill this much of one processor to be blamed for a wait. */
    private static final double NOTABLE_LOAD = 0.1;

    /** With this share of all processors taken, even a thread that never waits finds other caches and clocks. */
    private static final double CROWDED = 0.6;

    /** Holds totals in seconds since boot. The processors are those that this process may run on. */
    record Accounts(double clock, int processors, double idle, double stolen, double own, double waited) {}

    private final Supplier<Accounts> accounts;
    private final Accounts atStart;
    private Accounts atRegionStart;
    private double timed;
    private double waited;

    /** Starts watching for other work. */
    public ProcessorWatch() {
        this(() -> read(Path.of("/proc")));
    }

    ProcessorWatch(Supplier<Accounts> accounts) {
        this.accounts = accounts;
        atStart = accounts.get();
        atRegionStart = atStart;
    }

    public void beginTimedRegion() {
        atRegionStart = accounts.get();
    }

    public void endTimedRegion() {
        Accounts now = accounts.get();
        timed += now.clock() - atRegionStart.clock();
        // A thread that ends takes its total with it, and one stolen tick can be rounding.
        waited += Math.max(0, now.waited() - atRegionStart.waited())
                + Math.max(0, now.stolen() - atRegionStart.stolen() - TICK_SECONDS);
    }

    /** A driver's threads also wait for each other, which is part of its figure, so waiting alone is no disturbance. */
    public Contention contention() {
        Accounts now = accounts.get();
        double elapsed = now.clock() - atStart.clock();
        if (now.processors() == 0 || timed == 0) {
            return Contention.NONE;
        }
        double offered = now.processors() * elapsed;
        double others = offered - (now.idle() - atStart.idle()) - (now.own() - atStart.own());
        boolean blameOthers = others > ROUNDING_SECONDS + NOTABLE_LOAD * elapsed;
        return new Contention(
                waited / timed,
                Math.max(0, others / offered),
                blameOthers && (waited > NOTABLE_WAIT * timed || others > CROWDED * offered));
    }

    static Accounts read(Path proc) {
        BitSet allowed = allowedProcessors(proc);
        int processors = 0;
        long idle = 0;
        long stolen = 0;
        for (String line :
                SystemFiles.read(proc.resolve("stat")).orElse("").lines().toList()) {
            String[] fields = line.startsWith("cpu") ? line.split(" ", -1) : new String[0];
            // A sandbox may show a table of zeros, which says nothing.
            if (fields.length > 8
                    && !fields[0].equals("cpu")
                    && !fields[4].equals("0")
                    && allowed.get(Integer.parseInt(fields[0].substring("cpu".length())))) {
                processors++;
                idle += Long.parseLong(fields[4]) + Long.parseLong(fields[5]);
                stolen += Long.parseLong(fields[8]);
            }
        }
        return new Accounts(
                (double) System.nanoTime() / 1e9,
                processors,
                (double) idle * TICK_SECONDS,
                (double) stolen * TICK_SECONDS,
                ownSeconds(proc),
                waitedSeconds(proc));
    }

    private static BitSet allowedProcessors(Path proc) {
        String mask = SystemFiles.field(proc.resolve("self/status"), "Cpus_allowed")
                .orElse("0")
                .replace(",", "");
        BitSet allowed = new BitSet();
        for (int bit = 0; bit < 4 * mask.length(); bit++) {
            allowed.set(bit, (Character.digit(mask.charAt(mask.length() - 1 - bit / 4), 16) >> (bit % 4) & 1) == 1);
        }
        return allowed;
    }

    /** Counts finished child processes too, since some drivers run a linker. */
    private static double ownSeconds(Path proc) {
        return SystemFiles.read(proc.resolve("self/stat"))
                .map(line -> line.substring(line.lastIndexOf(')') + 2).split(" ", -1))
                .map(fields -> Arrays.stream(fields, 11, 15)
                                .mapToDouble(Double::parseDouble)
                                .sum()
                        * TICK_SECONDS)
                .orElse(0.0);
    }

    private static double waitedSeconds(Path proc) {
        double nanoseconds = 0;
        for (File thread : requireNonNullElse(proc.resolve("self/task").toFile().listFiles(), new File[0])) {
            nanoseconds += SystemFiles.read(thread.toPath().resolve("schedstat"))
                    .map(line -> Double.valueOf(line.split(" ", -1)[1]))
                    .orElse(0.0);
        }
        return nanoseconds / 1e9;
    }
}
