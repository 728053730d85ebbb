// An OpenCL layer that makes a healthy driver misbehave. FAULT names the fault, FAULT_BYTES its size, and
// FAULT_KERNEL the kernel that it applies to.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static const cl_icd_dispatch* real;
static cl_icd_dispatch layered;
static double loaded;

static int is(const char* fault) {
    return getenv("FAULT") && strcmp(getenv("FAULT"), fault) == 0;
}

static size_t number(const char* variable) {
    return getenv(variable) ? strtoull(getenv(variable), NULL, 10) : 0;
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

static size_t size_of(cl_mem memory) {
    size_t size = 0;
    real->clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, NULL);
    return size;
}

#include "bad_memory.h"
#include "vendors.h"

static void spin_until(double moment) {
    while (seconds() < moment) {
    }
}

// With FAULT_TRACE, that file gets a line for each context and each buffer, after the number of its process.
static void trace(const char* format, size_t size) {
    FILE* file = getenv("FAULT_TRACE") ? fopen(getenv("FAULT_TRACE"), "a") : NULL;
    if (file) {
        fprintf(file, "%d ", getpid());
        fprintf(file, format, size);
        fclose(file);
    }
}

static cl_context create_context(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                                 void(CL_CALLBACK* notify)(const char*, const void*, size_t, void*), void* data, cl_int* code) {
    // As a card in exclusive mode: the process that holds the lock keeps the others out until it ends.
    if (is("exclusive") && flock(open(getenv("FAULT_ARMED"), O_CREAT | O_RDWR | O_CLOEXEC, 0600), LOCK_EX | LOCK_NB) != 0) {
        *code = CL_DEVICE_NOT_AVAILABLE;
        return NULL;
    }
    trace("context\n", 0);
    if (is("carve-out")) {
        carved_out();
    }
    if (is("context-takes")) {
        usleep(1000 * number("FAULT_MILLISECONDS"));
    }
    return real->clCreateContext(properties, count, devices, notify, data, code);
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

// The first device that is read from counts as the usual one.
static int is_on_other_device(cl_command_queue queue) {
    static cl_device_id usual;
    cl_device_id device;
    real->clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    usual = usual ? usual : device;
    return device != usual;
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void* to,
                          cl_uint waits, const cl_event* wait_list, cl_event* event) {
    static long reads;
    spoil_memory(queue);
    if (number("FAULT_BYTES") && size != number("FAULT_BYTES")) {
        return real->clEnqueueReadBuffer(queue, buffer, blocking, offset, size, to, waits, wait_list, event);
    }
    reads++;
    crash_or_hang("read-crash", "read-hang");
    struct sigaction handler;
    if (is("steal-signals") && sigaction(SIGSEGV, NULL, &handler) == 0) {
        // What is left once LLVM's one-shot handler has fired. Asks the kernel what it now has.
        struct { void* function; unsigned long flags; void* restorer; unsigned long mask; } installed;
        handler.sa_handler = SIG_DFL;
        sigaction(SIGSEGV, &handler, NULL);
        syscall(SYS_rt_sigaction, SIGSEGV, NULL, &installed, sizeof installed.mask);
        if (installed.function == NULL) {
            raise(SIGSEGV);
        }
    }
    if (is("read-segfault")) {
        *(volatile int*)0 = 0;
    }
    if ((is("other-device-reads-nothing") && is_on_other_device(queue)) || is("read-nothing") || (is("read-nothing-sometimes") && reads % 20 == 0)) {
        return real->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    }
    if (is("read-stalls-sometimes") && reads % 25 == 0) {
        usleep(2000);
    }
    if (is("read-takes")) {
        usleep(1000 * number("FAULT_MILLISECONDS"));
    }
    if (is("read-stops-at-4GiB") && offset < 1UL << 32 && offset + size > 1UL << 32) {
        size = (1UL << 32) - offset;
    }
    // With FAULT_ARMED, the first process to read creates that file and is spared.
    static int spared = -1;
    if (spared < 0) {
        spared = getenv("FAULT_ARMED") && fopen(getenv("FAULT_ARMED"), "wx");
    }
    // Only the link's load reads a buffer of exactly 1 MiB whole.
    int flip = (is("read-flip") && !spared) || (is("link-flip") && size == 1 << 20 && size_of(buffer) == size);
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
    if (is_vendor("apple") || is("slow-clock")) {
        *(cl_ulong*)value = *(cl_ulong*)value * 3 / 125;
    }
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

// Debian's PoCL takes no SPIR-V, so a module here is a header of 20 bytes and then OpenCL C.
static cl_program from_il(cl_context context, const void* module, size_t length, cl_int* code) {
    const char* source = (const char*)module + 20;
    length -= 20;
    return real->clCreateProgramWithSource(context, 1, &source, &length, code);
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* returned) {
    if (vendor()) {
        return vendor_device_info(device, name, size, value, returned);
    }
    const char* nvidia = name == CL_DEVICE_VENDOR ? "NVIDIA" : name == CL_DEVICE_EXTENSIONS ? "cl_khr_pci_bus_info" : NULL;
    if (getenv("FAULT_AS_NVIDIA") && (nvidia || name == CL_DEVICE_PCI_BUS_INFO_KHR)) {
        cl_device_pci_bus_info_khr bus = {0xfffe, 1, 0, 0};
        return nvidia ? answer(nvidia, strlen(nvidia) + 1, value, returned) : answer(&bus, sizeof bus, value, returned);
    }
    if (name == CL_DEVICE_IL_VERSION && (is("takes-spirv") || is("no-spirv"))) {
        const char* languages = is("takes-spirv") ? "SPIR-V_1.0" : "";
        return answer(languages, strlen(languages) + 1, value, returned);
    }
    cl_int code = real->clGetDeviceInfo(device, name, size, value, returned);
    if (value && name == CL_DEVICE_NAME && is("hostile-name")) {
        snprintf(value, size, "=<b>../a\"&,");
        memset((char*)value + strlen(value), 0, size - strlen(value));
    }
    if (value && is("discrete") && name == CL_DEVICE_TYPE) {
        *(cl_device_type*)value = CL_DEVICE_TYPE_GPU;
    }
    if (value && ((is("discrete") && name == CL_DEVICE_HOST_UNIFIED_MEMORY) || (is("no-images") && name == CL_DEVICE_IMAGE_SUPPORT))) {
        *(cl_bool*)value = CL_FALSE;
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

static size_t live_bytes;

// Counts a new object against FAULT_BYTES.
static cl_mem admit(cl_mem memory, cl_int* code) {
    if (!memory) {
        return NULL;
    }
    size_t size = size_of(memory);
    if (live_bytes + size > number("FAULT_BYTES")) {
        crash_or_hang("allocation-crash", "allocation-hang");
        if (is("allocation-refuse")) {
            real->clReleaseMemObject(memory);
            *code = CL_MEM_OBJECT_ALLOCATION_FAILURE;
            return NULL;
        }
    }
    live_bytes += size;
    if (size > 8 << 20 && first_large && is("allocation-alias")) {
        real->clRetainMemObject(first_large);
        return first_large;
    }
    if (size > 8 << 20 && size > number("FAULT_OFFSET") && size > number("FAULT_AGGRESSOR") && !first_large) {
        first_large = memory;
    }
    return memory;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* code) {
    trace("buffer %zu\n", size);
    if (is("carve-out") && size >= CARVE_OUT / 8) {
        flags |= CL_MEM_USE_HOST_PTR;
        host = carved_out();
    }
    if (is("address-line") && size > 8 << 20 && !first_large) {
        flags |= CL_MEM_USE_HOST_PTR;
        host = with_dead_address_line(size);
    }
    return admit(real->clCreateBuffer(context, flags, size, host, code), code);
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape, void* host,
                           cl_int* code) {
    if (is("address-line") && !first_large) {
        flags |= CL_MEM_USE_HOST_PTR;
        host = with_dead_address_line(shape->image_width * shape->image_height * 16);
    }
    return admit(real->clCreateImage(context, flags, format, shape, host, code), code);
}

static cl_int read_image(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin, const size_t* region, size_t row,
                         size_t slice, void* to, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    spoil_memory(queue);
    if (is("image-read-nothing")) {
        return CL_SUCCESS;
    }
    return real->clEnqueueReadImage(queue, image, blocking, origin, region, row, slice, to, waits, wait_list, event);
}

static cl_int image_to_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t* origin, const size_t* region, size_t offset,
                              cl_uint waits, const cl_event* wait_list, cl_event* event) {
    spoil_memory(queue);
    return real->clEnqueueCopyImageToBuffer(queue, image, buffer, origin, region, offset, waits, wait_list, event);
}

static cl_int release_memory(cl_mem memory) {
    live_bytes -= size_of(memory);
    first_large = memory == first_large ? NULL : first_large;
    return real->clReleaseMemObject(memory);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, const void* from,
                           cl_uint waits, const cl_event* wait_list, cl_event* event) {
    if (is("write-nothing") && (number("FAULT_BYTES") ? size == number("FAULT_BYTES") : size >= 4096)) {
        return real->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    }
    return real->clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, from, waits, wait_list, event);
}

static cl_int read_rectangle(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin, const size_t* host_origin,
                             const size_t* region, size_t row, size_t slice, size_t host_row, size_t host_slice, void* to, cl_uint waits,
                             const cl_event* wait_list, cl_event* event) {
    return real->clEnqueueReadBufferRect(queue, buffer, blocking, origin, host_origin, region, is("pitch-ignored") ? 0 : row, slice, host_row,
                                         host_slice, to, waits, wait_list, event);
}

static cl_mem first_argument, second_argument;

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    if (index == 0 && size == sizeof(cl_mem) && value) {
        first_argument = *(const cl_mem*)value;
    }
    if (index == 1 && size == sizeof(cl_mem) && value && is("launch-spoils")) {
        char name[256] = "";
        real->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
        second_argument = strcmp(name, getenv("FAULT_KERNEL")) == 0 ? *(const cl_mem*)value : second_argument;
    }
    return real->clSetKernelArg(kernel, index, size, value);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset, const size_t* global,
                     const size_t* local, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    char name[256] = "";
    real->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    spoil_memory(queue);
    if (getenv("FAULT_KERNEL") && strncmp(name, getenv("FAULT_KERNEL"), strlen(getenv("FAULT_KERNEL"))) == 0) {
        crash_or_hang("launch-crash", "launch-hang");
        static int launches;
        // One word of the kernel's second buffer is zero after it.
        if (is("launch-spoils")) {
            cl_uint zero = 0;
            cl_int code = real->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, wait_list, event);
            real->clEnqueueWriteBuffer(queue, second_argument, CL_TRUE, 640, sizeof zero, &zero, 0, NULL, NULL);
            return code;
        }
        if (is("launch-dropped") || (is("launch-dropped-sometimes") && ++launches % 2 == 0)) {
            return real->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
        }
    }
    // A cache of FAULT_BYTES that the device does not report: a read of more, at 1 KiB for each work-item, is far slower.
    if (is("hidden-cache") && strcmp(name, "read_global") == 0 && global[0] * 1024 > number("FAULT_BYTES")) {
        usleep(global[0] / 2);
    }
    toggle_bad_read(queue, 0);
    cl_int code = real->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, wait_list, event);
    toggle_bad_read(queue, 1);
    static int sums;
    if (is("wrong-arithmetic") && strcmp(name, "arithmetic") == 0 && ++sums == 3) {
        cl_ulong sum;
        real->clEnqueueReadBuffer(queue, first_argument, CL_TRUE, 800, sizeof sum, &sum, 0, NULL, NULL);
        sum++;
        real->clEnqueueWriteBuffer(queue, first_argument, CL_TRUE, 800, sizeof sum, &sum, 0, NULL, NULL);
    }
    return code;
}

