package clgauge.stress.worker;

import clgauge.common.Text;
import clgauge.stress.memory.BurnInSchedule;
import clgauge.stress.memory.MemoryPattern;
import clgauge.stress.memory.Patterns;
import clgauge.stress.memory.Region;
import clgauge.stress.records.Activity;
import clgauge.stress.settings.StressSettings;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Carries out a burn-in's schedule on the device, and keeps the account of what it did. */
final class BurnIn implements BurnInSchedule.Work {
    private final Proof proof;
    private final List<Region> halves;
    private final List<Load> loads;
    private final Duration duration;
    private final SplittableRandom keys;
    private final Consumer<List<Activity>> parent;
    private final Consumer<String> progress;
    private final Map<String, Activity> unsent = new LinkedHashMap<>();
    private final long start;
    private double lastSent;

    BurnIn(
            Proof proof,
            List<Load> loads,
            Duration duration,
            long seed,
            Consumer<List<Activity>> parent,
            Consumer<String> progress) {
        this.proof = proof;
        this.halves = proof.memory.halves();
        this.loads = loads;
        this.duration = duration;
        this.keys = new SplittableRandom(seed);
        this.parent = parent;
        this.progress = progress;
        // The first batch builds the kernel, which is no part of its rate.
        loads.forEach(Load::batch);
        start = System.nanoTime();
    }

    void run() {
        Patterns.ALL.forEach(pattern -> add(Activity.idle(Activity.Kind.PATTERN, pattern.name())));
        loads.forEach(load -> add(Activity.idle(load.kind(), Text.word(load.kind()))));
        add(Activity.idle(Activity.Kind.RETENTION, Activity.RETENTION));
        send();
        try {
            new BurnInSchedule(this, (double) duration.toMillis() / 1e3, keys.nextLong()).run();
        } finally {
            send();
        }
    }

    @Override
    public double now() {
        return (double) (System.nanoTime() - start) / 1e9;
    }

    @Override
    public Region whole() {
        return proof.memory;
    }

    @Override
    public List<Region> halves() {
        return halves;
    }

    /** A pattern that is cut off has its work recorded, and no pass. */
    @Override
    public void pattern(MemoryPattern pattern, Region region, int turn) {
        double began = now();
        double moved = proof.sweeper.bytesMoved();
        long covered = 0;
        try {
            pattern.work(region, turn, keys.nextLong());
            covered = pattern.coveredBytes(region);
        } finally {
            add(new Activity(
                    Activity.Kind.PATTERN,
                    pattern.name(),
                    now(),
                    share(covered),
                    proof.sweeper.bytesMoved() - moved,
                    now() - began));
        }
    }

    @Override
    public void loads(double seconds) {
        for (Load load : loads) {
            double end = now() + (load.kind() == Activity.Kind.ARITHMETIC ? seconds : seconds / 2);
            do {
                Load.Batch batch = load.batch();
                add(new Activity(load.kind(), Text.word(load.kind()), now(), 0, batch.work(), batch.seconds()));
            } while (now() < end);
        }
    }

    /** A pass needs a rest in each of the two states. */
    @Override
    public void rested(Region region, double seconds) {
        add(new Activity(Activity.Kind.RETENTION, Activity.RETENTION, now(), share(region.bytes()) / 2, 0, seconds));
    }

    private double share(long bytes) {
        return (double) bytes / (double) proof.memory.bytes();
    }

    private void add(Activity activity) {
        unsent.merge(activity.name(), activity, Activity::plus);
        progress.accept(activity.name());
        if (now() - lastSent
                >= (double) StressSettings.recordingInterval(duration).toMillis() / 1e3) {
            send();
        }
    }

    private void send() {
        parent.accept(List.copyOf(unsent.values()));
        unsent.clear();
        lastSent = now();
    }
}
