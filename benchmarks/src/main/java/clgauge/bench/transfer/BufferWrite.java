package clgauge.bench.transfer;

import static clgauge.harness.declare.Suite.QUICK;
import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.common.Sizes;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.HasRole;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.JmhDefaults;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.Initializer;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.opencl.Event;
import clgauge.opencl.Queue;
import clgauge.pattern.DataPattern;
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
    public abstract static class Writing extends Transfer {
        @Param({"4B", "4KiB", "64KiB", "1MiB", "16MiB", "256MiB"})
        @HasRole(Role.SIZE)
        public String size;

        private final DataPattern sent = DataPattern.random();
        private DestinationCheck destination;

        @Initializer
        @Override
        protected void open() {
            open(Sizes.parse(size));
            destination = new DestinationCheck(queue, buffer, Sizes.parse(size));
            for (Chunk chunk : chunks) {
                sent.fill(chunk.memory().bytes(), chunk.offset());
            }
        }

        @Override
        protected void beforeIteration() {
            refill();
        }

        @Override
        protected void beforeOperation() {
            destination.poisonSpot(sent);
        }

        void write() {
            transferAll();
            queue.finish();
        }

        @Override
        protected void afterOperation() {
            destination.verifySpot(sent);
        }

        @Override
        protected void afterIteration() {
            destination.verify(sent);
        }
    }

    public static class Blocking extends Writing {
        @Param({"pageable", "pinned", "heap"})
        public String host;

        @Override
        protected HostKind hostKind() {
            return HostKind.of(host);
        }

        @Override
        protected void transfer(Queue on, Chunk chunk, @Nullable Event event) {
            on.write(buffer, chunk.offset(), chunk.memory(), true, event);
        }
    }

    public static class NonBlocking extends Writing {
        @Param({"pageable", "pinned"})
        public String host;

        @Override
        protected HostKind hostKind() {
            return HostKind.of(host);
        }

        @Override
        protected void transfer(Queue on, Chunk chunk, @Nullable Event event) {
            on.write(buffer, chunk.offset(), chunk.memory(), false, event);
        }
    }

    public static class Mapped extends Writing {
        @Override
        protected HostKind hostKind() {
            return HostKind.MAPPED;
        }

        @Override
        protected void transfer(Queue on, Chunk chunk, @Nullable Event event) {
            ByteBuffer mapped =
                    on.mapForWriting(buffer, chunk.offset(), chunk.memory().size());
            mapped.put(0, chunk.memory().bytes(), 0, chunk.memory().size());
            on.unmap(buffer, mapped, event);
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
    @ScorecardRow(label = "Write, pinned", order = 400, decidedBy = DecidedBy.LINK, params = "host=pinned")
    @ScorecardRow(label = "Write, pageable", order = 410, decidedBy = DecidedBy.HOST, params = "host=pageable")
    @ScorecardRow(
            label = "Write",
            order = 420,
            decidedBy = DecidedBy.LINK_AND_DRIVER,
            params = "host=pinned",
            sweep = true)
    public void blocking(Blocking state) {
        state.write();
    }

    @Benchmark
    public void nonBlocking(NonBlocking state) {
        state.write();
    }

    @Benchmark
    public void mapped(Mapped state) {
        state.write();
    }
}
