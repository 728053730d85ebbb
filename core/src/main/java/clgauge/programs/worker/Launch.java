package clgauge.programs.worker;

import static java.util.Objects.requireNonNull;

import clgauge.common.WrongDataException;
import clgauge.opencl.Buffer;
import clgauge.opencl.Context;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Image;
import clgauge.opencl.Kernel;
import clgauge.opencl.MemoryObject;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.Resource;
import clgauge.opencl.Resources;
import clgauge.opencl.Sampler;
import clgauge.programs.format.Argument;
import clgauge.programs.format.Subtest;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Owns a subtest's memory on the device. Its steps are apart so that a benchmark can time the launch alone. */
public final class Launch implements Resource {
    private final Subtest subtest;
    private final Queue queue;
    private final Resources resources = new Resources();
    private final Map<Integer, Object> objects = new HashMap<>();

    /** Creates and fills the arguments. What is only an output starts with every bit wrong. */
    public Launch(Context context, Queue queue, Subtest subtest) {
        this.subtest = subtest;
        this.queue = queue;
        try {
            subtest.inputs().forEach((index, argument) -> {
                if (argument instanceof Argument.Memory memory) {
                    objects.put(
                            index,
                            create(
                                    context,
                                    memory,
                                    Image.Access.READ_ONLY,
                                    memory.values().bytes()));
                } else if (argument instanceof Argument.Sampling sampling) {
                    objects.put(
                            index,
                            resources.own(new Sampler(
                                    context,
                                    sampling.normalizedCoordinates(),
                                    sampling.addressing(),
                                    sampling.filter())));
                } else if (argument instanceof Argument.Value value) {
                    objects.put(index, value.values().bytes());
                }
            });
            subtest.outputs()
                    .forEach((index, memory) -> objects.computeIfAbsent(
                            index, _ -> create(context, memory, Image.Access.WRITE_ONLY, poison(memory))));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static byte[] poison(Argument.Memory output) {
        byte[] bytes = output.values().bytes();
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) ~bytes[i];
        }
        return bytes;
    }

    private MemoryObject create(Context context, Argument.Memory memory, Image.Access access, byte[] contents) {
        Argument.Shape shape = memory.shape();
        if (shape == null) {
            Buffer buffer = resources.own(context.buffer(contents.length));
            queue.write(buffer, 0, HostMemory.heap(contents));
            return buffer;
        }
        Image image = resources.own(new Image(context, access, shape.format(), shape.width(), shape.height()));
        queue.write(image, 0, HostMemory.heap(contents), true);
        return image;
    }

    /** Creates the kernel, launches it, and waits until it has finished. */
    public void run(Program program) {
        Kernel kernel = resources.own(program.kernel(subtest.kernelName()));
        objects.forEach(kernel::set);
        subtest.inputs().forEach((index, argument) -> {
            if (argument instanceof Argument.NullBuffer) {
                kernel.setNullBuffer(index);
            } else if (argument instanceof Argument.LocalMemory local) {
                kernel.setLocalMemory(index, local.bytes());
            }
        });
        queue.launch(kernel, subtest.workSize());
        queue.finish();
    }

    /**
     * Reads the outputs back and judges them. Returns their digest, to compare with another build's.
     *
     * @throws WrongDataException if one is wrong, or is right where the test expects it to be wrong
     */
    public String verify() {
        StringBuilder digests = new StringBuilder();
        subtest.outputs().forEach((index, expected) -> {
            byte[] result = poison(expected);
            if (objects.get(index) instanceof Image image) {
                queue.read(image, 0, HostMemory.heap(result), true);
            } else {
                queue.read((Buffer) requireNonNull(objects.get(index)), 0, HostMemory.heap(result));
            }
            Optional<String> mismatch = expected.values().mismatch(result, expected.tolerance());
            if (mismatch.isPresent() != subtest.expectsFailure()) {
                throw new WrongDataException(
                        "argument " + index + ", " + mismatch.orElse("which the test expects to be wrong, is right"));
            }
            digests.append(expected.values().digest(result));
        });
        return digests.toString();
    }

    /** Creates the arguments, runs the kernel and verifies its outputs. */
    public static String runAndVerify(Context context, Queue queue, Program program, Subtest subtest) {
        try (Launch launch = new Launch(context, queue, subtest)) {
            launch.run(program);
            return launch.verify();
        }
    }

    @Override
    public void close() {
        resources.close();
    }
}
