// An OpenCL layer that makes a healthy driver misbehave. FAULT names the fault, FAULT_BYTES its size, and
// FAULT_KERNEL the kernel that it applies to.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const cl_icd_dispatch* real;
static cl_icd_dispatch layered;

static int is(const char* fault) {
    return getenv("FAULT") && strcmp(getenv("FAULT"), fault) == 0;
}

static size_t number(const char* variable) {
    return getenv(variable) ? strtoull(getenv(variable), NULL, 10) : 0;
}

static void crash_or_hang(const char* crash, const char* hang) {
    if (is(crash) || is(hang)) {
        fprintf(stderr, "the driver's last words\n");
        if (is(crash)) {
            raise(SIGKILL);
        }
        for (;;) {
            pause();
        }
    }
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void* to,
                          cl_uint waits, const cl_event* wait_list, cl_event* event) {
    static long reads;
    if (number("FAULT_BYTES") && size != number("FAULT_BYTES")) {
        return real->clEnqueueReadBuffer(queue, buffer, blocking, offset, size, to, waits, wait_list, event);
    }
    reads++;
    crash_or_hang("read-crash", "read-hang");
    if (is("read-segfault")) {
        *(volatile int*)0 = 0;
    }
    if (is("read-nothing") || (is("read-nothing-sometimes") && reads % 50 == 0)) {
        return real->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    }
    if (is("read-twice")) {
        real->clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, to, 0, NULL, NULL);
    }
    // With FAULT_ARMED, the first process to read creates that file and is spared.
    static int spared = -1;
    if (spared < 0) {
        spared = getenv("FAULT_ARMED") && fopen(getenv("FAULT_ARMED"), "wx");
    }
    int flip = is("read-flip") && !spared;
    cl_int code = real->clEnqueueReadBuffer(queue, buffer, blocking || flip, offset, size, to, waits, wait_list, event);
    if (flip) {
        ((char*)to)[size / 2] ^= 4;
    }
    return code;
}

static void* map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset, size_t size,
                        cl_uint waits, const cl_event* wait_list, cl_event* event, cl_int* code) {
    char* mapped = real->clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, waits, wait_list, event, code);
    if (is("map-flip")) {
        mapped[size / 2] ^= 4;
    }
    return mapped;
}

static cl_int profiling_info(cl_event event, cl_profiling_info name, size_t size, void* value, size_t* returned) {
    int early = is("ends-before-start") && name == CL_PROFILING_COMMAND_END;
    cl_int code = real->clGetEventProfilingInfo(event, early ? CL_PROFILING_COMMAND_QUEUED : name, size, value, returned);
    if (is("frozen-clock")) {
        *(cl_ulong*)value = name;
    }
    return code;
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint entries, cl_device_id* devices, cl_uint* count) {
    // Only the first platform asked for is broken; FAULT_ARMED remembers that it has happened.
    if (is("platform-crash") && fopen(getenv("FAULT_ARMED"), "wx")) {
        raise(SIGKILL);
    }
    return real->clGetDeviceIDs(platform, type, entries, devices, count);
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* returned) {
    cl_int code = real->clGetDeviceInfo(device, name, size, value, returned);
    if (value && name == CL_DEVICE_NAME && is("hostile-name")) {
        snprintf(value, size, "=<b>../a\"&,");
        memset((char*)value + strlen(value), 0, size - strlen(value));
    }
    if (value && name == CL_DEVICE_MAX_MEM_ALLOC_SIZE && number("FAULT_MAX_ALLOCATION")) {
        *(cl_ulong*)value = number("FAULT_MAX_ALLOCATION");
    }
    return code;
}

// A program from a binary is silently another program, whose kernel writes nothing.
static cl_program from_binary(cl_context context, cl_uint count, const cl_device_id* devices, const size_t* lengths,
                              const unsigned char** binaries, cl_int* status, cl_int* code) {
    if (is("binary-swap")) {
        const char* other = "kernel void scale_add(global const int* in, int factor, global int* out) {}";
        if (status) {
            *status = CL_SUCCESS;
        }
        return real->clCreateProgramWithSource(context, 1, &other, NULL, code);
    }
    return real->clCreateProgramWithBinary(context, count, devices, lengths, binaries, status, code);
}

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void* value, size_t* returned) {
    if (name != CL_LAYER_API_VERSION) {
        return CL_INVALID_VALUE;
    }
    if (value && size >= sizeof(cl_layer_api_version)) {
        *(cl_layer_api_version*)value = CL_LAYER_API_VERSION_100;
    }
    if (returned) {
        *returned = sizeof(cl_layer_api_version);
    }
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* entries_returned, const cl_icd_dispatch** dispatch) {
    (void)entries;
    real = target;
    layered.clEnqueueReadBuffer = read_buffer;
    layered.clEnqueueMapBuffer = map_buffer;
    layered.clGetEventProfilingInfo = profiling_info;
    layered.clGetDeviceIDs = device_ids;
    layered.clGetDeviceInfo = device_info;
    layered.clCreateProgramWithBinary = from_binary;
    *entries_returned = sizeof(layered) / sizeof(void*);
    *dispatch = &layered;
    return CL_SUCCESS;
}
