package clgauge.stress.settings;

import clgauge.common.Durations;
import clgauge.common.Text;
import clgauge.model.Run;
import clgauge.model.Series;
import clgauge.stress.records.StressRecords;
import clgauge.stress.records.StressResult;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the user asked of a stress run. {@code burnIn} is zero if there is to be none. */
public record StressSettings(
        List<StressTest> tests,
        Mode mode,
        int repetitions,
        double targetPercent,
        double requiredPercent,
        boolean fills,
        boolean executes,
        Fill fill,
        Duration burnIn,
        long seed,
        boolean stopOnError)
        implements Serializable {
    public enum Mode {
        /** One object, as large as possible. */
        SINGLE,
        /** As many as reach the target. */
        MULTIPLE
    }

    public enum Fill {
        DEVICE,
        HOST
    }

    public Series series(StressTest test) {
        return StressResult.series(Text.word(test), Text.word(mode), Text.significant(targetPercent, 9) + "%");
    }

    /** For {@code run.json}. */
    public Map<String, String> describe() {
        return new TreeMap<>(Map.of(
                Run.MODE_SETTING,
                Text.word(mode),
                StressRecords.TARGET_SETTING,
                Text.significant(targetPercent, 9) + "%",
                "fill",
                Text.word(fill),
                "seed",
                Long.toString(seed())));
    }

    /** The arguments that run one test again in the same way. */
    public List<String> repeating(StressTest test) {
        List<String> words = new ArrayList<>(List.of("stress", Text.word(mode), Text.word(test), "--seed=" + seed()));
        Map<String, Boolean> optional = new LinkedHashMap<>();
        optional.put(Text.significant(targetPercent, 9) + "%", targetPercent < 100);
        optional.put("--require=" + Text.significant(requiredPercent, 9) + "%", requiredPercent > 0);
        optional.put("--fill=host", fill == Fill.HOST);
        optional.put("--duration=" + Durations.text(burnIn), !burnIn.isZero());
        optional.put("--stop-on-error", stopOnError);
        optional.put("do_not_force_fill", !fills);
        optional.put("do_not_execute", !executes);
        optional.keySet().stream().filter(optional::get).forEach(words::add);
        return words;
    }

    /** Returns how far apart a burn-in's rows and readings are: a second, or more so that a long one has about 600. */
    public static Duration recordingInterval(Duration burnIn) {
        return Collections.max(List.of(Duration.ofSeconds(1), burnIn.dividedBy(600)));
    }

    public boolean verifies() {
        return fills && executes;
    }
}