static cl_int program_info(cl_program program, cl_program_info name, size_t size, void* value, size_t* returned) {
    if (name == CL_PROGRAM_BINARY_SIZES && is("binary-query-fails")) {
        return CL_INVALID_PROGRAM;
    }
    cl_int code = real->clGetProgramInfo(program, name, size, value, returned);
    if (name == CL_PROGRAM_BINARY_SIZES && value && is("binary-empty")) {
        memset(value, 0, size);
    }
    return code;
}

// Takes effect when this library is also in LD_PRELOAD: as on Windows, a file that another program has open cannot be replaced.
int rename(const char* from, const char* to) {
    const char* open = getenv("FAULT_OPEN_FILE");
    if (open && strlen(to) >= strlen(open) && strcmp(to + strlen(to) - strlen(open), open) == 0 && access(to, F_OK) == 0) {
        errno = EACCES;
        return -1;
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

// Takes effect when this library is also in LD_PRELOAD: the process dies halfway through writing a cache entry.
ssize_t write(int file, const void* bytes, size_t count) {
    int doomed = is("killed-writing") && count > 8 && memcmp(bytes, "clgauge\1", 8) == 0;
    ssize_t written = syscall(SYS_write, file, bytes, doomed ? count / 2 : count);
    if (doomed) {
        raise(SIGKILL);
    }
    return written;
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size,
                          cl_uint waits, const cl_event* wait_list, cl_event* event) {
    spoil_memory(queue);
    crash_or_hang("copy-crash", "copy-hang");
    if (is("copy-nothing")) {
        return real->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    }
    return real->clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, waits, wait_list, event);
}

// As if a kernel had damaged the process: only its first build works.
static cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                            void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
    static int builds;
    if ((++builds > 1 && is("second-build-crash")) || (is("build-crash") && options && strstr(options, "CRASH"))) {
        raise(SIGKILL);
    }
    double start = seconds();
    cl_int code = real->clBuildProgram(program, count, devices, options, notify, data);
    if (is("build-takes")) {
        usleep(1e6 * fmax(0, start + number("FAULT_MILLISECONDS") / 1e3 - seconds()));
    }
    // As a compiler that takes long to load.
    if (is("slow-compiler")) {
        usleep(builds == 1 ? 4000000 : 260000);
    }
    // As a cache that no switch turns off: only options that differ from the last build's are slow.
    static char last_options[256];
    if (is("remembers-builds") && options && strcmp(options, last_options) != 0) {
        snprintf(last_options, sizeof last_options, "%s", options);
        usleep(1000000);
    }
    if (is("build-slow")) {
        spin_until(seconds() + (seconds() - start) * number("FAULT_PERCENT") / 100);
    }
    return code;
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
    loaded = seconds();
    layered.clEnqueueReadBuffer = read_buffer;
    layered.clEnqueueReadBufferRect = read_rectangle;
    layered.clEnqueueReadImage = read_image;
    layered.clEnqueueCopyImageToBuffer = image_to_buffer;
    layered.clSetKernelArg = set_argument;
    layered.clEnqueueMapBuffer = map_buffer;
    layered.clGetEventProfilingInfo = profiling_info;
    layered.clCreateContext = create_context;
    layered.clCreateBuffer = create_buffer;
    layered.clCreateImage = create_image;
    layered.clReleaseMemObject = release_memory;
    layered.clEnqueueWriteBuffer = write_buffer;
    layered.clEnqueueNDRangeKernel = launch;
    layered.clGetProgramInfo = program_info;
    layered.clEnqueueCopyBuffer = copy_buffer;
    layered.clBuildProgram = build_program;
    layered.clGetDeviceIDs = device_ids;
    layered.clGetDeviceInfo = device_info;
    layered.clCreateProgramWithBinary = from_binary;
    layered.clCreateProgramWithIL = from_il;
    layered.clGetPlatformInfo = platform_info;
    *entries_returned = sizeof(layered) / sizeof(void*);
    *dispatch = &layered;
    return CL_SUCCESS;
}
