package clgauge.opencl.cache;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.OperatingSystem;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.common.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the cache's files. A binary is executable code, so nothing is read that another user could have written. */
public final class CacheFolder {
    /** Holds the entry under one file name, or else says why there is none to use. */
    public record Stored(Path file, @Nullable CacheEntry entry, String problem) {}

    private static final Pattern OWN_FILE = Pattern.compile("[0-9a-f]{64}\\.clbin(\\.\\d+\\.part|\\.evicted)?");

    /** An entry is read into memory whole, so a larger file is taken to be damaged. */
    private static final long LARGEST_ENTRY = Sizes.GIB;

    /** A miss reads at most this many of the program's other entries to say how they differ. */
    private static final int MOST_RELATIVES = 4;

    private final Path path;
    private final UserPrincipal user;

    /** This is true once the folder is known to be this user's alone, and no binary is loaded otherwise. */
    private final boolean isChecked;

    private final SizeLimit limit;

    private CacheFolder(Path path, UserPrincipal user) {
        this.path = path;
        this.user = user;
        isChecked = false;
        limit = new SizeLimit(path, this::ownFiles);
    }

    /** Opens exactly this folder to list or clear it, whoever can write it, and never a new one or a substitute. */
    public static CacheFolder existing(Path folder) {
        try {
            Path real = folder.toRealPath();
            return new CacheFolder(real, Files.getOwner(real));
        } catch (IOException e) {
            throw new CacheException("opening " + folder, e);
        }
    }

