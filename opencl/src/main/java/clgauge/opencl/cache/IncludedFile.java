package clgauge.opencl.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import clgauge.common.Digest;
import clgauge.common.InputFile;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Holds a header as it was just read. The programs of one application share theirs, so each is parsed only once. */
final class IncludedFile {
    private static final Map<Path, SoftReference<IncludedFile>> KNOWN = new ConcurrentHashMap<>();

    final String digest;
    final SourceOutline outline;
    private final byte[] bytes;

    private IncludedFile(byte[] bytes) {
        this.bytes = bytes;
        digest = Digest.of(bytes);
        outline = new SourceOutline(new String(bytes, UTF_8).replace("\uFEFF", ""));
    }

    /** It reads the bytes every time, since an edit need not change a file's size or time. */
    static IncludedFile read(Path file) {
        byte[] bytes = InputFile.bytes(file);
        SoftReference<IncludedFile> earlier = KNOWN.get(file);
        IncludedFile known = earlier == null ? null : earlier.get();
        if (known == null || !Arrays.equals(known.bytes, bytes)) {
            known = new IncludedFile(bytes);
            KNOWN.put(file, new SoftReference<>(known));
        }
        return known;
    }
}
