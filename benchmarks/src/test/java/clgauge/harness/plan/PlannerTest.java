package clgauge.harness.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clgauge.harness.declare.Suite;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlannerTest {
    private static List<String> plan(Suite suite, String... words) {
        return new Planner(new JmhArguments(List.of(words)), List.of())
                .plan(suite).stream().map(planned -> planned.series().label()).toList();
    }

    @Test
    void eachSuiteHoldsTheOneBefore() {
        assertThat(plan(Suite.STANDARD)).containsAll(plan(Suite.QUICK)).doesNotHaveDuplicates();
        assertThat(plan(Suite.FULL)).containsAll(plan(Suite.STANDARD));
    }

    @Test
    void meaninglessCombinationsAreNeverPlanned() {
        assertThat(plan(Suite.FULL, "TypedRead")).hasSize(10 * 5 + 1).contains("TypedRead.read type=struct width=1");
        assertThat(plan(Suite.FULL, "BufferRead", "-p", "host=heap", "-p", "size=1k"))
                .containsExactly("BufferRead.blocking host=heap size=1KiB", "BufferRead.mapped size=1KiB");
        assertThatThrownBy(() -> plan(Suite.FULL, "TypedRead", "-p", "type=struct", "-p", "width=4"))
                .hasMessageContaining("no case");
    }

    @Test
    void aRegexReachesBeyondTheSuite() {
        assertThat(plan(Suite.QUICK)).noneMatch(name -> name.contains("extract"));
        assertThat(plan(Suite.QUICK, "extract")).isNotEmpty().allMatch(name -> name.startsWith("BinaryLoad.extract"));
    }

    @Test
    void theUsersOptionsBeatTheSuite() {
        assertThat(plan(
                        Suite.QUICK,
                        "BufferRead",
                        "-e",
                        "mapped|nonB",
                        "-p",
                        "size=3MiB",
                        "-phost=HEAP",
                        "-bm",
                        "ss,thrpt",
                        "-t",
                        "2"))
                .containsExactly(
                        "BufferRead.blocking host=heap size=3MiB thrpt threads=2",
                        "BufferRead.blocking host=heap size=3MiB ss threads=2");
    }
}