    private CacheFolder(Path wanted) throws IOException {
        if (!Files.isDirectory(wanted)) {
            Files.createDirectories(requireNonNullElse(wanted.toAbsolutePath().getParent(), wanted));
            if (wanted.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectories(
                        wanted, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } else {
                Files.createDirectories(wanted);
            }
        }
        path = wanted.toRealPath();
        isChecked = true;
        limit = new SizeLimit(path, this::ownFiles);
        // This shows that the folder can be written, and who we are even where the user has no name.
        Path probe = Files.createTempFile(path, ".probe", "");
        try {
            user = Files.getOwner(probe);
        } finally {
            Files.delete(probe);
        }
        if (!isPrivate(path)) {
            throw new IOException("other users can write to it");
        }
    }

    /** Returns the platform's place for this user's caches. */
    public static Path usual() {
        Path home = Path.of(System.getProperty("user.home"));
        OperatingSystem system = OperatingSystem.current();
        String chosen = System.getenv(system == OperatingSystem.WINDOWS ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
        if (chosen != null && Path.of(chosen).isAbsolute()) {
            return Path.of(chosen, "clgauge");
        }
        // Java takes the home folder from the user database, which a container's user may not be in.
        home = Path.of(System.getenv().getOrDefault("HOME", home.toString()));
        return home.resolve(system == OperatingSystem.MACOS ? "Library/Caches" : ".cache")
                .resolve("clgauge");
    }

    /** Opens {@code wanted} or, after a word to {@code warnings}, a private temporary folder in its place. */
    public static CacheFolder open(Path wanted, Consumer<String> warnings) {
        try {
            return new CacheFolder(wanted);
        } catch (IOException e) {
            CacheFolder temporary = temporary();
            warnings.accept("cannot keep the program cache in " + wanted + " (" + UserError.reason(e) + "); using "
                    + temporary.path);
            return temporary;
        }
    }

    private static CacheFolder temporary() {
        // A fixed name lets the next start hit, unless someone else has taken it.
        Path fixed = Path.of(
                System.getProperty("java.io.tmpdir"), "clgauge-cache-" + Text.slug(System.getProperty("user.name")));
        try {
            try {
                if (Files.isSymbolicLink(fixed)) {
                    throw new IOException("it is a link");
                }
                return new CacheFolder(fixed);
            } catch (IOException taken) {
                return new CacheFolder(Files.createTempDirectory("clgauge-cache-"));
            }
        } catch (IOException e) {
            throw new CacheException("opening a temporary cache folder", e);
        }
    }

    public Path path() {
        return path;
    }

    private boolean isPrivate(Path file) throws IOException {
        PosixFileAttributeView posix =
                Files.getFileAttributeView(file, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
        return Files.getOwner(file, LinkOption.NOFOLLOW_LINKS).equals(user)
                && (posix == null
                        || Collections.disjoint(
                                posix.readAttributes().permissions(),
                                Set.of(PosixFilePermission.GROUP_WRITE, PosixFilePermission.OTHERS_WRITE)));
    }

    /** Returns the most that the entries may take together. */
    public long limit() {
        return limit.bytes();
    }

    /** Sets the limit for every user of this folder, from now on, and removes the entries that no longer fit. */
    public void limitTo(long bytes) {
        try {
            limit.set(bytes);
        } catch (IOException e) {
            throw new CacheException("making room in " + path, e);
        }
    }

    Stored read(CacheEntry.Slot slot) {
        Path file = path.resolve(slot.fileName());
        if (!isChecked) {
            return new Stored(path, null, "the folder was opened only to be listed or cleared");
        }
        // An entry's time says when it was last used.
        return file.toFile().setLastModified(System.currentTimeMillis())
                        || Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                ? read(file)
                : new Stored(file, null, whyAbsent(slot, file));
    }

    private String whyAbsent(CacheEntry.Slot slot, Path file) {
        if (Files.exists(SizeLimit.markerOf(file))) {
            return "no entry: it did not fit the cache's limit of " + Sizes.rounded(limit());
        }
        String prefix = slot.filePrefix();
        List<CacheEntry.Slot> others = Stream.ofNullable(path.toFile()
                        .listFiles((folder, name) -> name.startsWith(prefix) && name.endsWith(CacheEntry.ENDING)))
                .flatMap(Stream::of)
                .limit(MOST_RELATIVES)
                .flatMap(other -> Stream.ofNullable(read(other.toPath()).entry()))
                .map(CacheEntry::slot)
                .toList();
        return others.stream()
                .filter(other -> other.options().equals(slot.options()))
                .findFirst()
                .map(other -> "no entry for this device and driver, but one for " + other.device())
                .or(() -> others.stream()
                        .findFirst()
                        .map(other -> "no entry with these options, but one with "
                                + (other.options().isEmpty() ? "none" : "'" + other.options() + "'")))
                .orElse("no entry for this program");
    }

    private Stored read(Path file) {
        try {
            if (!isPrivate(file) || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                return new Stored(file, null, "another user could have written the entry");
            }
            return (Files.size(file) > LARGEST_ENTRY
                            ? Optional.<CacheEntry>empty()
                            : CacheEntry.decode(Files.readAllBytes(file)))
                    .map(entry -> new Stored(file, entry, ""))
                    .orElse(new Stored(file, null, "the entry is damaged"));
        } catch (NoSuchFileException e) {
            return new Stored(file, null, "no entry");
        } catch (IOException e) {
            return new Stored(file, null, "the entry cannot be read: " + UserError.reason(e));
        }
    }

    /** Returns false if the entry alone is over the limit. Writers need no lock: each has its own draft, and the last complete one wins. */
    boolean write(CacheEntry entry) throws IOException {
        Path file = path.resolve(entry.slot().fileName());
        byte[] bytes = entry.encode();
        if (bytes.length > Math.min(limit(), LARGEST_ENTRY)) {
            Files.deleteIfExists(file);
            SizeLimit.mark(file);
            return false;
        }
        Path draft = Files.createTempFile(path, entry.slot().fileName() + ".", ".part");
        try {
            Files.write(draft, bytes);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        Files.deleteIfExists(SizeLimit.markerOf(file));
        limit.added(bytes.length);
        return true;
    }

    /** Reads each entry only as the stream reaches it. */
    public Stream<Stored> list() {
        return ownFiles().stream()
                .filter(file -> file.toString().endsWith(CacheEntry.ENDING))
                .map(this::read);
    }

    /** Removes the entries and any drafts that killed writers left, and nothing else. Returns how many. */
    public int clear() {
        List<Path> files = ownFiles();
        for (Path file : files) {
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                throw new CacheException("removing " + file, e);
            }
        }
        return (int) files.stream()
                .filter(file -> !file.toString().endsWith(SizeLimit.EVICTED))
                .count();
    }

    private List<Path> ownFiles() {
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file ->
                            OWN_FILE.matcher(String.valueOf(file.getFileName())).matches() && !Files.isDirectory(file))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new CacheException("listing " + path, e);
        }
    }
}
