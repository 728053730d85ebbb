package clgauge.stress.records;

import clgauge.model.SensorReading;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Holds what one repetition of one test recorded beside its result. */
public record Evidence(
        String test, int repetition, List<ErrorMap> errors, List<Activity> timeline, List<SensorReading> sensors) {
    /** A reading that was taken under the load of a burn-in has this in its {@code during} column. */
    public static final String BURNING = "burn-in";

    public static Evidence growing(String test, int repetition) {
        // The sensors are read on a thread of their own.
        return new Evidence(test, repetition, new ArrayList<>(), new ArrayList<>(), new CopyOnWriteArrayList<>());
    }
}
