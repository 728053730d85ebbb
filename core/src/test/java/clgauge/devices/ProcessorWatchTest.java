package clgauge.devices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.common.AtomicFile;
import clgauge.model.Contention;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessorWatchTest {
    /** One second on two processors, of which the process itself used one. */
    @ParameterizedTest
    @CsvSource({
        "0.0, 0.0, 0.0, false",
        "0.0, 0.6, 0.0, false",
        "0.5, 0.01, 0.0, false",
        "0.05, 0.2, 0.0, false",
        "0.5, 0.2, 0.0, true",
        "0.3, 0.0, 0.3, true",
        "1.5, 0.0, 0.0, true"
    })
    void onlyOtherWorkDisturbs(double others, double waited, double stolen, boolean disturbing) {
        ProcessorWatch.Accounts start = new ProcessorWatch.Accounts(0, 2, 0, 0, 0, 0);
        double own = Math.min(1, 2 - others);
        ProcessorWatch.Accounts end = new ProcessorWatch.Accounts(1, 2, 2 - own - others, stolen, own, waited);
        ProcessorWatch watch =
                new ProcessorWatch(List.of(start, start, end, end).iterator()::next);
        watch.beginTimedRegion();
        watch.endTimedRegion();

        assertThat(watch.contention().disturbing()).isEqualTo(disturbing);
    }

    @Test
    void readsTheAllowedProcessorsAndEveryThread(@TempDir Path proc) {
        AtomicFile.write(
                proc.resolve("stat"),
                "cpu  9 9 9 9 9 9 9 9 0 0\ncpu0 1 1 1 700 0 1 1 9 0 0\ncpu1 1 1 1 100 20 1 1 3 0 0\ncpu32 1 1 1 200 0 1 1 4 0 0\nintr 5\n");
        AtomicFile.write(proc.resolve("self/status"), "Cpus_allowed:\t1,00000002\nCpus_allowed_list:\t1,32\n");
        AtomicFile.write(proc.resolve("self/stat"), "7 (a b) c) S 1 7 7 0 -1 0 0 0 0 0 10 20 30 40 20 0");
        AtomicFile.write(proc.resolve("self/task/7/schedstat"), "5 250000000 1");
        AtomicFile.write(proc.resolve("self/task/8/schedstat"), "5 500000000 1");

        ProcessorWatch.Accounts accounts = ProcessorWatch.read(proc);

        assertThat(new double[] {
                    accounts.processors(), accounts.idle(), accounts.stolen(), accounts.own(), accounts.waited()
                })
                .containsExactly(new double[] {2, 3.2, 0.07, 1, 0.75}, within(1e-9));
    }

    @Test
    void aSystemWithoutAccountsShowsNothing(@TempDir Path proc) {
        ProcessorWatch watch = new ProcessorWatch(() -> ProcessorWatch.read(proc));
        watch.beginTimedRegion();
        watch.endTimedRegion();

        assertThat(watch.contention()).isEqualTo(Contention.NONE);
    }
}
