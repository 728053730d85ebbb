package clgauge.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.file.Path;

/**
 * Keeps a program's bytes intact on their way to the driver. JOCL takes a string and encodes it in the JVM's default
 * charset, which would change the bytes of a string literal. So each byte that would not survive is written as an octal
 * escape, which means the same to a compiler.
 */
public final class SourceText {
    private SourceText() {}

    /** The file may be in any encoding that extends ASCII. */
    public static String read(Path file) {
        ByteBuffer bytes = ByteBuffer.wrap(InputFile.bytes(file));
        CharBuffer decoded = CharBuffer.allocate(bytes.remaining());
        CharsetDecoder utf8 = UTF_8.newDecoder();
        StringBuilder text = new StringBuilder();
        while (bytes.hasRemaining()) {
            boolean stuck = utf8.decode(bytes, decoded.clear(), true).isError();
            text.append(decoded.flip()).append(stuck ? escape(bytes.get()) : "");
        }
        return InputFile.checked(file, text.toString());
    }

    /** Escapes the non-ASCII bytes, unless the default charset is UTF-8, as it is from Java 18 on. */
    public static String forJocl(String text) {
        if (Charset.defaultCharset().equals(UTF_8)) {
            return text;
        }
        StringBuilder ascii = new StringBuilder();
        for (byte each : text.getBytes(UTF_8)) {
            ascii.append(each < 0 ? escape(each) : String.valueOf((char) each));
        }
        return ascii.toString();
    }

    private static String escape(byte value) {
        return "\\" + Integer.toOctalString(Byte.toUnsignedInt(value));
    }
}
