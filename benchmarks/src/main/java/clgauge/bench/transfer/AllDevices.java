package clgauge.bench.transfer;

import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.harness.declare.HasRole;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.opencl.Context;
import clgauge.opencl.Device;
import clgauge.opencl.DeviceInfo;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures pinned transfers with all of the driver's cards at once, which shows the links, switches and host memory that they
 * share. Each card moves {@code size} bytes in a context of its own, and all count.
 *
 * <p>It is timed from the first call until the last card has finished. Each destination is poisoned and checked as for a
 * single transfer.
 */
@Measures(family = Family.TRANSFER, metric = MainMetric.THROUGHPUT)
@InRounds(warmUp = 10, measurement = 30)
public class AllDevices extends Transfer {
    @Param({"read", "write"})
    public String direction;

    @Param({"256MiB"})
    @HasRole(Role.SIZE)
    public String size;

    private final List<DeviceInfo> devices = new ArrayList<>();

    @Override
    HostKind hostKind() {
        return HostKind.PINNED;
    }

    @Override
    protected void open() {
        List<Device> peers = Peers.claim(device(), Integer.MAX_VALUE, threads, resources);
        addLane(named(direction), port(queue), Sizes.parse(size));
        devices.add(device());
        for (Device peer : peers) {
            addLane(named(direction), Peers.port(resources.own(new Context(peer)), resources), Sizes.parse(size));
            devices.add(peer.info());
        }
        notes.remark(Text.count(devices.size(), "device"));
        notes.workload(Text.count(devices.size(), "device"));
    }

    @Benchmark
    @ScorecardRow(label = "Read, all cards at once", order = 70, decidedBy = DecidedBy.LINK, params = "direction=read")
    public void atOnce() {
        moveAllAtOnce();
    }

    @Override
    protected void afterTrial() {
        noteLinkLimit(devices);
    }
}
