package clgauge.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest {
    @ParameterizedTest
    @CsvSource({
        "-Xmx4g, -Xmx4g",
        "-XX:+UseG1GC, -XX:+UseG1GC",
        "-XX:MaxRAMPercentage=90, -XX:MaxRAMPercentage=90",
        "-Xint, -Xint",
        "-Dfile.encoding=UTF-8, -Dfile.encoding=UTF-8",
        "-Dhttps.proxyPassword=a b, -Dhttps.proxyPassword=HIDDEN",
        "-XX:OnError=curl -u me:pw, -XX:OnError=HIDDEN",
        "-javaagent:apm.jar=key=1, -javaagent:HIDDEN",
        "stray, HIDDEN"
    })
    void keepsOnlyWhatSteersTheJvm(String option, String recorded) {
        assertThat(Redaction.jvmOption(option)).isEqualTo(recorded);
    }

    @Property(seed = "13", tries = 300)
    void noSecretSurvivesInACommandOrInItsText(
            @ForAll @Chars({'a', ' ', '\'', '"', '=', ':', '$', '\\', '-'}) @StringLength(max = 6) String middle,
            @ForAll boolean joined) {
        String options = "-Xmx1g -Dpw=SEC" + middle + "RET";
        List<String> command = joined
                ? List.of("A.b", "-jvmArgsAppend=" + options, "-f", "2")
                : List.of("A.b", "-jvmArgs", options, "-f", "2");

        assertThat(List.of(Text.command(Redaction.command(command)), Redaction.message(Text.command(command))))
                .allSatisfy(text -> assertThat(text)
                        .contains("-Xmx1g -Dpw=HIDDEN")
                        .endsWith(" -f 2")
                        .doesNotContain("SEC"));
    }

    @Test
    void aJvmsGreetingAndAUrlsLoginGo() {
        assertThat(Redaction.message("Picked up JAVA_TOOL_OPTIONS: -Dpw=x\nsee https://me:pw@host/a@b"))
                .isEqualTo("see https://HIDDEN@host/a@b");
    }
}
