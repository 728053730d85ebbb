package clgauge.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jocl.Pointer;
import org.jspecify.annotations.Nullable;

/** Binds one of the {@code clGet...Info} calls to its object. */
record Query(String call, Getter getter) {
    interface Getter {
        int get(int parameter, long size, @Nullable Pointer value, long @Nullable [] sizeReturned);
    }

    ByteBuffer bytes(int parameter, String parameterName) {
        long[] size = new long[1];
        String described = call + "(" + parameterName + ")";
        OpenClException.check(OpenClException.codeOf(() -> getter.get(parameter, 0, null, size)), described);
        byte[] value = new byte[Math.toIntExact(size[0])];
        if (value.length > 0) {
            OpenClException.check(
                    OpenClException.codeOf(() -> getter.get(parameter, value.length, Pointer.to(value), null)),
                    described);
        }
        return ByteBuffer.wrap(value).order(ByteOrder.nativeOrder());
    }

    /** Returns nothing if the driver refuses, as it may when a query belongs to an extension or a later version. */
    Optional<ByteBuffer> optional(int parameter) {
        try {
            return Optional.of(bytes(parameter, "")).filter(ByteBuffer::hasRemaining);
        } catch (OpenClException unsupported) {
            return Optional.empty();
        }
    }

    String text(int parameter, String parameterName) {
        return new String(bytes(parameter, parameterName).array(), UTF_8)
                .replace('\0', ' ')
                .strip();
    }

    List<String> words(int parameter, String parameterName) {
        return Pattern.compile("\\s+")
                .splitAsStream(text(parameter, parameterName))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    long number(int parameter, String parameterName) {
        ByteBuffer value = bytes(parameter, parameterName);
        return value.remaining() >= Long.BYTES ? value.getLong() : Integer.toUnsignedLong(value.getInt());
    }
}
