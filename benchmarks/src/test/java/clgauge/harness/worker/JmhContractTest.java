package clgauge.harness.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import clgauge.common.ExitStatus;
import clgauge.common.UserError;
import clgauge.process.JobFailure;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Pins what {@link JmhFailure} takes from JMH, so that an upgrade which rewords it fails here. */
class JmhContractTest {
    private static Throwable failureOf(int forks, String... jvmOptions) {
        System.setProperty("jmh.ignoreLock", "true");
        Options options = new OptionsBuilder()
                .include(IdleBenchmark.class.getName())
                .forks(forks)
                .jvmArgs(jvmOptions)
                .shouldFailOnError(true)
                .build();
        RunnerException thrown = catchThrowableOfType(
                RunnerException.class, () -> new Runner(options, RunTrial.silentFormat()).runSingle());
        return catchThrowable(() -> JmhFailure.skipOrFailure(thrown));
    }

    @Test
    void aForkThatDiesIsACrashWithItsStatus() {
        assertThat((JobFailure) failureOf(1, "-XX:NoSuchOption"))
                .returns(JobFailure.Kind.CRASHED, JobFailure::kind)
                .hasMessage("the process died with status 1");
    }

    @Test
    void aForkThatEndsWithoutAResultIsACrash() {
        assertThat((JobFailure) failureOf(1, "-version"))
                .returns(JobFailure.Kind.CRASHED, JobFailure::kind)
                .hasMessageContaining("ended before it had a result");
    }

    @Test
    void aForkThatIsToldToExitStillSaysSoInTheWordsThatWeLookFor() throws IOException {
        try (InputStream forkedMain = Runner.class.getResourceAsStream("ForkedMain.class")) {
            assertThat(new String(forkedMain.readAllBytes(), UTF_8)).contains(JmhFailure.FORK_EXITED);
        }
    }

    @Test
    void whatABenchmarkThrowsIsFoundInsideJmhsWrappers() {
        // No trial has been sent, so the benchmark's own code throws.
        assertThat((UserError) failureOf(0))
                .returns(ExitStatus.OWN_FAULT, UserError::status)
                .hasMessageContaining("NullPointerException");
    }
}
