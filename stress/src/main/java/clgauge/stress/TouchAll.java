package clgauge.stress;

import static java.util.stream.Collectors.joining;

import clgauge.opencl.Buffer;
import clgauge.opencl.DeviceInfo;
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
    static void run(
            Rig rig,
            StressTest.Kind kind,
            List<Allocation> objects,
            IntFunction<DataPattern> patternOf,
            boolean verify) {
        int most = mostArguments(kind, rig.limits());
        for (int first = 0; first < objects.size(); first += most) {
            int count = Math.min(most, objects.size() - first);
            Kernel kernel = rig.generated("touch", source(kind, count));
            HostMemory words = HostMemory.heap(new byte[count * Long.BYTES]);
            for (int i = 0; i < count; i++) {
                kernel.set(i + 1, objects.get(first + i).memory());
                words.bytes().putLong(i * Long.BYTES, patternOf.apply(first + i).key());
            }
            try (Buffer keysThenWords = rig.context.buffer(words.size())) {
                rig.queue.write(keysThenWords, 0, words);
                rig.queue.launch(kernel.with(keysThenWords), WorkSize.of(1));
                rig.queue.read(keysThenWords, 0, words);
            }
            for (int i = 0; verify && i < count; i++) {
                patternOf
                        .apply(first + i)
                        .verify(words.slice(i * Long.BYTES, Long.BYTES).bytes(), 0, "object " + (first + i));
            }
        }
    }

    private static int mostArguments(StressTest.Kind kind, DeviceInfo.Limits limits) {
        long byKind =
                switch (kind) {
                    case BUFFER -> Integer.MAX_VALUE;
                    case READ_IMAGE -> limits.readImageArguments();
                    case WRITE_IMAGE -> limits.writeImageArguments();
                };
        return (int) Math.min(byKind, limits.maxParameterSize() / Long.BYTES - 1);
    }

    private static String source(StressTest.Kind kind, int count) {
        String parameter =
                switch (kind) {
                    case BUFFER -> ", global const ulong* object#";
                    case READ_IMAGE -> ", read_only image2d_t object#";
                    case WRITE_IMAGE -> ", write_only image2d_t object#";
                };
        String statement =
                switch (kind) {
                    case BUFFER -> "words[#] = object#[0];\n";
                    case READ_IMAGE -> "words[#] = as_ulong2(read_imageui(object#, (int2)(0, 0))).x;\n";
                    case WRITE_IMAGE -> """
                    write_imageui(object#, (int2)(0, 0), as_uint4(PATTERN(words[#], (ulong2)(0, 1))));
                    words[#] = PATTERN(words[#], 0);
                    """;
                };
        Function<String, String> forEach = text -> IntStream.range(0, count)
                .mapToObj(i -> text.replace("#", Integer.toString(i)))
                .collect(joining());
        return "kernel void touch(global ulong* words" + forEach.apply(parameter) + ") {\n" + forEach.apply(statement)
                + "}\n";
    }
}
