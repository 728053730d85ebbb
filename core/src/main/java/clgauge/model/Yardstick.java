package clgauge.model;

/** Names a fixed piece of work that uses no driver, and so shows how fast the host itself is running. */
public enum Yardstick {
    /** Decoding compressed text follows the processor's clock, and slows when a neighbour shares the core. */
    PROCESSOR,
    /** A copy larger than a core's caches slows when neighbours use the memory. */
    MEMORY,
    /** Waking a sleeping thread is most of a small command's time on a CPU driver. */
    WAKING
}
