package clgauge.opencl;

import static java.util.stream.Collectors.joining;

import clgauge.common.Redaction;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Knows the environment variables that OpenCL drivers read. */
public final class DriverVariables {
    /** These add to, or replace, the options of every build. */
    private static final List<String> BUILD_OPTIONS = List.of(
            "POCL_EXTRA_BUILD_FLAGS",
            "AMD_OCL_BUILD_OPTIONS",
            "AMD_OCL_BUILD_OPTIONS_APPEND",
            "AMD_OCL_LINK_OPTIONS",
            "AMD_OCL_LINK_OPTIONS_APPEND",
            "CLOVER_EXTRA_BUILD_OPTIONS",
            "CLOVER_EXTRA_COMPILE_OPTIONS",
            "CLOVER_EXTRA_LINK_OPTIONS",
            "InjectApiBuildOptions",
            "InjectInternalBuildOptions",
            "OCLGRIND_BUILD_OPTIONS");

    /**
     * This matches whole families, since each release of a driver adds names, and a name too many costs only a rebuild.
     */
    private static final Pattern MAY_STEER_COMPILER = Pattern.compile(
            "(POCL|AMD_OCL|AMD_COMGR|OCL|GPU|HSA|CL_KHR|CL_CONFIG|NEO|IGC|VOLCANO|CLOVER|RUSTICL|GALLIVM|GALLIUM|LP|NIR|MESA|ACO|OCLGRIND|NVCL|NVVM|LIBNVVM|NV_OPENCL)_.*"
                    + "|CUDA_(FORCE|DISABLE|PREFER|ENABLE|TEST|CACHE_GPU|DEVCODE)_.*|(AMD|R600|INTEL|ZINK)_DEBUG"
                    + "|NEOReadDebugKeys|OverrideDefaultFP64Settings|Inject\\w+BuildOptions|CPATH|C_INCLUDE_PATH|CCC_OVERRIDE_OPTIONS");

    /** These choose a device, or say where and whether a driver keeps its own cache. */
    private static final Pattern LEAVES_CODE_ALONE = Pattern.compile(
            "OCL_ICD_.*|POCL_(KERNEL_CACHE|CACHE_DIR|DEVICES|DEBUG|MEMORY_LIMIT)|(NEO|AMD_COMGR|MESA_SHADER)_CACHE.*|RUSTICL_ENABLE|GPU_DEVICE_ORDINAL");

    /** With this one set, Intel's GPU driver reads hundreds more, whose names are words that each start with a capital. */
    private static final String INTEL_DEBUG_KEYS = "NEOReadDebugKeys";

    private static final Pattern INTEL_DEBUG_KEY = Pattern.compile("[A-Z]\\p{Alnum}*[a-z]\\p{Alnum}*");

    /** These are exact names, since anyone's secret may begin with a vendor's prefix. */
    private static final Pattern KNOWN = Pattern.compile(String.join(
            "|",
            "POCL_(AFFINITY|BINARY_SPECIALIZE_WG|CACHE_DIR|CPU_(MAX|MIN)_CU_COUNT|DEBUG|DEVICES|FORCE_PARALLEL_OUTER_LOOP|FULL_REPLICATION_THRESHOLD"
                    + "|KERNELLIB_NAME|KERNEL_CACHE|LLVM_CPU_NAME|MAX_PTHREAD_COUNT|MAX_WORK_GROUP_SIZE|MEMORY_LIMIT|PTHREAD_MIN_THREADS"
                    + "|WILOOPS_MAX_UNROLL_COUNT|WORK_GROUP_(METHOD|SPECIALIZATION))",
            "CUDA_(AUTO_BOOST|CACHE_(DISABLE|MAXSIZE|PATH)|DEVICE_(MAX_CONNECTIONS|ORDER)|(DISABLE|FORCE)_(PTX_)?JIT|LAUNCH_BLOCKING|MODULE_LOADING|VISIBLE_DEVICES)",
            "NVCL_(DISABLE_PIC|ENABLE_CLOCK_BOOST|FORCE_LOCAL_WORK_SIZE_[XYZ]|NVVM70_REVERT_UNROLL)",
            "OCL_ICD_(VENDORS|FILENAMES)|OPENCL_(LAYERS|VENDOR_PATH)",
            "RUSTICL_(CL_VERSION|DEBUG|DEVICE_TYPE|ENABLE|FEATURES)|MESA_SHADER_CACHE_(DISABLE|DIR|MAX_SIZE)|LP_(NUM_THREADS|NATIVE_VECTOR_WIDTH)|GALLIUM_DRIVER|GALLIVM_PERF",
            "AMD_COMGR_CACHE(_DIR)?|HSA_(OVERRIDE_GFX_VERSION|ENABLE_SDMA|XNACK)|ROCR_VISIBLE_DEVICES|CL_KHR_FP64"
                    + "|GPU_(MAX_(ALLOC_PERCENT|HEAP_SIZE|HW_QUEUES|WORKGROUP_SIZE)|SINGLE_ALLOC_PERCENT|FORCE_64BIT_PTR|DEVICE_ORDINAL)",
            "NEO_CACHE_(PERSISTENT|DIR|MAX_SIZE)|NEOReadDebugKeys|OverrideDefaultFP64Settings|IGC_EnableDPEmulation|ZE_(AFFINITY_MASK|FLAT_DEVICE_HIERARCHY)"
                    + "|CL_CONFIG_(USE_VECTORIZER|CPU_(TARGET_ARCH|VECTORIZER_MODE))",
            String.join("|", BUILD_OPTIONS)));

    private static final Pattern OTHER_FAMILIES = Pattern.compile("(CUDA|OPENCL|ZE|ROCR)_.*");

    private DriverVariables() {}

    /** Returns the variables that may change what a compiler makes of one source, in order of name. */
    public static Map<String, String> steeringCompiler(Map<String, String> environment) {
        Map<String, String> chosen = new TreeMap<>(environment);
        chosen.keySet()
                .removeIf(name -> LEAVES_CODE_ALONE.matcher(name).matches()
                        || !(MAY_STEER_COMPILER.matcher(name).matches()
                                || (environment.containsKey(INTEL_DEBUG_KEYS)
                                        && INTEL_DEBUG_KEY.matcher(name).matches())));
        return chosen;
    }

    /** Returns the build options that drivers take from the environment, as one text. */
    public static String buildOptions(Map<String, String> environment) {
        return BUILD_OPTIONS.stream()
                .filter(environment::containsKey)
                .map(environment::get)
                .collect(joining(" "));
    }

    /**
     * Keeps the values of the variables that are known to steer a driver, and only the names of those that merely look
     * like it.
     */
    public static Map<String, String> forRecord(Map<String, String> environment) {
        Map<String, String> recorded = new TreeMap<>();
        environment.forEach((name, value) -> {
            if (KNOWN.matcher(name).matches()) {
                recorded.put(name, Redaction.withoutLogins(value));
            } else if (MAY_STEER_COMPILER.matcher(name).matches()
                    || OTHER_FAMILIES.matcher(name).matches()) {
                recorded.put(name, Redaction.HIDDEN);
            }
        });
        return recorded;
    }
}
