package clgauge.stress.settings;

/** The six tests, by the names that the Khronos conformance suite gives them. */
public enum StressTest {
    BUFFER(Kind.BUFFER, true),
    IMAGE2D_READ(Kind.READ_IMAGE, true),
    IMAGE2D_WRITE(Kind.WRITE_IMAGE, true),
    BUFFER_NON_BLOCKING(Kind.BUFFER, false),
    IMAGE2D_READ_NON_BLOCKING(Kind.READ_IMAGE, false),
    IMAGE2D_WRITE_NON_BLOCKING(Kind.WRITE_IMAGE, false);

    /** The images are read-only or write-only for kernels. */
    public enum Kind {
        BUFFER,
        READ_IMAGE,
        WRITE_IMAGE;

        public boolean isImage() {
            return this != BUFFER;
        }
    }

    public final Kind kind;
    public final boolean blocking;

    StressTest(Kind kind, boolean blocking) {
        this.kind = kind;
        this.blocking = blocking;
    }
}
