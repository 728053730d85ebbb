package clgauge.opencl.cache;

import clgauge.common.AtomicFile;
import clgauge.common.InputFile;
import clgauge.common.Sizes;
import clgauge.common.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Keeps a cache within its size by removing the entries that were used longest ago. The folder holds the limit, so that all its users obey one. */
final class SizeLimit {
    /** An empty file with this ending takes an entry's place, so that the next miss can say why. */
    static final String EVICTED = ".evicted";

    private static final long USUAL = 2 * Sizes.GIB;
    private static final String FILE = "clgauge-size-limit";

    /** Making a little more room than is needed spares most writes a look at every file. */
    private static final double FILLED_AFTER_EVICTION = 0.9;

    private record Usage(Path file, long bytes, long lastUsed) {}

    private final Path folder;
    private final Supplier<List<Path>> ownFiles;

    /** This counts what the folder held at the last look, and what this process has added since. It is negative before the first. */
    private long filled = -1;

    SizeLimit(Path folder, Supplier<List<Path>> ownFiles) {
        this.folder = folder;
        this.ownFiles = ownFiles;
    }

    long bytes() {
        Path file = AtomicFile.newest(folder.resolve(FILE));
        try {
            return Files.exists(file) ? Sizes.parse(InputFile.text(file)) : USUAL;
        } catch (UserError e) {
            throw new CacheException("reading " + file, new IOException(e.getMessage(), e));
        }
    }

    synchronized void set(long bytes) throws IOException {
        AtomicFile.write(folder.resolve(FILE), Sizes.exact(bytes) + "\n");
        evictBeyond(bytes);
    }

    /** Call this after writing an entry of this size. */
    synchronized void added(long bytes) throws IOException {
        long limit = bytes();
        if (filled < 0 || filled + bytes > limit) {
            evictBeyond(limit);
        } else {
            filled += bytes;
        }
    }

    static void mark(Path entry) throws IOException {
        markerOf(entry).toFile().createNewFile();
    }

    static Path markerOf(Path entry) {
        return entry.resolveSibling(entry.getFileName() + EVICTED);
    }

    /** Another process may be removing the same files, so one that has gone is no error. */
    private void evictBeyond(long limit) throws IOException {
        List<Usage> oldestFirst = ownFiles.get().stream()
                .map(file ->
                        new Usage(file, file.toFile().length(), file.toFile().lastModified()))
                .sorted(Comparator.comparingLong(Usage::lastUsed))
                .toList();
        filled = oldestFirst.stream().mapToLong(Usage::bytes).sum();
        long wanted = filled <= limit ? limit : (long) (FILLED_AFTER_EVICTION * (double) limit);
        for (int index = 0;
                index < oldestFirst.size() && filled > (index + 1 == oldestFirst.size() ? limit : wanted);
                index++) {
            Usage usage = oldestFirst.get(index);
            if (usage.file().toFile().delete() && usage.file().toString().endsWith(CacheEntry.ENDING)) {
                mark(usage.file());
            }
            filled -= usage.bytes();
        }
    }
}
