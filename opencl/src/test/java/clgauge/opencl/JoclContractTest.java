package clgauge.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.junit.jupiter.api.Test;

/** Pins what we take from JOCL beyond its public calls, so that an upgrade which changes it fails here. */
class JoclContractTest {
    private static HostMemory numbered(int size) {
        HostMemory memory = HostMemory.pageable(size);
        IntStream.range(0, size).forEach(at -> memory.bytes().put(at, (byte) (at + 1)));
        return memory;
    }

    @Test
    void everyNativeEntryPointMovesTheRightBytes() {
        try (Context context = Pocl.open();
                Queue queue = context.queue();
                Buffer buffer = context.buffer(128);
                Event event = new Event();
                Image image = new Image(context, Image.Access.READ_WRITE, ImageFormat.RGBA_UINT32, 2, 3)) {
            HostMemory sent = numbered(64);
            HostMemory received = HostMemory.pageable(32);
            queue.write(buffer, 16, sent, false, null);
            queue.read(buffer, 48, received, false, event);
            event.await();
            assertThat(received.bytes()).isEqualTo(sent.slice(32, 32).bytes());

            queue.write(image, 1, sent, false);
            queue.read(image, 1, received, true);
            assertThat(received.bytes()).isEqualTo(sent.slice(0, 32).bytes());

            queue.unmap(buffer, queue.mapForWriting(buffer, 0, 1).put(0, (byte) 99), null);
            queue.read(buffer, 0, received);
            assertThat(received.bytes().get(0)).isEqualTo((byte) 99);
            assertThatThrownBy(() -> queue.read(buffer, 127, received)).hasMessageContaining("CL_INVALID_VALUE");
        }
    }

    @Test
    void aPointerLearnsItsAddressOnceAndForAll() {
        HostMemory memory = HostMemory.pageable(8192);
        assertThat(Pointer.toBuffer(memory.bytes()).getNativePointer()).isZero();
        assertThat(memory.pointer.getNativePointer() % 4096).isZero();
        assertThat(memory.slice(100, 1).pointer.getNativePointer()).isEqualTo(memory.pointer.getNativePointer() + 100);
    }

    @Test
    void aMissingLoaderIsStillReportedInTheWordsThatWeLookFor() throws IOException {
        try (InputStream initializer = CL.class.getResourceAsStream("LibInitializer.class")) {
            assertThat(Pattern.compile("Could not initialize[ -~]*")
                            .matcher(new String(initializer.readAllBytes(), UTF_8))
                            .results())
                    .anyMatch(words -> Platforms.meansNoLibrary(new UnsatisfiedLinkError(words.group())));
        }
        assertThat(Platforms.meansNoLibrary(new UnsatisfiedLinkError("Error while loading native library")))
                .isFalse();
    }

    @Test
    void joclsLibraryIsWhereWeLookForIt() {
        assertThat(Platforms.joclRunsHere()).isTrue();
    }
}
