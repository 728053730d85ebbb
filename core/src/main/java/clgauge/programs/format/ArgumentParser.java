package clgauge.programs.format;

import static java.util.Objects.requireNonNull;

import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.opencl.ImageFormat;
import clgauge.opencl.Sampler;
import clgauge.opencl.ScalarType;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Parses what follows the index in {@code arg_in} and {@code arg_out}. */
final class ArgumentParser {
    /** This lies far above any real test, whose expected values are all written out. */
    static final long MAX_BYTES = 256 * Sizes.MIB;

    private static final Pattern TYPE = Pattern.compile("([a-z]+)(2|3|4|8|16)?(?:\\[(\\d+)])?");

    private enum Contents {
        NULL,
        RANDOM,
        REPEATED,
        LISTED
    }

    private final Words words;
    private final boolean output;
    private final ScalarType type;
    private final int lanes;
    private final @Nullable String length;
    private final Contents contents;
    private final long[] written;

    static Argument parse(Words words, boolean output) {
        if (words.accept("buffer")) {
            return words.end(new ArgumentParser(words, output, true).buffer());
        } else if (words.accept("image")) {
            return words.end(new ArgumentParser(words, output, false).image());
        } else if (output) {
            throw words.error("arg_out must be a buffer or an image");
        } else if (words.accept("sampler")) {
            return words.end(new Argument.Sampling(
                    words.after("normalized_coords").flag(),
                    words.after("addressing_mode").constant(Sampler.Addressing.class),
                    words.after("filter_mode").constant(Sampler.Filter.class)));
        }
        return words.end(new ArgumentParser(words, false, false).value());
    }

    private ArgumentParser(Words words, boolean output, boolean hasLength) {
        this.words = words;
        this.output = output;
        String name = words.take("a type");
        Matcher parts = TYPE.matcher(name);
        if (!parts.matches() || (parts.group(3) != null) != hasLength) {
            throw words.error("expected a type such as " + (hasLength ? "int[4] or float2[8]" : "int or float2")
                    + ", found " + Line.quote(name));
        }
        type = Text.constant(ScalarType.class, parts.group(1))
                .orElseThrow(() -> words.error("unknown type " + Line.quote(name)));
        lanes = parts.group(2) == null ? 1 : Integer.parseInt(parts.group(2));
        length = parts.group(3);
        contents = words.accept("null")
                ? Contents.NULL
                : words.accept("random")
                        ? Contents.RANDOM
                        : words.accept("repeat") ? Contents.REPEATED : Contents.LISTED;
        boolean hasNumbers = contents == Contents.REPEATED || contents == Contents.LISTED;
        if (output && !hasNumbers) {
            throw words.error("arg_out cannot be " + contents);
        }
        written = hasNumbers ? numbers() : new long[0];
    }

    private long[] numbers() {
        LongStream.Builder numbers = LongStream.builder();
        do {
            String word = words.take("a value");
            if (type.isFloating()) {
                numbers.add(type.encode(Literals.floating(word).orElseThrow(() -> notA(word))));
            } else if (type.isUnsigned() && word.startsWith("-")) {
                throw notA(word);
            } else {
                numbers.add(Literals.integer(word).orElseThrow(() -> notA(word)));
            }
        } while (words.hasNext()
                && !words.peek().equalsIgnoreCase("tolerance")
                && !words.peek().equalsIgnoreCase("image_type"));
        return numbers.build().toArray();
    }

    private FormatError notA(String word) {
        return words.error(Line.quote(word) + " is not a value of type " + Text.word(type));
    }

    private Argument value() {
        return switch (contents) {
            case NULL -> new Argument.LocalMemory(type.bytes() * Values.storedLanes(lanes));
            case LISTED -> new Argument.Value(values(1));
            case RANDOM, REPEATED -> throw words.error("only a buffer or an image can be random or repeat");
        };
    }

    private Argument buffer() {
        if (contents == Contents.NULL) {
            return new Argument.NullBuffer();
        }
        return new Argument.Memory(values(Double.parseDouble(requireNonNull(length))), tolerance(), null);
    }

    private Argument image() {
        if (contents == Contents.NULL) {
            throw words.error("an image cannot be NULL");
        }
        words.after("image_type").after("2d");
        int width = (int) words.after("image_width").count("image_width", Integer.MAX_VALUE);
        int height = (int) words.after("image_height").count("image_height", Integer.MAX_VALUE);
        ImageFormat format = new ImageFormat(
                words.after("image_channel_order").constant(ImageFormat.Order.class),
                words.after("image_channel_data_type").constant(ImageFormat.Channel.class));
        Values values = values((double) width * height);
        if (values.byteSize() != (long) width * height * format.pixelBytes()) {
            throw words.error("a pixel of " + format + " has " + format.pixelBytes() + " bytes, unlike the type given");
        }
        return new Argument.Memory(values, tolerance(), new Argument.Shape(format, width, height));
    }

    private Values values(double elements) {
        if (elements < 1 || elements * Values.storedLanes(lanes) * type.bytes() > MAX_BYTES) {
            throw words.error("an argument must hold from one element to " + Sizes.exact(MAX_BYTES));
        }
        int scalars = lanes * (int) elements;
        if (contents == Contents.LISTED && written.length != scalars) {
            throw words.error("expected " + Text.count(scalars, "value") + ", found " + written.length);
        }
        return new Values(type, lanes, (int) elements, written);
    }

    private Tolerance tolerance() {
        if (!words.accept("tolerance")) {
            return Tolerance.EXACT;
        } else if (!output) {
            throw words.error("arg_in cannot have a tolerance");
        }
        String amount = words.take("a tolerance");
        boolean ulps = words.accept("ulp");
        if (ulps && !type.isFloating()) {
            throw words.error("a tolerance in ulp needs a floating-point type");
        }
        Supplier<FormatError> bad =
                () -> words.error(Line.quote(amount) + " is not a tolerance for " + Text.word(type));
        if (amount.startsWith("-")) {
            throw bad.get();
        } else if (type.isFloating() && !ulps) {
            double distance = Literals.floating(amount).orElseThrow(bad);
            return distance == 0 ? Tolerance.EXACT : new Tolerance.Absolute(distance);
        }
        long distance = Literals.integer(amount).orElseThrow(bad);
        return ulps ? new Tolerance.Ulps(distance) : new Tolerance.Whole(distance);
    }
}
