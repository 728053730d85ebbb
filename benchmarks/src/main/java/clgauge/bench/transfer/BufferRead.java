package clgauge.bench.transfer;

import static clgauge.harness.declare.Suite.QUICK;
import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.harness.declare.Cases;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.HasRole;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.JmhDefaults;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.opencl.Event;
import clgauge.opencl.Queue;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures how fast a buffer's bytes reach the host.
 *
 * <p>It is timed from the call until the bytes are in the destination. For {@code mapped} that is the map, a copy out
 * of the mapping, and the unmap, since a map alone may move nothing. Allocating, filling and checking are not timed.
 *
 * <p>The source is plain device memory that a kernel wrote. The destination is poisoned before each iteration and
 * checked whole after it; within it, a {@link SpotCheck} catches reads that skip their copy.
 */
@Measures(family = Family.TRANSFER, metric = MainMetric.THROUGHPUT)
@Charted(axis = "size")
@InRounds(warmUp = 10, measurement = 20, first = true)
public class BufferRead extends JmhDefaults {
    public abstract static class Reading extends SingleTransfer<ReadLane> {
        @Param({
            "4B", "64B", "1KiB", "4KiB", "16KiB", "64KiB", "256KiB", "1MiB", "4MiB", "16MiB", "64MiB", "256MiB", "1GiB"
        })
        @HasRole(Role.SIZE)
        public String size;

        @Override
        protected void open() {
            open(ReadLane::new, size);
        }
    }

    public static class Blocking extends Reading {
        @Param({"pageable", "pinned", "heap"})
        public String host;

        @Override
        HostKind hostKind() {
            return HostKind.of(host);
        }
    }

    public static class NonBlocking extends Reading {
        @Param({"pageable", "pinned"})
        public String host;

        @Override
        HostKind hostKind() {
            return HostKind.of(host);
        }

        @Override
        void transfer(Queue on, Lane.Chunk chunk, @Nullable Event event) {
            lane.move(on, chunk, false, event);
        }
    }

    public static class Mapped extends Reading {
        @Override
        HostKind hostKind() {
            return HostKind.MAPPED;
        }

        @Override
        protected void open() {
            Memcpy.load();
            super.open();
        }

        /** A driver may keep the last mapping's copy, and move nothing while the buffer is unchanged. */
        @Override
        protected void beforeOperation() {
            lane.renewSource();
            super.beforeOperation();
        }

        @Override
        void transfer(Queue on, Lane.Chunk chunk, @Nullable Event event) {
            ByteBuffer mapped =
                    on.mapForReading(lane.buffer, chunk.offset(), chunk.memory().size(), event);
            Memcpy.memcpy(chunk.memory().bytes(), mapped, chunk.memory().size());
            on.unmap(lane.buffer, mapped, null);
        }

        @Override
        protected void afterTrial() {
            notes.remark("device time is the map alone");
        }
    }

    @Benchmark
    @Cases(suite = QUICK, params = "host=pinned size=4B,1MiB,64MiB")
    @Cases(suite = QUICK, params = "host=pageable size=4KiB,1MiB,64MiB")
    @Cases(suite = STANDARD, params = "host=pinned size=4KiB,64KiB,16MiB,1GiB")
    @Cases(suite = STANDARD, params = "host=pageable size=64KiB")
    @Cases(suite = STANDARD, params = "host=heap size=64MiB")
    @ScorecardRow(label = "Read, pinned", order = 40, decidedBy = DecidedBy.LINK, params = "host=pinned")
    @ScorecardRow(label = "Read, pageable", order = 42, decidedBy = DecidedBy.HOST, params = "host=pageable")
    @ScorecardRow(
            label = "Read",
            order = 46,
            decidedBy = DecidedBy.LINK_AND_DRIVER,
            params = "host=pinned",
            sweep = true)
    public void blocking(Blocking state) {
        state.transferAll();
    }

    @Benchmark
    @Cases(suite = STANDARD, params = "host=pinned size=4KiB,64MiB")
    public void nonBlocking(NonBlocking state) {
        state.transferAllAndFinish();
    }

    @Benchmark
    @Cases(suite = QUICK, params = "size=64MiB")
    @ScorecardRow(label = "Read, mapped", order = 44, decidedBy = DecidedBy.HOST)
    public void mapped(Mapped state) {
        state.transferAll();
    }
}
