package clgauge.check.worker;

import clgauge.opencl.Context;
import clgauge.opencl.Queue;
import clgauge.opencl.Resources;
import clgauge.programs.TestVerdict;
import java.util.List;
import java.util.Map;

/** Groups checks that are written in Java. Each stands alone, so that one can run after another has crashed. */
interface BuiltInCheck extends CheckSource {
    /** Returns the tests by name. A test passes unless it throws. */
    Map<String, Runnable> tests(Context context, Queue queue, Resources resources);

    @Override
    default long weight() {
        return 0;
    }

    @Override
    default List<String> arguments() {
        return List.of("--only=" + name());
    }

    @Override
    default Opened open(Context context, Queue queue, CheckOptions options) {
        Resources resources = new Resources();
        Map<String, Runnable> tests = tests(context, queue, resources);
        return new Opened() {
            @Override
            public List<String> testNames() {
                return List.copyOf(tests.keySet());
            }

            @Override
            public String buildOptions() {
                return "";
            }

            @Override
            public TestVerdict prepare() {
                return TestVerdict.PASS;
            }

            @Override
            public TestVerdict run(int index) {
                return TestVerdict.of(List.copyOf(tests.values()).get(index));
            }

            @Override
            public void close() {
                resources.close();
            }
        };
    }
}
