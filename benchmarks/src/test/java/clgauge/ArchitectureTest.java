package clgauge;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.InputFile;
import clgauge.harness.declare.Suite;
import clgauge.harness.plan.JmhArguments;
import clgauge.harness.plan.PlannedCase;
import clgauge.harness.plan.Planner;
import clgauge.opencl.Device;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.opencl.Resource;
import clgauge.opencl.cache.ProgramCache;
import clgauge.store.HistoryRules;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("clgauge");

    /** Every package, with all that it may use beside {@code common}. A name that ends in a dot includes the packages below it. */
    private static final String DIRECTIONS = """
        cli: startup startup.records startup.report check check.worker harness harness.plan harness.declare stress stress.settings stress.records stress.report report. analysis. store. devices programs programs.worker process model opencl.
        check: check.worker store devices programs process console model opencl
        check.worker: programs. pattern. process model opencl.
        bench: harness.declare harness.worker programs. pattern. devices process model opencl.
        bench.device: bench harness.declare harness.worker pattern. devices model opencl.
        bench.program: harness.declare harness.worker programs. devices process model opencl.
        bench.transfer: bench harness.declare harness.worker pattern. devices model opencl.
        bench.startup: bench.program harness.declare harness.worker pattern. process model opencl
        startup: startup.records startup.worker harness harness.worker analysis.compare analysis.interval store devices programs programs.worker process console model opencl.
        startup.worker: startup.records programs. devices process model opencl.
        startup.report: startup.records report.chart report.page model
        startup.records: model
        harness: harness. analysis.compare analysis.interval store devices. programs process console model opencl
        harness.plan: harness.declare harness.worker devices model
        harness.worker: harness.declare programs. devices process model opencl.
        harness.declare: model
        stress: stress.capacity stress.records stress.settings stress.worker store devices. process console model opencl
        stress.report: stress.records report.chart report.page report.export model opencl
        stress.memory: stress.capacity stress.records pattern opencl
        stress.worker: stress.memory stress.capacity stress.records stress.settings pattern. devices process opencl.
        stress.capacity: stress.records stress.settings opencl
        stress.settings: stress.records model
        stress.records: analysis.interval store store.format model
        report.compare: report.benchmark report.chart report.page analysis. store store.format model opencl
        report.history: report.html report.chart report.page report.export analysis.history store store.format model opencl
        report.benchmark: report.chart report.page analysis.interval store model opencl
        report.check: report.page report.export model
        report.html: report.chart report.page
        report.text: report.page
        report.page: report.chart report.export analysis.interval model opencl
        report.chart: process model
        report.export: store store.format model opencl
        analysis.history: analysis.compare analysis.interval store model
        analysis.compare: analysis.interval model
        analysis.fleet: analysis.interval model opencl
        analysis.interval: model opencl
        store: store. model opencl
        store.foreign: store.format model
        store.format: model
        devices: devices.worker process model opencl
        devices.sensors: devices model opencl
        devices.worker: process opencl
        programs.worker: programs. process opencl.
        programs: programs.format model opencl.
        programs.format: opencl.
        pattern.worker: pattern opencl
        pattern:
        process: opencl.
        console:
        model: opencl
        opencl.spirv: opencl.
        opencl.cache: opencl
        opencl:
        common:
        """;

    private static String packageOf(JavaClass type) {
        return type.getBaseComponentType()
                .getPackageName()
                .replaceFirst("^clgauge\\.", "")
                .replace(".jmh_generated", "");
    }

    private static void onlyMayUse(DescribedPredicate<? super JavaClass> used, String... users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users)
                .should()
                .dependOnClassesThat(used)
                .check(CLASSES);
    }

    @Test
    void eachPackageUsesOnlyWhatStandsBelowIt() {
        Map<String, List<String>> allowed = DIRECTIONS
                .lines()
                .map(line -> line.split(":", 2))
                .collect(toMap(sides -> sides[0], sides -> List.of((sides[0] + " common" + sides[1]).split(" ", -1))));
        assertThat(CLASSES.stream().map(ArchitectureTest::packageOf).collect(toSet()))
                .isEqualTo(allowed.keySet());
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> use.getTargetClass()
                                .getBaseComponentType()
                                .getName()
                                .startsWith("clgauge."))
                        .filter(use -> allowed.get(packageOf(use.getOriginClass())).stream()
                                .noneMatch(name -> name.endsWith(".")
                                        ? (packageOf(use.getTargetClass()) + ".").startsWith(name)
                                        : packageOf(use.getTargetClass()).equals(name)))
                        .map(use -> use.getOriginClass().getName() + " uses "
                                + use.getTargetClass().getName())
                        .distinct())
                .isEmpty();
        slices().matching("clgauge.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyCommandsAskForReports() {
        onlyMayUse(resideInAPackage("clgauge..report.."), "clgauge..report..", "clgauge.cli");
    }

    /** The benchmarks are the harness's child's half too, and the first test shows that no other code uses them. */
    @Test
    void onlyWorkersTouchADriver() {
        onlyMayUse(resideInAPackage("org.jocl.."), "clgauge.opencl..");
        onlyMayUse(
                assignableTo(Resource.class).or(belongToAnyOf(Platforms.class, Device.class, ProgramCache.class)),
                "clgauge.opencl..",
                "clgauge..worker",
                "clgauge.bench..");
    }

    @Test
    void librariesStayWhereTheyBelong() {
        onlyMayUse(resideInAPackage("org.openjdk.jmh.."), "clgauge.bench..", "clgauge.harness..", "clgauge.cli");
        onlyMayUse(resideInAPackage("picocli.."), "clgauge.cli");
        onlyMayUse(resideInAPackage("org.jfree.."), "clgauge.report.chart");
        onlyMayUse(resideInAnyPackage("tools.jackson..", "org.apache.commons.csv.."), "clgauge.store..");
    }

    @Test
    void recordsAndAnalysesArePure() {
        noClasses()
                .that()
                .resideInAPackage("clgauge.model")
                .should()
                .dependOnClassesThat(resideInAnyPackage("clgauge.common", "clgauge.opencl..")
                        .and(not(belongToAnyOf(DeviceInfo.class))))
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage("clgauge.analysis..", "clgauge.model")
                .should()
                .dependOnClassesThat(resideInAnyPackage("java.nio.file..", "clgauge.store..")
                        .and(not(belongToAnyOf(HistoryRules.class))))
                .check(CLASSES);
    }

    @Test
    void coreNamesNoBenchmarkAndNoParameterOutsideItsMigration() throws IOException {
        Pattern names = Pattern.compile(new Planner(new JmhArguments(List.of()), List.of())
                .plan(Suite.FULL).stream()
                        .map(PlannedCase::series)
                        .flatMap(series -> Stream.concat(
                                Stream.of("\"" + series.benchmarkClass() + "[.\"]"),
                                series.params().keySet().stream()
                                        .map(name -> "(param|without)\\(\"" + name + "\"|\"" + name + "=")))
                        .distinct()
                        .collect(joining("|")));
        try (Stream<Path> files = Files.walk(Path.of("../core/src/main/java"))) {
            assertThat(files.filter(Files::isRegularFile)
                            .filter(file -> names.matcher(InputFile.text(file)).find())
                            .map(file -> file.getFileName().toString()))
                    .containsExactly("FormatOne.java");
        }
    }
}
