package clgauge.bench.transfer;

import clgauge.devices.DeviceLock;
import clgauge.harness.worker.Skip;
import clgauge.opencl.Context;
import clgauge.opencl.Device;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.opencl.Resources;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the other devices that a case may use beside the run's own: those of its type under the same driver. */
final class Peers {
    private Peers() {}

    /** Returns at most {@code most}, beginning with the one after {@code own}, and keeps other runs off them while {@code owner} lasts. */
    static List<Device> claim(DeviceInfo own, int most, int threads, Resources owner) {
        if (threads > 1) {
            throw new Skip("it uses several devices from one thread");
        }
        List<Device> alike = Platforms.onPlatformOf(own).stream()
                .filter(device -> device.info().type() == own.type())
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.rotate(
                alike,
                -alike.stream().map(device -> device.info().position()).toList().indexOf(own.position()));
        List<Device> peers = alike.stream().skip(1).limit(most).toList();
        if (peers.isEmpty()) {
            throw new Skip("the driver has no second device of this type");
        }
        Set<String> locked = new HashSet<>(Set.of(DeviceLock.hardware(own)));
        for (Device peer : peers) {
            if (locked.add(DeviceLock.hardware(peer.info()))) {
                // To wait while holding our own device could leave two runs waiting for each other.
                DeviceLock lock = new DeviceLock(peer.info(), () -> {
                    throw new Skip("another run is using " + peer.info().label());
                });
                owner.own(lock::close);
            }
        }
        return peers;
    }

    /** Opens a queue in a context that the case has made for itself. */
    static Port port(Context context, Resources owner) {
        return new Port(
                context,
                owner.own(context.queue()),
                owner.own(new PatternFiller(owner.own(context.build(DataPattern.source(), "")))));
    }
}
