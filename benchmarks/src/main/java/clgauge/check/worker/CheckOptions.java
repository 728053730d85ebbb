package clgauge.check.worker;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Says how programs' tests are run and judged.
 *
 * @param likePiglit makes an expected NaN or infinity accept any number, as it does in piglit's tester
 */
public record CheckOptions(boolean viaBinary, boolean likePiglit) implements Serializable {
    public List<String> arguments() {
        return Stream.of(viaBinary ? "--via-binary" : "", likePiglit ? "--like-piglit" : "")
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
