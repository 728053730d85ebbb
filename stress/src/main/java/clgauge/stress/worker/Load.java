package clgauge.stress.worker;

import clgauge.stress.records.Activity;

/** Work other than the memory test that a burn-in runs and verifies. */
interface Load {
    Activity.Kind kind();

    /** {@code work} is in operations or bytes, and {@code seconds} leaves out the checking. */
    record Batch(double work, double seconds) {}

    /** Does and checks at most some tens of milliseconds of work. */
    Batch batch();
}
