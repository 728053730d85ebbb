package clgauge.check.worker;

import clgauge.common.WrongDataException;
import clgauge.opencl.Context;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.Resources;
import clgauge.programs.BundledPrograms;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.format.Subtest;
import clgauge.programs.worker.Launch;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks that a bundled program has a binary, that it loads, and that each generation of it computes the same. */
record BinaryCheck(String program) implements BuiltInCheck {
    @Override
    public String name() {
        return "built-in/binaries/" + program;
    }

    @Override
    public Map<String, Runnable> tests(Context context, Queue queue, Resources resources) {
        Generations generations = new Generations(context, queue, resources, BundledPrograms.get(program));
        Map<String, Runnable> tests = new LinkedHashMap<>();
        // Program.binary refuses a size of zero.
        tests.put("the binary's size is not zero", () -> generations.source().binary());
        tests.put("it loads with the status argument", () -> generations.child(generations.source(), true));
        tests.put("it loads without the status argument", () -> generations.child(generations.source(), false));
        tests.put(
                "a loaded program's binary loads again",
                () -> generations.child(generations.child(generations.source(), true), true));
        return tests;
    }

    private static final class Generations {
        private final Context context;
        private final Queue queue;
        private final Resources resources;
        private final ProgramTest test;
        private @Nullable Program source;

        Generations(Context context, Queue queue, Resources resources, ProgramTest test) {
            this.context = context;
            this.queue = queue;
            this.resources = resources;
            this.test = test;
        }

        Program source() {
            if (source == null) {
                source = resources.own(context.build(test.source(), test.buildOptions(context.device())));
            }
            return source;
        }

        /** Loads the parent's binary, and requires the source program's output of it. */
        Program child(Program parent, boolean withStatus) {
            Program child =
                    resources.own(context.load(parent.binary(), test.buildOptions(context.device()), withStatus));
            for (Subtest subtest : test.subtests()) {
                if (!Launch.runAndVerify(context, queue, child, subtest)
                        .equals(Launch.runAndVerify(context, queue, source(), subtest))) {
                    throw new WrongDataException(
                            "'" + subtest.name() + "' gives other output than it does from source");
                }
            }
            return child;
        }
    }
}
