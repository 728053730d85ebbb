package clgauge.opencl.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clgauge.common.AtomicFile;
import clgauge.opencl.Buffer;
import clgauge.opencl.Context;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Kernel;
import clgauge.opencl.Pocl;
import clgauge.opencl.Queue;
import clgauge.opencl.WorkSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import org.jocl.CL;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramCacheTest {
    private static final Context POCL = Pocl.open();

    @TempDir
    Path root;

    private Path main;
    private Path inner;
    private CacheFolder folder;

    @BeforeEach
    void writeProgram() {
        main = root.resolve("my kernels, v2/main.cl");
        inner = root.resolve("my kernels, v2/lib/inner.h");
        AtomicFile.write(
                main, "\uFEFF#include \"lib/outer.h\"\r\nkernel void k(global int* out) { *out = VALUE; }\r\n");
        AtomicFile.write(
                inner.resolveSibling("outer.h"),
                "#pragma once\n# /* nested */ include \\\n \"inner.h\"\n#include \"../lib/outer.h\"\n");
        AtomicFile.write(inner, "#define VALUE 1\n");
        folder = CacheFolder.open(root.resolve("cache"), warning -> {
            throw new AssertionError(warning);
        });
    }

    /** Builds, runs and saves; returns the kernel's value and the cache's reason. */
    private String use(String options) {
        try (CachedProgram built = new ProgramCache(folder).build(POCL, ProgramSource.read(main, options));
                Queue queue = POCL.queue();
                Buffer out = POCL.buffer(4);
                Kernel kernel = built.program().kernel("k")) {
            HostMemory value = HostMemory.pageable(4);
            queue.launch(kernel.with(out), WorkSize.of(1));
            queue.read(out, 0, value);
            built.save();
            return value.bytes().getInt(0) + (built.isHit() ? " hit" : " miss: " + built.reason());
        }
    }

    private CacheFolder.Stored only() {
        return folder.list()
                .reduce((one, other) -> {
                    throw new AssertionError("several entries");
                })
                .orElseThrow();
    }

    @Test
    void anEditedNestedHeaderOrOtherOptionsMiss() {
        assertThat(use("")).startsWith("1 miss: no entry");
        assertThat(use("")).isEqualTo("1 hit");
        AtomicFile.write(inner, "#define VALUE 2\n");
        assertThat(use("")).startsWith("2 miss: the include " + inner + " has changed");
        assertThat(use("")).isEqualTo("2 hit");
        assertThat(only().entry()).isNotNull();
        assertThat(use("-D OTHER")).startsWith("2 miss: no entry with these options, but one with");
    }

    @Test
    void anEntryCutAtAnyLengthOrWithAnyByteChangedIsDamaged() throws IOException {
        use("");
        byte[] whole = Files.readAllBytes(only().file());
        for (int at = 0; at < whole.length; at++) {
            assertThat(CacheEntry.decode(Arrays.copyOf(whole, at))).isEmpty();
            whole[at] ^= (byte) (1 << (at % 8));
            assertThat(CacheEntry.decode(whole)).isEmpty();
            whole[at] ^= (byte) (1 << (at % 8));
        }
        byte[] flipped = whole.clone();
        flipped[whole.length / 2] ^= 1;
        for (byte[] damaged : List.of(new byte[0], Arrays.copyOf(whole, whole.length / 2), flipped)) {
            Files.write(only().file(), damaged);
            assertThat(use("")).isEqualTo("1 miss: the entry is damaged");
            assertThat(use("")).isEqualTo("1 hit");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBinaryThatTheDriverRefusesFallsBackToSource(boolean joclThrows) throws IOException {
        use("");
        CacheEntry entry = only().entry();
        folder.write(new CacheEntry(entry.slot(), entry.fingerprint(), "this is no binary at all".getBytes(UTF_8)));
        CL.setExceptionsEnabled(joclThrows);
        try {
            assertThat(use(""))
                    .startsWith("1 miss: loading binary: clCreateProgramWithBinary")
                    .endsWith("CL_INVALID_BINARY");
            assertThat(use("")).isEqualTo("1 hit");
            assertThatThrownBy(() -> use("-D out=+"))
                    .hasMessageStartingWith("building source: clBuildProgram")
                    .hasMessageContaining("error");
            assertThat(only().entry()).as("a failed build is not stored").isNotNull();
        } finally {
            CL.setExceptionsEnabled(false);
        }
    }

    @Test
    void anIncludeThatAMacroNamesIsFollowedOutOfEveryFolder() {
        Path far = root.resolve("elsewhere/value.h");
        AtomicFile.write(far, "#define VALUE 1\n");
        AtomicFile.write(inner, "#define TEXT(x) #x\n#define EXPANDED(x) TEXT(x)\n#include EXPANDED(PLACE/value.h)\n");
        String options = "-D PLACE=../../elsewhere";
        assertThat(List.of(use(options), use(options))).containsExactly("1 miss: no entry for this program", "1 hit");
        AtomicFile.write(far.resolveSibling("unrelated.h"), "#define VALUE 3\n");
        assertThat(use(options)).isEqualTo("1 hit");
        AtomicFile.write(far, "#define VALUE 2\n");
        assertThat(List.of(use(options), use(options)))
                .containsExactly("2 miss: the include " + far + " has changed", "2 hit");
    }

    @ParameterizedTest
    @CsvSource({"__ENDIAN_LITTLE__, v1.h", "CHAR_BIT, v8.h"})
    void anIncludeThatTheDriverHelpsToNameIsNeverCached(String macro, String file) {
        AtomicFile.write(inner.resolveSibling(file), "#define VALUE 1\n");
        AtomicFile.write(
                inner,
                "#define TEXT(x) #x\n#define NAME(x) TEXT(v ## x.h)\n#define EXPANDED(x) NAME(x)\n#include EXPANDED("
                        + macro + ")\n");
        assertThat(List.of(use(""), use(""))).allMatch(answer -> answer.startsWith("1 miss: it cannot be cached"));
    }

    @Test
    void theEntryThatWasUsedLongestAgoMakesRoomAndSaysSo() throws IOException {
        use("-D A");
        long each = Files.size(only().file());
        use("-D B");
        folder.limitTo(5 * each / 2);
        assertThat(use("-D A")).isEqualTo("1 hit");
        folder = CacheFolder.open(folder.path(), _ -> {});
        use("-D C");
        assertThat(List.of(use("-D A"), use("-D C"))).containsOnly("1 hit");
        assertThat(use("-D B")).contains("did not fit the cache's limit");
        assertThat(folder.list()
                        .mapToLong(stored -> stored.file().toFile().length())
                        .sum())
                .isLessThanOrEqualTo(folder.limit());

        folder.limitTo(each / 2);
        assertThat(List.of(use("-D D"), use("-D D")).get(1)).contains("did not fit");
        assertThat(folder.list()).isEmpty();
    }

    @Test
    void whatOthersCouldHaveWrittenIsNeverLoaded() throws IOException {
        use("");
        Files.setPosixFilePermissions(only().file(), PosixFilePermissions.fromString("rw-rw-rw-"));
        assertThat(use("")).isEqualTo("1 miss: another user could have written the entry");
        assertThat(use("")).isEqualTo("1 hit");
    }

    @Test
    void clearRemovesOnlyItsOwnFiles() throws IOException {
        use("");
        Files.copy(only().file(), Path.of(only().file() + ".123.part"));
        Path other = Files.writeString(folder.path().resolve("notes.clbin"), "mine");

        assertThat(folder.clear()).isEqualTo(2);
        assertThat(folder.path().toFile().list())
                .containsExactly(other.getFileName().toString());
    }

    @Test
    void aCommentSignInsideAStringHidesNoInclude() {
        AtomicFile.write(
                inner.resolveSibling("outer.h"), "constant char s[] = \"\\\"/*\";\n#include \"inner.h\" // */\n");
        use("");
        AtomicFile.write(inner, "#define VALUE 2\n");
        assertThat(use("")).startsWith("2 miss");
    }
}
