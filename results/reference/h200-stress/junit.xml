<?xml version="1.0" encoding="UTF-8"?><testsuite name="NVIDIA H200" tests="1" failures="0" errors="0" skipped="0">
<testcase classname="stress.multiple" name="buffer" time="1.362"><system-out>pass, 141,724 MiB of 143,155 MiB: refused at 143,155 MiB: clEnqueueNDRangeKernel(touch, global [1]) failed: CL_MEM_OBJECT_ALLOCATION_FAILURE
throttled by its power limit in 1 of 2 readings</system-out></testcase></testsuite>
