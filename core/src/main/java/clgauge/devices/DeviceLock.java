package clgauge.devices;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.OperatingSystem;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.opencl.DeviceInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Keeps two runs off one device. The system releases it when the process ends, however that happens. */
public final class DeviceLock implements AutoCloseable {
    private final FileChannel channel;

    /** Calls {@code onBusy} if another run has the device, and then waits for it, unless that throws. */
    public DeviceLock(DeviceInfo device, Runnable onBusy) {
        Path file = OperatingSystem.current()
                .sharedFolder(System.getenv())
                .resolve("clgauge-" + Text.slug(hardware(device)) + ".lock");
        try {
            if (file.toFile().createNewFile()) {
                file.toFile().setWritable(true, false);
            }
            channel = FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            if (channel.tryLock() == null) {
                try {
                    onBusy.run();
                } catch (RuntimeException refusal) {
                    channel.close();
                    throw refusal;
                }
                channel.lock();
            }
        } catch (IOException e) {
            throw UserError.of("cannot lock the device through " + file, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Names what a device runs on. All CPU drivers share one processor, and a card is the same card under any driver. */
    public static String hardware(DeviceInfo device) {
        return device.type() == DeviceInfo.Type.CPU
                ? "cpu"
                : requireNonNullElse(device.pciAddress(), device.position());
    }
}
