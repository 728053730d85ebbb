// The yardstick for the harness: blocking reads in a plain loop, with nothing else in it.
// Usage: read_loop PLATFORM DEVICE BYTES pageable|pinned WARM_UP_MS MEASURE_MS     Prints microseconds a read.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void check(cl_int code) {
    if (code != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", code);
        exit(1);
    }
}

static double now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static double read_for(double us, cl_command_queue queue, cl_mem buffer, size_t bytes, void* destination) {
    double start = now_us(), end;
    long reads = 0;
    do {
        check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, destination, 0, NULL, NULL));
        reads++;
    } while ((end = now_us()) - start < us);
    return (end - start) / reads;
}

int main(int argc, char** argv) {
    if (argc != 7) {
        return 2;
    }
    cl_platform_id platforms[64];
    cl_device_id devices[64];
    cl_int code;
    size_t bytes = strtoull(argv[3], NULL, 10);
    check(clGetPlatformIDs(64, platforms, NULL));
    check(clGetDeviceIDs(platforms[atoi(argv[1])], CL_DEVICE_TYPE_ALL, 64, devices, NULL));
    cl_device_id device = devices[atoi(argv[2])];
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
    check(code);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &code);
    check(code);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &code);
    check(code);

    unsigned char* destination = aligned_alloc(4096, (bytes + 4095) / 4096 * 4096);
    if (strcmp(argv[4], "pinned") == 0) {
        cl_mem pinned = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &code);
        check(code);
        destination = clEnqueueMapBuffer(queue, pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &code);
        check(code);
    }
    for (size_t i = 0; i < bytes; i++) {
        destination[i] = (i * 0x9E3779B1u) >> 24;
    }
    check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, destination, 0, NULL, NULL));

    read_for(atof(argv[5]) * 1e3, queue, buffer, bytes, destination);
    printf("%f\n", read_for(atof(argv[6]) * 1e3, queue, buffer, bytes, destination));
    return 0;
}
