package clgauge.check.worker;

import clgauge.opencl.Context;
import clgauge.opencl.Queue;
import clgauge.programs.BundledPrograms;
import clgauge.programs.TestVerdict;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.format.ProgramTestParser;
import clgauge.programs.format.Subtest;
import clgauge.programs.worker.ProgramRun;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** Checks a program that carries its own tests: a user's file, or one of the bundled programs. */
record ProgramCheck(String location, boolean bundled) implements CheckSource {
    @Override
    public String name() {
        return bundled ? "built-in/programs/" + location : location;
    }

    @Override
    public long weight() {
        return bundled ? BundledPrograms.text(location).length() : new File(location).length();
    }

    @Override
    public List<String> arguments() {
        return List.of(bundled ? "--only=" + name() : location);
    }

    @Override
    public Opened open(Context context, Queue queue, CheckOptions options) {
        ProgramTest test = bundled ? BundledPrograms.get(location) : ProgramTestParser.read(Path.of(location));
        if (options.likePiglit()) {
            test.subtests().forEach(Subtest::excuseSpecialValues);
        }
        ProgramRun run = new ProgramRun(context, queue, test, options.viaBinary());
        return new Opened() {
            @Override
            public List<String> testNames() {
                return test.subtests().stream().map(Subtest::name).toList();
            }

            @Override
            public String buildOptions() {
                return test.buildOptions(context.device());
            }

            @Override
            public TestVerdict prepare() {
                return run.build();
            }

            @Override
            public TestVerdict run(int index) {
                return run.run(test.subtests().get(index));
            }

            @Override
            public void close() {
                run.close();
            }
        };
    }
}
