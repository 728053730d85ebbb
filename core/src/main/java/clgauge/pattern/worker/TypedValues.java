package clgauge.pattern.worker;

import clgauge.common.Text;
import clgauge.common.WrongDataException;
import clgauge.opencl.Buffer;
import clgauge.opencl.Context;
import clgauge.opencl.Event;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Kernel;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.Resource;
import clgauge.opencl.Resources;
import clgauge.opencl.ScalarType;
import clgauge.opencl.WorkSize;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** Has a kernel write an array of one OpenCL type, and checks on the host that every element is as expected. */
public final class TypedValues implements Resource {
    public static final List<String> TYPES =
            List.of("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "struct");

    private static final int ELEMENTS = 16 * 1024;

    /** These are the fields of one element. */
    private final List<ScalarType> lanes;

    private final String name;
    private final Resources resources = new Resources();
    private final Buffer buffer;
    private final Kernel kernel;
    private final HostMemory destination;
    private final ByteBuffer expected;

    public static List<Integer> widths(String type) {
        return type.equals("struct") ? List.of(1) : List.of(1, 2, 4, 8, 16);
    }

    /** {@code builder} keeps the program, which serves every width of the type. */
    public TypedValues(Context context, Function<String, Program> builder, String type, int width) {
        boolean struct = type.equals("struct");
        lanes = struct
                ? List.of(ScalarType.INT, ScalarType.FLOAT)
                : Collections.nCopies(
                        width, Text.constant(ScalarType.class, type).orElseThrow());
        name = type + (width == 1 ? "" : width);
        int bytes = ELEMENTS * lanes.size() * lanes.getFirst().bytes();
        buffer = resources.own(context.buffer(bytes));
        String source =
                "#define IS_" + type + "\n#define SCALAR " + type + "\n" + Text.resource(TypedValues.class, "typed.cl");
        kernel = resources.own(builder.apply(source).kernel("write" + width));
        destination = HostMemory.pageable(bytes);
        expected = ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
    }

    public long bytes() {
        return buffer.bytes();
    }

    /** Has the kernel write new values, and poisons the destination. */
    public void refill(Queue queue) {
        int seed = ThreadLocalRandom.current().nextInt();
        queue.launch(kernel.with(buffer, seed), WorkSize.of(ELEMENTS));
        queue.finish();
        for (int index = 0; index < ELEMENTS * lanes.size(); index++) {
            ScalarType type = lanes.get(index % lanes.size());
            long bits = bits(type, seed, index);
            type.put(expected, index, bits);
            type.put(destination.bytes(), index, ~bits);
        }
    }

    /** Repeats the kernel's arithmetic. Floating-point values are ones that the type holds exactly. */
    private static long bits(ScalarType type, int seed, int index) {
        int product = (index + seed) * 0x9E3779B1;
        int hash = product ^ (product >>> 15);
        return switch (type) {
            case HALF -> type.encode((hash >> 21) * 0.25);
            case FLOAT -> type.encode((hash >> 8) * 0.0625);
            default -> ((long) ~hash << 32) | Integer.toUnsignedLong(hash);
        };
    }

    /** Starts a non-blocking read, and waits for its event. */
    public void read(Queue queue, Event event) {
        queue.read(buffer, 0, destination, false, event);
        event.await();
    }

    public void poisonByte(int at) {
        destination.bytes().put(at, (byte) ~expected.get(at));
    }

    public void verifyByte(int at) {
        if (destination.bytes().get(at) != expected.get(at)) {
            verify();
        }
    }

    /** Checks every element. */
    public void verify() {
        int wrongByte = expected.mismatch(destination.bytes());
        if (wrongByte >= 0) {
            int index = wrongByte / lanes.getFirst().bytes();
            ScalarType type = lanes.get(index % lanes.size());
            throw new WrongDataException(name + " element " + index / lanes.size() + ", lane " + index % lanes.size()
                    + ": expected " + type.show(type.get(expected, index)) + ", found "
                    + type.show(type.get(destination.bytes(), index)));
        }
    }

    @Override
    public void close() {
        resources.close();
    }
}
