<?xml version="1.0" encoding="UTF-8"?><testsuite name="pthread-haswell-AMD EPYC" tests="1" failures="0" errors="0" skipped="0">
<testcase classname="stress.multiple" name="buffer" time="9.917"><system-out>pass, 11,028 MiB of 11,028 MiB: target lowered to 11,028 MiB: the device shares the host's memory, so half of it is the most</system-out></testcase></testsuite>
