package clgauge.bench.transfer;

import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.bench.MemoryNeed;
import clgauge.common.Sizes;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.HasRole;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures a read and a write at the same time, on two queues. Each moves {@code size} bytes, and both count.
 *
 * <p>It is timed from the first call until both queues have finished. A card with one copy engine takes them in turn, and
 * so do most drivers with pageable memory. Both destinations are poisoned and checked as for a single transfer.
 */
@Measures(family = Family.TRANSFER, metric = MainMetric.THROUGHPUT)
@Charted(axis = "size")
@InRounds(warmUp = 10, measurement = 20)
public class BothWays extends Transfer {
    @Param({"pageable", "pinned"})
    public String host;

    @Param({"1MiB", "16MiB", "64MiB", "256MiB"})
    @HasRole(Role.SIZE)
    public String size;

    @Override
    HostKind hostKind() {
        return HostKind.of(host);
    }

    @Override
    protected void open() {
        long bytes = Sizes.parse(size);
        MemoryNeed.require(device(), threads, 2, bytes, 2 * bytes);
        addLane(WriteLane::new, port(queue), bytes);
        addLane(ReadLane::new, port(resources.own(context.queue())), bytes);
    }

    @Benchmark
    @Cases(suite = STANDARD, params = "host=pinned size=64MiB")
    @ScorecardRow(label = "Both ways at once, pinned", order = 60, decidedBy = DecidedBy.LINK, params = "host=pinned")
    public void atOnce() {
        moveAllAtOnce();
    }
}
