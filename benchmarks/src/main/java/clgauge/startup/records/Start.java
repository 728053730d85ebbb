package clgauge.startup.records;

/** Lists the ways in which an application can start. Each that needs a full driver cache follows the one that fills it. */
public enum Start {
    FIRST("First ever start"),
    CACHED("With the driver's cache"),
    THREADS("First start, on threads"),
    BINARIES_FIRST("From binaries, driver's cache empty"),
    BINARIES("From binaries");

    private final String label;

    Start(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public boolean loadsBinaries() {
        return this == BINARIES_FIRST || this == BINARIES;
    }

    public boolean hasEmptyDriverCache() {
        return this != CACHED && this != BINARIES;
    }
}
