package clgauge.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import clgauge.common.ExitStatus;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.devices.DeviceChoice;
import clgauge.devices.Inventory;
import clgauge.devices.PciLink;
import clgauge.devices.ThisMachine;
import clgauge.model.Run;
import clgauge.opencl.DeviceInfo;
import clgauge.store.HistoryFolder;
import clgauge.store.HistoryRules;
import clgauge.store.format.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "devices", description = "List every platform and device, with its limits.")
final class DevicesCommand extends BaseCommand {
    @Option(names = "--json", description = "Print JSON, with the extensions too.")
    boolean json;

    @Option(
            names = "--known-to",
            paramLabel = "HISTORY",
            description = "Status 3 if a device that this history measured on this machine is gone.")
    @Nullable
    Path history;

    @Option(
            names = "--machine",
            paramLabel = "NAME",
            description = "This machine's name in that history. Default: its host name.")
    @Nullable
    String machine;

    @Mixin
    DeviceOptions options = new DeviceOptions();

    @Override
    ExitStatus run() {
        Inventory inventory = options.discover();
        if (options.device != null) {
            inventory = inventory.only(options.select(inventory));
        }
        System.out.print(json ? Json.text(inventory) : Text.printable(text(inventory)));
        inventory.requireDevice();
        if (history != null) {
            requireKnownDevices(inventory, history);
        }
        return ExitStatus.OK;
    }

    private void requireKnownDevices(Inventory inventory, Path folder) {
        String here = ThisMachine.describe(machine).machine();
        Set<String> present = inventory.devices().stream()
                .map(device -> device.identity(here))
                .collect(toSet());
        for (Run known : HistoryFolder.devices(folder)) {
            if (known.host().machine().equals(here) && !present.contains(known.deviceIdentity())) {
                throw new UserError(
                        ExitStatus.NO_DEVICE,
                        known.device().name() + ", which the history knows, is gone; mend its driver, or add '"
                                + HistoryRules.line("retire", known.deviceIdentity()) + "' to "
                                + folder.resolve(HistoryRules.FILE));
            }
        }
    }

    private String text(Inventory inventory) {
        StringBuilder text = new StringBuilder();
        for (Inventory.Entry platform : inventory.platforms()) {
            text.append("Platform " + platform.index() + ": " + platform.name() + ", " + platform.version() + "\n");
            if (platform.devices().isEmpty()) {
                text.append(
                        platform.problem() == null ? "  no devices\n" : ("broken: " + platform.problem()).indent(2));
            }
            for (DeviceInfo device : platform.devices()) {
                boolean isDefault =
                        options.device == null && device.equals(DeviceChoice.byDefault(inventory.devices()));
                text.append("  " + device.position() + " " + device.name() + " (" + device.type()
                        + (isDefault ? ", the default" : "") + ")\n");
                facts(device).forEach((name, value) -> text.append(String.format("      %-16s%s%n", name, value)));
            }
        }
        inventory.unloadedDrivers().forEach(problem -> text.append("Broken: " + problem + "\n"));
        return text.toString();
    }

    private static Map<String, String> facts(DeviceInfo device) {
        DeviceInfo.Limits limits = device.limits();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("driver", device.driverVersion() + ", " + device.languageVersion());
        facts.put(
                "compute units",
                limits.computeUnits() + " at " + limits.clockMegahertz() + " MHz, work-groups up to "
                        + limits.maxWorkGroupSize());
        facts.put(
                "global memory",
                Sizes.rounded(limits.globalMemory()) + (limits.sharesHostMemory() ? ", shared with the host" : ""));
        facts.put("largest buffer", Sizes.rounded(limits.maxAllocation()));
        facts.put(
                "other memory",
                Sizes.rounded(limits.localMemory()) + " local, " + Sizes.rounded(limits.constantMemory())
                        + " constant");
        facts.put(
                "images", limits.hasImages() ? "up to " + limits.imageWidth() + " x " + limits.imageHeight() : "none");
        facts.put(
                "floating point",
                "float" + (device.extensions().contains("cl_khr_fp64") ? ", double" : "")
                        + (device.extensions().contains("cl_khr_fp16") ? ", half" : ""));
        if (device.pciAddress() != null) {
            facts.put("PCI", device.pciAddress() + ", " + requireNonNullElse(PciLink.of(device), "link unknown"));
        }
        if (device.uuid() != null) {
            facts.put("UUID", device.uuid());
        }
        return facts;
    }
}
