package clgauge.bench.transfer;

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
import clgauge.opencl.Context;
import clgauge.opencl.Device;
import clgauge.opencl.Platforms;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures a copy from this device to the next one under the same driver, in a context that both share. The driver decides
 * whether the bytes go directly or through the host. Each byte counts once.
 *
 * <p>It times the call on the receiver's queue, and the wait until it has finished. Before every copy a kernel on each device
 * writes new data, so that the only true source lies on the sender and the destination on the receiver. The destination is checked as for
 * a copy within one device.
 */
@Measures(family = Family.TRANSFER, metric = MainMetric.THROUGHPUT)
@Charted(axis = "size")
@InRounds(warmUp = 10, measurement = 30)
public class PeerCopy extends DeviceBenchmark {
    @Param({"1MiB", "16MiB", "256MiB"})
    @HasRole(Role.SIZE)
    public String size;

    private long bytes;
    private Port sender;
    private Port receiver;
    private Buffer source;
    private Buffer destination;
    private DestinationCheck check;
    private DataPattern pattern = DataPattern.random();

    @Initializer
    @Override
    protected void open() {
        Device peer = Peers.claim(device(), 1, threads, resources).get(0);
        bytes = Sizes.parse(size);
        long blocks = PatternFiller.wholeBlocks(bytes);
        // A driver may keep both buffers on both devices.
        List.of(device(), peer.info()).forEach(each -> MemoryNeed.require(each, threads, 2, blocks, 2 * blocks));
        List<Context> both = Context.sharedBy(Platforms.find(device()), peer);
        both.forEach(resources::own);
        sender = Peers.port(both.get(0), resources);
        receiver = Peers.port(both.get(1), resources);
        source = resources.own(sender.context().buffer(blocks));
        destination = resources.own(receiver.context().buffer(blocks));
        check = new DestinationCheck(receiver.queue(), destination, bytes);
        notes.bytesPerOperation(bytes);
        notes.remark("to " + peer.info().label());
    }

    @Override
    protected Bound bound() {
        return Bounds.ofTransfer(device(), true, bytes);
    }

    @Override
    protected void beforeOperation() {
        pattern = sender.fill(source);
        receiver.fill(destination);
        check.poisonSpot(pattern);
    }

    @Benchmark
    @ScorecardRow(label = "Copy to the next card", order = 72, decidedBy = DecidedBy.LINK_AND_DRIVER)
    public void copy() {
        receiver.queue().copy(source, destination, bytes, null);
        receiver.queue().finish();
    }

    @Override
    protected void afterOperation() {
        check.verifySpot(pattern);
    }

    @Override
    protected void afterIteration() {
        check.verify(pattern);
    }
}
