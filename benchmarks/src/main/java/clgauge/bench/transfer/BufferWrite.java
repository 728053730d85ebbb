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
 * Measures how fast the host's bytes reach a buffer.
 *
 * <p>It is timed from the call until the queue has finished, since a blocking write may return as soon as the driver
 * has made itself a copy. For {@code mapped} that is the map, a copy into the mapping, and the unmap. It does not time
 * making the data, filling the buffer with other data before each iteration, or reading it back after.
 */
@Measures(family = Family.TRANSFER, metric = MainMetric.THROUGHPUT)
@Charted(axis = "size")
@InRounds(warmUp = 10, measurement = 20)
public class BufferWrite extends JmhDefaults {
    public abstract static class Writing extends SingleTransfer<WriteLane> {
        @Param({"4B", "4KiB", "64KiB", "1MiB", "16MiB", "256MiB"})
        @HasRole(Role.SIZE)
        public String size;

        @Override
        protected void open() {
            open(WriteLane::new, size);
        }
    }

    public static class Blocking extends Writing {
        @Param({"pageable", "pinned", "heap"})
        public String host;

        @Override
        HostKind hostKind() {
            return HostKind.of(host);
        }
    }

    public static class NonBlocking extends Writing {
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

    public static class Mapped extends Writing {
        @Override
        HostKind hostKind() {
            return HostKind.MAPPED;
        }

        @Override
        protected void open() {
            Memcpy.load();
            super.open();
        }

        @Override
        void transfer(Queue on, Lane.Chunk chunk, @Nullable Event event) {
            ByteBuffer mapped =
                    on.mapForWriting(lane.buffer, chunk.offset(), chunk.memory().size());
            Memcpy.memcpy(mapped, chunk.memory().bytes(), chunk.memory().size());
            on.unmap(lane.buffer, mapped, event);
        }

        @Override
        protected void afterTrial() {
            notes.remark("device time is the unmap alone");
        }
    }

    @Benchmark
    @Cases(suite = QUICK, params = "host=pinned size=16MiB")
    @Cases(suite = STANDARD, params = "host=pinned size=4KiB,1MiB,256MiB")
    @Cases(suite = STANDARD, params = "host=pageable size=256MiB")
    @ScorecardRow(label = "Write, pinned", order = 50, decidedBy = DecidedBy.LINK, params = "host=pinned")
    @ScorecardRow(label = "Write, pageable", order = 52, decidedBy = DecidedBy.HOST, params = "host=pageable")
    @ScorecardRow(
            label = "Write",
            order = 54,
            decidedBy = DecidedBy.LINK_AND_DRIVER,
            params = "host=pinned",
            sweep = true)
    public void blocking(Blocking state) {
        state.transferAllAndFinish();
    }

    @Benchmark
    public void nonBlocking(NonBlocking state) {
        state.transferAllAndFinish();
    }

    @Benchmark
    public void mapped(Mapped state) {
        state.transferAllAndFinish();
    }
}
