package clgauge.programs.format;

import static java.util.Objects.requireNonNull;

import clgauge.common.Sizes;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.WorkSize;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds one {@code [test]} section: a launch and what it must leave behind. Sizes have one entry for each dimension.
 */
public final class Subtest {
    /** A test's arguments are all in memory at once, so their sum needs a limit too. */
    private static final long MAX_BYTES = 4 * ArgumentParser.MAX_BYTES;

    String name = "";

    @Nullable
    String kernelName;

    boolean expectFailure;
    int dimensions = 1;
    long[] globalSize = {1, 1, 1};
    long @Nullable [] localSize = {1, 1, 1};
    long @Nullable [] globalOffset;
    final SortedMap<Integer, Argument> inputs = new TreeMap<>();
    final SortedMap<Integer, Argument.Memory> outputs = new TreeMap<>();
    private long bytes;

    Subtest() {}

    /** Makes a test that starts from what {@code [config]} set. */
    Subtest(Subtest defaults, String name) {
        this.name = name;
        kernelName = defaults.kernelName;
        expectFailure = defaults.expectFailure;
        dimensions = defaults.dimensions;
        globalSize = defaults.globalSize;
        localSize = defaults.localSize;
        globalOffset = defaults.globalOffset;
    }

    public String name() {
        return name;
    }

    /** Makes an expected NaN or infinity accept any number. */
    public void excuseSpecialValues() {
        outputs.replaceAll((index, output) ->
                new Argument.Memory(output.values(), new Tolerance.FiniteOnly(output.tolerance()), output.shape()));
    }

    /** Takes a key that both kinds of section share, and returns false for any other. */
    boolean setLaunchKey(String key, Words value) {
        switch (key) {
            case "kernel_name" -> kernelName = isNull(value) ? null : value.end(value.take("a name"));
            case "expect_test_fail" -> expectFailure = value.end(value.flag());
            case "dimensions" -> {
                dimensions = (int) value.count("dimensions", 3);
                if (value.end(dimensions) == 0) {
                    throw value.error("dimensions must be 1, 2 or 3");
                }
            }
            case "global_size" -> globalSize = triple(key, value);
            case "local_size" -> localSize = tripleOrNull(key, value);
            case "global_offset" -> globalOffset = tripleOrNull(key, value);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static long @Nullable [] tripleOrNull(String key, Words value) {
        return isNull(value) ? null : triple(key, value);
    }

    private static boolean isNull(Words value) {
        return value.accept("null") && value.end(true);
    }

    private static long[] triple(String key, Words value) {
        return value.end(LongStream.range(0, 3)
                .map(_ -> value.count("each of the three numbers of " + key, Long.MAX_VALUE))
                .toArray());
    }

    void addArgument(Words value, boolean output) {
        int index = (int) value.count("the argument's index", 65535);
        if ((output ? outputs : inputs).containsKey(index)) {
            throw value.error("argument " + index + " is given twice");
        }
        Argument argument = ArgumentParser.parse(value, output);
        if (argument instanceof Argument.Memory memory) {
            bytes += memory.values().byteSize();
            if (bytes > MAX_BYTES) {
                throw value.error("a test's arguments may hold at most " + Sizes.exact(MAX_BYTES) + " together");
            }
        }
        if (output) {
            outputs.put(index, (Argument.Memory) argument);
        } else {
            inputs.put(index, argument);
        }
        Argument.Memory out = outputs.get(index);
        if (out != null
                && inputs.containsKey(index)
                && !(inputs.get(index) instanceof Argument.Memory in
                        && in.shape() == null
                        && out.shape() == null
                        && in.values().byteSize() == out.values().byteSize())) {
            throw value.error("argument " + index + " is both in and out, so both must be buffers of one size");
        }
    }

    public WorkSize workSize() {
        return new WorkSize(
                Arrays.copyOf(globalSize, dimensions),
                localSize == null ? null : Arrays.copyOf(localSize, dimensions),
                globalOffset == null ? null : Arrays.copyOf(globalOffset, dimensions));
    }

    /** Says why this device cannot run the test, or nothing if it can. */
    public Optional<String> obstacle(DeviceInfo device) {
        double items = 1;
        for (int dimension = 0; localSize != null && dimension < dimensions; dimension++) {
            items *= (double) localSize[dimension];
            if (localSize[dimension] > device.limits().maxWorkItemSizes().get(dimension)
                    || items > (double) device.limits().maxWorkGroupSize()) {
                return Optional.of("local_size " + Arrays.toString(Arrays.copyOf(localSize, dimensions))
                        + " is more than the device allows");
            }
        }
        return Optional.empty();
    }

    public String kernelName() {
        return requireNonNull(kernelName);
    }

    public boolean expectsFailure() {
        return expectFailure;
    }

    public SortedMap<Integer, Argument> inputs() {
        return Collections.unmodifiableSortedMap(inputs);
    }

    public SortedMap<Integer, Argument.Memory> outputs() {
        return Collections.unmodifiableSortedMap(outputs);
    }
}
