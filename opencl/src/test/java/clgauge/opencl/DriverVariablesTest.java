package clgauge.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriverVariablesTest {
    @ParameterizedTest
    @CsvSource({
        "POCL_EXTRA_BUILD_FLAGS, true",
        "POCL_LLVM_CPU_NAME, true",
        "AMD_OCL_BUILD_OPTIONS_APPEND, true",
        "HSA_OVERRIDE_GFX_VERSION, true",
        "CL_KHR_FP64, true",
        "IGC_EnableDPEmulation, true",
        "OverrideDefaultFP64Settings, true",
        "CL_CONFIG_CPU_TARGET_ARCH, true",
        "NVCL_NVVM70_REVERT_UNROLL, true",
        "CUDA_FORCE_PTX_JIT, true",
        "CLOVER_EXTRA_BUILD_OPTIONS, true",
        "RUSTICL_FEATURES, true",
        "POCL_CACHE_DIR, false",
        "POCL_KERNEL_CACHE, false",
        "CUDA_CACHE_DISABLE, false",
        "CUDA_VISIBLE_DEVICES, false",
        "NEO_CACHE_PERSISTENT, false",
        "AMD_COMGR_CACHE_DIR, false",
        "MESA_SHADER_CACHE_DIR, false",
        "PWD, false",
        "ForceLargeGrf, false"
    })
    void knowsWhatMayChangeABinary(String name, boolean steers) {
        assertThat(DriverVariables.steeringCompiler(Map.of(name, "1")).containsKey(name))
                .isEqualTo(steers);
    }

    @Test
    void intelsDebugKeysCountOnceTheyAreRead() {
        assertThat(DriverVariables.steeringCompiler(Map.of("NEOReadDebugKeys", "1", "ForceLargeGrf", "1", "PWD", "/")))
                .containsOnlyKeys("NEOReadDebugKeys", "ForceLargeGrf");
    }
}
