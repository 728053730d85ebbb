package clgauge.harness;

import clgauge.devices.DriverCache;
import clgauge.results.Series;
import java.io.Serializable;

/** A case to measure. {@code method} is the name that JMH knows it by. */
public record PlannedCase(String method, Series series, boolean needsBinary) implements Serializable {
    DriverCache driverCache() {
        return series.param("driverCache").equals("cold") ? DriverCache.COLD : DriverCache.WARM;
    }
}
