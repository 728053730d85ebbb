package clgauge.opencl;

/** Stands for something of the driver's that must be released. */
public interface Resource extends AutoCloseable {
    @Override
    void close();
}
