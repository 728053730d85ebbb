package clgauge.opencl;

import java.util.stream.IntStream;

/** Gives tests a real driver. */
public final class Pocl {
    private Pocl() {}

    public static Context open() {
        return new Context(IntStream.range(0, Platforms.count())
                .boxed()
                .flatMap(platform -> Platforms.devices(platform).stream())
                .filter(device -> device.info().platform().name().startsWith("Portable"))
                .findFirst()
                .orElseThrow(() ->
                        new AssertionError("these tests need PoCL, a real OpenCL driver; scripts/test installs it")));
    }
}
