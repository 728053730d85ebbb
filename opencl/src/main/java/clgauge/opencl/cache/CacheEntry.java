package clgauge.opencl.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import clgauge.common.Digest;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * Holds one stored binary.
 *
 * @param slot says what it is a binary of: the program's name, the options, and the device with its driver
 * @param fingerprint lists the inputs that it was built from
 */
@SuppressWarnings("ArrayRecordComponent")
public record CacheEntry(Slot slot, String fingerprint, byte[] binary) {
    public record Slot(String program, String options, String device) {

        /** The names of all of one program's files begin with this. */
        String filePrefix() {
            return Digest.of(program).substring(0, PREFIX_LENGTH);
        }

        String fileName() {
            return filePrefix()
                    + Digest.of(String.join("\0", program, options, device)).substring(PREFIX_LENGTH)
                    + ENDING;
        }
    }

    static final String ENDING = ".clbin";

    private static final int PREFIX_LENGTH = 16;
    private static final long MAGIC = 0x636C676175676501L;

    /** Writes the magic number, each field after its length, then a CRC-32C of all that. */
    byte[] encode() {
        List<byte[]> fields = Stream.concat(
                        Stream.of(slot.program(), slot.options(), slot.device(), fingerprint)
                                .map(text -> text.getBytes(UTF_8)),
                        Stream.of(binary))
                .toList();
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES
                + fields.stream()
                        .mapToInt(field -> Integer.BYTES + field.length)
                        .sum()
                + Integer.BYTES);
        bytes.putLong(MAGIC);
        fields.forEach(field -> bytes.putInt(field.length).put(field));
        return bytes.putInt(checksum(bytes.array())).array();
    }

    /** Returns nothing if a single bit is wrong or missing. */
    static Optional<CacheEntry> decode(byte[] stored) {
        ByteBuffer bytes = ByteBuffer.wrap(stored);
        if (stored.length < Long.BYTES + Integer.BYTES
                || bytes.getLong() != MAGIC
                || bytes.getInt(stored.length - Integer.BYTES) != checksum(stored)) {
            return Optional.empty();
        }
        byte[][] fields = new byte[5][];
        for (int i = 0; i < fields.length; i++) {
            int length = bytes.remaining() < Integer.BYTES ? -1 : bytes.getInt();
            if (length < 0 || length > bytes.remaining()) {
                return Optional.empty();
            }
            fields[i] = new byte[length];
            bytes.get(fields[i]);
        }
        IntFunction<String> text = i -> new String(fields[i], UTF_8);
        return bytes.remaining() == Integer.BYTES
                ? Optional.of(
                        new CacheEntry(new Slot(text.apply(0), text.apply(1), text.apply(2)), text.apply(3), fields[4]))
                : Optional.empty();
    }

    private static int checksum(byte[] stored) {
        CRC32C crc = new CRC32C();
        crc.update(stored, 0, stored.length - Integer.BYTES);
        return (int) crc.getValue();
    }
}
