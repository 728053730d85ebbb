package clgauge.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Base64;

/** Encodes the objects that travel between our own processes, over pipes and in a folder. */
public final class Serialization {
    /** Sets a message apart from whatever a driver prints on the same stream. */
    static final String MARK = "@clgauge-message ";

    private Serialization() {}

    static byte[] line(Serializable message) {
        return ("\n" + MARK + Base64.getEncoder().encodeToString(bytes(message)) + "\n").getBytes(UTF_8);
    }

    static Object fromLine(String line) {
        return object(Base64.getDecoder().decode(line.substring(MARK.length())));
    }

    public static byte[] bytes(Serializable value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static Object object(byte[] bytes) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("unreadable message from another process", e);
        }
    }
}
