package clgauge.bench.transfer;

import clgauge.bench.Bounds;
import clgauge.bench.MemoryNeed;
import clgauge.common.Sizes;
import clgauge.devices.PciLink;
import clgauge.harness.worker.DeviceBenchmark;
import clgauge.model.Bound;
import clgauge.model.Figure;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Event;
import clgauge.opencl.Queue;
import clgauge.opencl.Resources;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Moves data through one or more {@link Lane}s between the host and devices, and checks each of them. */
public abstract class Transfer extends DeviceBenchmark {
    /** Makes a lane of one direction. */
    interface Direction<L extends Lane> {
        L open(Port port, HostKind host, long bytes, Resources owner);
    }

    private final List<Lane> lanes = new ArrayList<>();
    private long bytesOfLanes;

    abstract HostKind hostKind();

    /** Takes a value of the {@code direction} parameter. */
    static Direction<Lane> named(String direction) {
        return direction.equals("read") ? ReadLane::new : WriteLane::new;
    }

    /** Opens a way to this case's own device. */
    final Port port(Queue on) {
        return new Port(context, on, resources.own(new PatternFiller(helpers.build(DataPattern.source()))));
    }

    /** The bytes of all lanes count towards the throughput. */
    final <L extends Lane> L addLane(Direction<L> direction, Port port, long bytes) {
        DeviceInfo device = port.context().device();
        // A card's driver backs a mapping with host memory of its own.
        int copies = hostKind() == HostKind.MAPPED && !device.limits().sharesHostMemory() ? 2 : 1;
        MemoryNeed.require(device, threads, 1, PatternFiller.wholeBlocks(bytes), bytes * copies);
        L lane = direction.open(port, hostKind(), bytes, resources);
        lanes.add(lane);
        bytesOfLanes += bytes;
        notes.bytesPerOperation(bytesOfLanes);
        if (lane.chunks.length > 1) {
            notes.remark("in " + lane.chunks.length + " chunks of up to "
                    + Sizes.exact(lane.chunks[0].memory().size()));
        }
        return lane;
    }

    /** Runs all lanes at the same time, until the last has finished. */
    final void moveAllAtOnce() {
        // Mesa 22's clFinish does not wait for commands that were flushed before it, so each lane is awaited by its
        // event.
        for (Event end : lanes.stream().map(Lane::start).toList()) {
            try (end) {
                end.await();
            }
        }
    }

    /** Notes what the links of these devices could carry, if links limit the case and the system shows them all. */
    final void noteLinkLimit(List<DeviceInfo> ofEachLane) {
        if (bound() == Bound.LINK) {
            List<Double> limits = ofEachLane.stream()
                    .flatMap(device -> PciLink.limit(device).stream())
                    .toList();
            if (limits.size() == ofEachLane.size()) {
                notes.metric(
                        Figure.LINK_LIMIT,
                        limits.stream().mapToDouble(Double::doubleValue).sum(),
                        "GB/s");
            }
        }
    }

    @Override
    protected Bound bound() {
        return Bounds.ofTransfer(
                device(), hostKind() == HostKind.PINNED, lanes.getFirst().buffer.bytes());
    }

    @Override
    protected void beforeIteration() {
        lanes.forEach(Lane::poison);
    }

    @Override
    protected void beforeOperation() {
        lanes.forEach(Lane::poisonSpot);
    }

    @Override
    protected void afterOperation() {
        lanes.forEach(Lane::verifySpot);
    }

    @Override
    protected void afterIteration() {
        lanes.forEach(Lane::verify);
    }

    @Override
    protected void afterTrial() {
        noteLinkLimit(Collections.nCopies(lanes.size(), device()));
    }
}
