package clgauge;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import clgauge.opencl.Context;
import clgauge.opencl.Platforms;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("clgauge");

    private static void onlyMayUse(String library, String... users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }

    @Test
    void librariesStayWhereTheyBelong() {
        onlyMayUse("org.jocl..", "clgauge.opencl..");
        onlyMayUse("org.openjdk.jmh..", "clgauge.bench..", "clgauge.harness..", "clgauge.cli..");
        onlyMayUse("picocli..", "clgauge.cli..");
        noClasses()
                .that()
                .resideInAnyPackage("clgauge.opencl..", "clgauge.common..")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages(
                        "clgauge.opencl..", "clgauge.common..", "org.jocl..", "org.jspecify..", "java..", "")
                .check(CLASSES);
        onlyMayUse("org.jfree..", "clgauge.report..");
    }

    @Test
    void dataFlowsOneWay() {
        slices().matching("clgauge.(*)..").should().beFreeOfCycles().check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage("clgauge.analysis..", "clgauge.report..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("clgauge.process..", "clgauge.devices..", "clgauge.harness..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage("clgauge.analysis..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.nio.file..")
                .check(CLASSES);
    }

    @Test
    void theParentNeverOpensADevice() {
        noClasses()
                .that()
                .resideInAnyPackage("clgauge.cli..", "clgauge.results..", "clgauge.analysis..", "clgauge.report..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Platforms.class, Context.class)
                .check(CLASSES);
    }
}
