package clgauge.programs.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clgauge.opencl.Sampler;
import clgauge.opencl.ScalarType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramTestParserTest {
    private static final String SAMPLE = """
            // Prüfung
            /*!
            [config]  # a comment
            name: sample
            clc_version_min: 11
            device_regex: [[:alpha:]]+
            kernel_name: k
            global_size: 2 0 0
            local_size: NULL
            [test]
            name: first
            arg_in: 0 buffer float3[2] repeat 1.5 -inf \\  # continued
                      nan
            arg_in: 1 uint2 0xFFFFFFFF 010
            arg_in: 2 image uchar4 1 2 3 4 image_type 2d image_width 1 image_height 1 \\
                      image_channel_order RGBA image_channel_data_type UNORM_INT8
            arg_in: 3 sampler normalized_coords 1 addressing_mode CLAMP filter_mode LINEAR
            arg_in: 4 buffer int[9] random
            arg_in: 5 buffer int[1] NULL
            arg_out: 6 buffer half[2] 0x1.8p1 1e-1 tolerance 2 ulp
            !*/
            kernel void k() {}
            """;

    private static ProgramTest parse(String text) {
        return ProgramTestParser.parse("t.cl", null, text);
    }

    private static ByteBuffer bytes(Values values) {
        return ByteBuffer.wrap(values.bytes()).order(ByteOrder.nativeOrder());
    }

    @ParameterizedTest
    @ValueSource(strings = {"as it is", "crlf", "tabs", "after a doc comment"})
    void readsEveryKindOfArgument(String form) {
        Subtest test = parse(
                        switch (form) {
                            case "crlf" -> SAMPLE.replace("\n", "\r\n");
                            case "tabs" -> SAMPLE.replace(' ', '\t');
                            case "after a doc comment" -> "/*! @file */\n" + SAMPLE;
                            default -> SAMPLE;
                        })
                .subtests()
                .get(0);

        FloatBuffer padded =
                bytes(((Argument.Memory) test.inputs.get(0)).values()).asFloatBuffer();
        assertThat(IntStream.of(0, 1, 2, 4, 7).mapToObj(padded::get))
                .containsExactly(1.5f, Float.NEGATIVE_INFINITY, Float.NaN, 1.5f, 0f);
        IntBuffer pair = bytes(((Argument.Value) test.inputs.get(1)).values()).asIntBuffer();
        assertThat(List.of(pair.get(0), pair.get(1))).containsExactly(-1, 8);
        assertThat(test.inputs.get(3))
                .isEqualTo(new Argument.Sampling(true, Sampler.Addressing.CLAMP, Sampler.Filter.LINEAR));
        assertThat(test.inputs.get(5)).isEqualTo(new Argument.NullBuffer());
        assertThat(bytes(test.outputs.get(6).values()).getShort(0)).isEqualTo((short) 0x4200);
        assertThat(test.workSize()).hasToString("global [2]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            int[9] random      | int[99999999999999999999] random | 18 | one element to 256MiB
            int[9] random      | int[3] 1 2                       | 18 | expected 3 values, found 2
            int[9] random      | uint[1] -1                       | 18 | '-1' is not a value of type uint
            arg_in: 4          | arg_in: 3                        | 18 | argument 3 is given twice
            name: first        | nmae: first                      | 11 | 'nmae' is not a key of [test]
            2 0 0              | 2 0                              | 8  | the line ends
            uchar4 1 2 3 4     | uchar 1                          | 15 | has 4 bytes
            arg_out: 6         | arg_out: 4                       | 20 | both must be buffers of one size
            !*/                | */                               | 2  | no closing
            [test]             | [tset]                           | 10 | unknown section
            """)
    void anErrorGivesTheFileLineAndCause(String good, String bad, int line, String cause) {
        assertThatThrownBy(() -> parse(SAMPLE.replace(good, bad)))
                .hasMessageStartingWith("t.cl:" + line + ": ")
                .hasMessageContaining(cause);
    }

    @Property(seed = "13", tries = 5000)
    void anyEditGivesAResultOrALocatedError(@ForAll long seed, @ForAll boolean programTest) {
        Random random = new Random(seed);
        List<String> pieces = List.of(
                "[test]\n",
                "[config]\n",
                "[program source]\n",
                "\\\n",
                "#",
                "!*/",
                "/*!",
                "-",
                "0",
                "99999999999",
                "[",
                "NULL",
                " ",
                "\n",
                "repeat",
                "\r",
                "é",
                ":",
                "(");
        StringBuilder text = new StringBuilder(
                programTest ? SAMPLE.replaceFirst("(?s).*/\\*!", "").replace("!*/", "[program source]") : SAMPLE);
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(6), pieces.get(random.nextInt(pieces.size())));
        }
        try {
            assertThat(ProgramTestParser.parse(programTest ? "t.program_test" : "t.cl", null, text.toString())
                            .source())
                    .isNotBlank();
        } catch (FormatError e) {
            assertThat(e).hasMessageMatching("(?s)t\\.\\w+:[1-9]\\d?: .+");
        }
    }

    @Property(seed = "14")
    void numbersRoundTripAsCSpellsThem(@ForAll long bits) {
        assertThat(Stream.of(
                                Long.toString(bits),
                                Long.toUnsignedString(bits),
                                "0x" + Long.toHexString(bits),
                                "0" + Long.toOctalString(bits))
                        .map(Literals::integer))
                .containsOnly(OptionalLong.of(bits));
        double value = Double.longBitsToDouble(bits);
        assertThat(Stream.of(Double.toString(value), Double.toHexString(value)).map(Literals::floating))
                .containsOnly(OptionalDouble.of(value));
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1.0000002, 2, true",
        "1, 1.0000004, 2, false",
        "NaN, NaN, 0, true",
        "NaN, 1, 4, false",
        "Infinity, 3e38, 4, false",
        "1, NaN, 4, false",
        "1, NaN, 16777216, true",
        "0, -0.0, 0, true"
    })
    void ulpsNeverExcuseAWrongSpecialValue(float expected, float found, long ulps, boolean allowed) {
        assertThat(new Tolerance.Ulps(ulps)
                        .allows(ScalarType.FLOAT, ScalarType.FLOAT.encode(expected), ScalarType.FLOAT.encode(found)))
                .isEqualTo(allowed);
    }

    @Test
    void absoluteTolerancesAreDistances() {
        assertThat(new Tolerance.Absolute(0.1)
                        .allows(ScalarType.FLOAT, ScalarType.FLOAT.encode(4.1), ScalarType.FLOAT.encode(4)))
                .isTrue();
        assertThat(new Tolerance.Absolute(0.1)
                        .allows(ScalarType.FLOAT, ScalarType.FLOAT.encode(4.2), ScalarType.FLOAT.encode(4)))
                .isFalse();
        assertThat(new Tolerance.Whole(2).allows(ScalarType.LONG, Long.MAX_VALUE, Long.MIN_VALUE))
                .isFalse();
        assertThat(new Tolerance.Whole(2).allows(ScalarType.ULONG, Long.MAX_VALUE, Long.MIN_VALUE))
                .isTrue();
    }
}
