package clgauge.opencl;

import clgauge.common.Text;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the families of drivers, and the ways in which each departs from the others. No other code asks who made a driver.
 * docs/vendors.md says which of these were seen on a real one.
 */
public enum Driver {
    /** Its switches are in the CUDA programming guide's list of variables. Its UUIDs are those of NVML, which no two cards share. */
    NVIDIA("NVIDIA CUDA", new CacheSwitch("CUDA_CACHE_DISABLE", "0", "1", "CUDA_CACHE_PATH")),

    /**
     * ROCm's rocclr/device/rocm/rocdevice.cpp gives the instruction set as the device's name, and the first level as its cache. Its
     * opencl/amdocl/cl_device.cpp answers no UUID, and a PCI address without the domain.
     */
    AMD("AMD Accelerated Parallel Processing", new CacheSwitch("AMD_COMGR_CACHE", "1", "0", "AMD_COMGR_CACHE_DIR")),

    /**
     * In compute-runtime, Device::generateUuidFromPciBusInfo makes a UUID that is unique only within a machine. Its
     * getDefaultCompilerCacheConfig falls back on {@link #OLDER_INTEL_CACHE}. The platform used to be called "HD Graphics".
     */
    INTEL_GPU("Intel(R) OpenCL Graphics", new CacheSwitch("NEO_CACHE_PERSISTENT", "1", "0", "NEO_CACHE_DIR")),

    INTEL_CPU("Intel(R) OpenCL", null),

    /** Its events may count the ticks of mach_absolute_time, which last 125/3 ns on Apple's own processors. */
    APPLE("Apple", null),

    /** Its switches are in its manual, under "Tuning pocl behavior with ENV variables". */
    POCL("Portable Computing Language", new CacheSwitch("POCL_KERNEL_CACHE", "1", "0", "POCL_CACHE_DIR")),

    /** Mesa's switches are in its list of environment variables. They leave on the caches that it keeps inside a process. */
    RUSTICL("rusticl", new CacheSwitch("MESA_SHADER_CACHE_DISABLE", "false", "true", "MESA_SHADER_CACHE_DIR")),

    CLOVER("Clover", RUSTICL.cacheSwitch),
    OCLGRIND("Oclgrind", null),
    OTHER("", null);

    /** Names the variables that switch a driver's cache on disk on or off, and that say where it lies. */
    public record CacheSwitch(String variable, String on, String off, String folderVariable) {}

    /** Intel's GPU driver caches in the folder that this names, if that exists, wherever its newer cache is off or absent. */
    public static final String OLDER_INTEL_CACHE = "cl_cache_dir";

    static final int BOARD_NAME_AMD = 0x4038;

    private final String usualName;

    @SuppressWarnings("ImmutableEnumChecker") // A record of strings cannot change.
    private final @Nullable CacheSwitch cacheSwitch;

    Driver(String usualName, @Nullable CacheSwitch cacheSwitch) {
        this.usualName = usualName;
        this.cacheSwitch = cacheSwitch;
    }

    /** An update may change a platform's name or its vendor's, so either is enough. */
    static Driver of(DeviceInfo.Platform platform, DeviceInfo.Type type) {
        String names = (platform.name() + " " + platform.vendor()).toLowerCase(Locale.ROOT);
        Predicate<String> has = names::contains;
        if (has.test("portable computing") || has.test("pocl")) {
            return POCL;
        } else if (has.test("intel") && !has.test("fpga")) {
            return type == DeviceInfo.Type.CPU ? INTEL_CPU : INTEL_GPU;
        } else if (has.test("amd accelerated") || has.test("advanced micro")) {
            return AMD;
        }
        return Stream.of(NVIDIA, APPLE, RUSTICL, CLOVER, OCLGRIND)
                .filter(driver -> has.test(Text.word(driver)))
                .findFirst()
                .orElse(OTHER);
    }

    /** Returns a name for the platform that outlasts updates. Of one that we don't know, the vendor changes least. */
    String lastingName(DeviceInfo.Platform platform) {
        return this == OTHER ? platform.vendor() : usualName;
    }

    public Optional<CacheSwitch> cacheSwitch() {
        return Optional.ofNullable(cacheSwitch);
    }

    /** Tells whether a new process can be kept from all that earlier ones compiled. Oclgrind has no cache. */
    public boolean canStartEmpty() {
        return cacheSwitch != null || this == OCLGRIND;
    }

    boolean hasWorldwideUuids() {
        return this == NVIDIA;
    }

    /** Lists the lengths in nanoseconds that a unit of its event clock may have. Only a measurement can say which it has. */
    public List<Double> eventUnits() {
        return this == APPLE ? List.of(1.0, 125.0 / 3) : List.of(1.0);
    }

    /** RDNA3 issues two multiply-adds at once only if each adds to its own result: VOPD has v_dual_fmac_f32, and no general one. */
    public boolean gainsFromAccumulating() {
        return this == AMD || this == RUSTICL;
    }

    /** NVIDIA's compiler has taken arithmetic on half since about driver 520, without naming the extension. */
    public boolean mayHaveUnlistedHalf() {
        return this == NVIDIA;
    }

    /** Lists the macros of dot.cl that name this driver's own ways to an 8-bit dot product. A card may lack them. */
    public List<String> dotProductForms() {
        return this == NVIDIA ? List.of("dp4a") : this == AMD ? List.of("sdot4", "sudot4") : List.of();
    }

    /** Mesa's driver for processors, llvmpipe, leaves a work-item's loops after 65,535 turns in all. */
    public static boolean cutsLoopsShort(DeviceInfo device) {
        return device.driver() == RUSTICL && device.type() == DeviceInfo.Type.CPU;
    }

    /** Such a card has nvidia-smi, under any OpenCL driver. */
    public static boolean madeByNvidia(DeviceInfo device) {
        return device.vendor().contains("NVIDIA");
    }
}
