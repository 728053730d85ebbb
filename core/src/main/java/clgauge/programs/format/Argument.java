package clgauge.programs.format;

import clgauge.opencl.ImageFormat;
import clgauge.opencl.Sampler;
import org.jspecify.annotations.Nullable;

/** Describes what a test passes to one parameter of its kernel, or expects back from it. */
public sealed interface Argument {
    record Value(Values values) implements Argument {}

    record LocalMemory(int bytes) implements Argument {}

    record NullBuffer() implements Argument {}

    record Sampling(boolean normalizedCoordinates, Sampler.Addressing addressing, Sampler.Filter filter)
            implements Argument {}

    /** Describes a buffer, or an image if it has a shape. */
    record Memory(
            Values values, Tolerance tolerance, @Nullable Shape shape) implements Argument {}

    record Shape(ImageFormat format, int width, int height) {}
}
