package clgauge.opencl;

/** Something of the driver's that must be released. */
public interface Resource extends AutoCloseable {
    @Override
    void close();
}
