<?xml version="1.0" encoding="UTF-8"?><testsuite name="NVIDIA H100 80GB HBM3" tests="1" failures="0" errors="0" skipped="0">
<testcase classname="stress.multiple" name="buffer" time="1.204"><system-out>pass, 80,269 MiB of 81,079 MiB: refused at 81,079 MiB: clEnqueueNDRangeKernel(touch, global [1]) failed: CL_MEM_OBJECT_ALLOCATION_FAILURE</system-out></testcase></testsuite>
