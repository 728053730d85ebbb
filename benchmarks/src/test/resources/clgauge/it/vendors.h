// Makes the driver beneath answer as another maker's does. FAULT_VENDOR names the profile, and FAULT_PLATFORM renames the platform.

#define CARVE_OUT (512UL << 20)

static const struct vendor {
    const char *profile, *platform, *maker, *device, *board, *extensions;
    cl_bool unified;
} vendors[] = {
    {"amd", "AMD Accelerated Parallel Processing", "Advanced Micro Devices, Inc.", "gfx1100", "Radeon RX 7900 XTX", "cl_amd_device_attribute_query", CL_FALSE},
    {"apu", "AMD Accelerated Parallel Processing", "Advanced Micro Devices, Inc.", "gfx1151", "Radeon 8060S", "cl_amd_device_attribute_query", CL_TRUE},
    {"intel", "Intel(R) OpenCL HD Graphics", "Intel(R) Corporation", "Intel(R) Arc(TM) A770 Graphics", NULL, "cl_khr_device_uuid", CL_FALSE},
    {"apple", "Apple", "Apple", "Apple M2", NULL, "cl_APPLE_SetMemObjectDestructor", CL_TRUE},
};

static const struct vendor* vendor(void) {
    for (size_t i = 0; getenv("FAULT_VENDOR") && i < sizeof vendors / sizeof *vendors; i++) {
        if (strcmp(getenv("FAULT_VENDOR"), vendors[i].profile) == 0) {
            return &vendors[i];
        }
    }
    return NULL;
}

static int is_vendor(const char* profile) {
    return vendor() && strcmp(vendor()->profile, profile) == 0;
}

static cl_int answer(const void* bytes, size_t length, void* value, size_t* returned) {
    if (value) {
        memcpy(value, bytes, length);
    }
    if (returned) {
        *returned = length;
    }
    return CL_SUCCESS;
}

static cl_int answer_text(const char* text, void* value, size_t* returned) {
    return text ? answer(text, strlen(text) + 1, value, returned) : CL_INVALID_VALUE;
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info name, size_t size, void* value, size_t* returned) {
    if (name == CL_PLATFORM_NAME && getenv("FAULT_PLATFORM")) {
        return answer_text(getenv("FAULT_PLATFORM"), value, returned);
    }
    if (vendor() && (name == CL_PLATFORM_NAME || name == CL_PLATFORM_VENDOR)) {
        return answer_text(name == CL_PLATFORM_NAME ? vendor()->platform : vendor()->maker, value, returned);
    }
    return real->clGetPlatformInfo(platform, name, size, value, returned);
}

// Every device gets one PCI address or one UUID, as cards in different domains or machines can.
static cl_int vendor_device_info(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* returned) {
    static const unsigned char topology[24] = {1, [21] = 0x41}, uuid[16] = {0x86, 0x80, 0xA0, 0x56, [8] = 3};
    static const cl_device_type gpu = CL_DEVICE_TYPE_GPU;
    static const cl_ulong first_level = 32 << 10, carve_out = CARVE_OUT;
    switch (name) {
    case CL_DEVICE_NAME: return answer_text(vendor()->device, value, returned);
    case CL_DEVICE_VENDOR: return answer_text(vendor()->maker, value, returned);
    case CL_DEVICE_EXTENSIONS: return answer_text(vendor()->extensions, value, returned);
    case CL_DEVICE_BOARD_NAME_AMD: return answer_text(vendor()->board, value, returned);
    case CL_DEVICE_TOPOLOGY_AMD: return answer(topology, sizeof topology, value, returned);
    case CL_DEVICE_UUID_KHR: return answer(uuid, sizeof uuid, value, returned);
    case CL_DEVICE_TYPE: return answer(&gpu, sizeof gpu, value, returned);
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return answer(&vendor()->unified, sizeof(cl_bool), value, returned);
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: return answer(&first_level, sizeof first_level, value, returned);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        if (is("carve-out")) {
            return answer(&carve_out, sizeof carve_out, value, returned);
        }
    }
    return real->clGetDeviceInfo(device, name, size, value, returned);
}

// The host lost this memory before the first buffer was made. It serves one large buffer at a time.
static void* carved_out(void) {
    static void* memory;
    if (!memory) {
        memory = mmap(NULL, CARVE_OUT, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    }
    return memory;
}
