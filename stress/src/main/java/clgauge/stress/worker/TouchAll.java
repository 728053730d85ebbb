package clgauge.stress.worker;

import static java.util.stream.Collectors.joining;

import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Kernel;
import clgauge.opencl.WorkSize;
import clgauge.pattern.DataPattern;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One kernel that takes as many objects as it can, which a driver can only run with all of them on the device. */
final class TouchAll {
    private TouchAll() {}

    /** Reads each object's first word or, in a write-only image, writes it. With {@code verify}, the words must be right. */
    static void run(StressDevice device, List<Allocation> objects, IntFunction<DataPattern> patternOf, boolean verify) {
        Allocation.Touch touch = objects.getFirst().touch();
        int most = (int) Math.min(touch.mostObjects(), device.limits().maxParameterSize() / Long.BYTES - 1);
        for (int first = 0; first < objects.size(); first += most) {
            int count = Math.min(most, objects.size() - first);
            Kernel kernel = device.kernel("touch", source(touch, count));
            HostMemory words = HostMemory.heap(new byte[count * Long.BYTES]);
            for (int i = 0; i < count; i++) {
                kernel.set(i + 1, objects.get(first + i).memory());
                words.bytes().putLong(i * Long.BYTES, patternOf.apply(first + i).word(0));
            }
            try (Buffer onDevice = device.context.buffer(words.size())) {
                device.queue.write(onDevice, 0, words);
                device.queue.launch(kernel.with(onDevice), WorkSize.of(1));
                device.queue.read(onDevice, 0, words);
            }
            for (int i = 0; verify && i < count; i++) {
                patternOf
                        .apply(first + i)
                        .verify(words.slice(i * Long.BYTES, Long.BYTES).bytes(), 0, "object " + (first + i));
            }
        }
    }

    private static String source(Allocation.Touch touch, int count) {
        Function<String, String> forEach = text -> IntStream.range(0, count)
                .mapToObj(i -> text.replace("#", Integer.toString(i)))
                .collect(joining());
        return "kernel void touch(global ulong* words" + forEach.apply(", " + touch.parameter()) + ") {\n"
                + forEach.apply(touch.statement() + "\n") + "}\n";
    }
}
