package clgauge.bench.transfer;

import static java.util.Objects.requireNonNull;

import clgauge.bench.Bounds;
import clgauge.bench.MemoryNeed;
import clgauge.common.Sizes;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.HasRole;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.DeviceBenchmark;
import clgauge.harness.worker.Initializer;
import clgauge.model.Bound;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures what a new buffer costs: from {@code clCreateBuffer} until a kernel has written all of it. Most drivers commit no
 * memory before that first use, so the call alone would show nothing.
 *
 * <p>Releasing the buffer is not timed. Each buffer gets other data, so memory that the driver hands out again cannot pass for
 * written. One byte of each is checked, and the whole of an iteration's last.
 */
@Measures(family = Family.TRANSFER, metric = MainMetric.TIME)
@Charted(axis = "size", title = "A new buffer, to the end of its first use")
@InRounds(warmUp = 10, measurement = 30)
public class BufferCreate extends DeviceBenchmark {
    @Param({"4KiB", "1MiB", "16MiB", "256MiB"})
    @HasRole(Role.SIZE)
    public String size;

    private final HostMemory oneByte = HostMemory.pageable(1);
    private long bytes;
    private PatternFiller filler;
    private DataPattern pattern = DataPattern.random();
    private @Nullable Buffer newest;

    @Initializer
    @Override
    protected void open() {
        bytes = PatternFiller.wholeBlocks(Sizes.parse(size));
        MemoryNeed.require(device(), threads, 1, bytes, 0);
        filler = resources.own(new PatternFiller(helpers.build(DataPattern.source())));
        resources.own(this::release);
    }

    private void release() {
        if (newest != null) {
            newest.close();
            newest = null;
        }
    }

    @Override
    protected Bound bound() {
        return bytes > Sizes.MIB && device().limits().sharesHostMemory()
                ? Bound.HOST_MEMORY
                : Bounds.ofSmallCommand(device());
    }

    @Override
    protected void beforeOperation() {
        release();
        pattern = DataPattern.random();
    }

    @Benchmark
    @ScorecardRow(label = "New buffer, to first use", order = 520, decidedBy = DecidedBy.LINK_AND_DRIVER)
    public void firstUse() {
        Buffer buffer = context.buffer(bytes);
        newest = buffer;
        filler.fill(queue, buffer, pattern);
        queue.finish();
    }

    @Override
    protected void afterOperation() {
        long at = ThreadLocalRandom.current().nextLong(bytes);
        queue.read(requireNonNull(newest), at, oneByte);
        pattern.verifyByte(oneByte.bytes(), at, 0, "the new buffer");
    }

    @Override
    protected void afterIteration() {
        new DestinationCheck(queue, requireNonNull(newest), bytes).verify(pattern);
    }
}
