package clgauge.opencl.cache;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComputedIncludeTest {
    private static final String HELPERS =
            "#define S(x) #x\n#define X(x) S(x)\n#define P(a, b) a ## b\n#define XP(a, b) P(a, b)\n";

    private static Set<String> names(String expression, String code, String options) {
        List<Macro> all = Stream.concat(Macro.inCode(HELPERS + code), Macro.inOptions(options))
                .toList();
        return ComputedInclude.names(
                expression,
                name -> all.stream().filter(macro -> macro.name().equals(name)).toList());
    }

    @Test
    void everyDefinitionCountsAndSoDoesHavingNone() {
        assertThat(names("H", "#define H \"a.h\"\n#define H <b.h>\n", "")).containsExactly("a.h", "b.h");
        assertThat(names("X(DIR/a.h)", "", "-DDIR=/opt/6.2 -D DIR=lib"))
                .containsExactly("/opt/6.2/a.h", "DIR/a.h", "lib/a.h");
        assertThat(names("H", "", "-D H=\\\"a.h\\\"")).containsExactly("a.h");
        assertThat(names("ALIAS ( a.h )", "#define ALIAS X\n", "")).containsExactly("a.h");
        assertThat(names("X(XP(v, N).h)", "#define N 2\n#define v2 new\n", "")).contains("new.h", "v2.h", "vN.h");
        assertThat(names("X(P(, a).h)", "", "")).contains("a.h");
        assertThat(names("X(a.h)", "#define a a\n", "")).containsExactly("a.h");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UNKNOWN", "X(__OPENCL_VERSION__.h)", "X(cl_khr_fp64.h)", "ANY(a.h)", "X(B40)"})
    void whatCannotBeKnownGivesNoName(String expression) {
        String doubling = IntStream.rangeClosed(1, 40)
                .mapToObj(n -> "#define B" + n + " B" + (n - 1) + " B" + (n - 1) + "\n")
                .collect(joining());
        assertThat(names(expression, doubling + "#define ANY(...) X(__VA_ARGS__)\n", ""))
                .isEmpty();
    }

    @Property(seed = "1", tries = 200)
    void aPathThatIsHiddenPieceByPieceIsFound(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder code = new StringBuilder();
        List<String> pieces = new ArrayList<>();
        List<String> hidden = new ArrayList<>();
        for (int index = random.nextInt(3); index >= 0; index--) {
            String piece = "d" + random.nextInt(100);
            pieces.add(piece);
            for (int layer = random.nextInt(3); layer > 0; layer--) {
                String name = "M" + index + "_" + layer;
                code.append("#define " + name + (layer % 2 == 0 ? "(x) x\n" : " " + piece + "\n"));
                piece = layer % 2 == 0 ? name + "(" + piece + ")" : name;
            }
            hidden.add(piece);
        }
        assertThat(names("X(" + String.join("/", hidden) + ".h)", code.toString(), ""))
                .contains(String.join("/", pieces) + ".h");
    }

    @Property(seed = "1", tries = 500)
    void noTextMakesItThrow(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> words = List.of("(", ")", ",", "#", "##", " ", "\"", "<", "X", "P", "A", "F", "x", "1");
        Supplier<String> text = () -> random.ints(random.nextInt(12), 0, words.size())
                .mapToObj(words::get)
                .collect(joining(" "));
        assertThat(names(text.get(), "#define A " + text.get() + "\n#define F(x) " + text.get() + "\n", ""))
                .doesNotContain("");
    }
}
