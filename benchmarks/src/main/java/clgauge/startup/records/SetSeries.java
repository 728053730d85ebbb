package clgauge.startup.records;

import clgauge.common.Text;
import clgauge.model.DecidedBy;
import clgauge.model.Declaration;
import clgauge.model.Family;
import clgauge.model.Figure;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.model.Roof;
import clgauge.model.Run;
import clgauge.model.Series;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Names a set's series. A program's time is that of the first ever start, and its times in the other starts are its metrics. */
public record SetSeries(String set) {
    public static final String THREADS = "threads";

    /** This metric of a total counts the programs whose time was estimated, for want of time to measure them. */
    public static final String ESTIMATED = "estimated_programs";

    /** This metric of a program is the time that getting and saving its binary took. */
    public static final String SAVE = "save";

    public static final String KERNELS = "kernels";

    /** This metric of a program is 1 if a test of it was launched, and otherwise 0. */
    public static final String LAUNCHED = "launched";

    /** This setting says which files were no programs. */
    public static final String LEFT_OUT = "left out";

    private static final String TOTAL = "AppStart.total";
    private static final String PROGRAM = "AppStart.program";
    private static final String SET = "set";
    private static final String START = "start";
    private static final String KERNEL = "kernel";
    private static final String SINGLE_SHOT = "ss";

    public static SetSeries of(Run run) {
        return new SetSeries(run.settings().getOrDefault(Run.MODE_SETTING, ""));
    }

    public Series total(Start start) {
        return new Series(TOTAL, Map.of(SET, set, START, Text.word(start)), SINGLE_SHOT, 1);
    }

    public Series program(String name) {
        return new Series(PROGRAM, Map.of(SET, set, KERNEL, name), SINGLE_SHOT, 1);
    }

    public static Optional<String> programOf(Series series) {
        return Optional.ofNullable(series.params().get(KERNEL));
    }

    /** A total stands for the whole set, so an edit to any program starts its history afresh. */
    public static List<Declaration> declarations() {
        List<Declaration.ScorecardPlace> rows = Stream.of(Start.values())
                .map(start -> new Declaration.ScorecardPlace(
                        start.label(),
                        List.of(Start.values()).indexOf(start),
                        DecidedBy.HOST,
                        Figure.TIME,
                        Map.of(START, Text.word(start)),
                        Map.of(),
                        false,
                        Roof.NONE))
                .toList();
        return List.of(
                new Declaration(
                        TOTAL, Family.STARTUP, MainMetric.TIME, Map.of(Role.PROGRAM, SET), List.of(), rows, List.of()),
                new Declaration(
                        PROGRAM,
                        Family.STARTUP,
                        MainMetric.TIME,
                        Map.of(Role.PROGRAM, KERNEL),
                        List.of(),
                        List.of(),
                        List.of()));
    }
}
