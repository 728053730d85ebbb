<?xml version="1.0" encoding="UTF-8"?><testsuite name="NVIDIA H200" tests="6" failures="0" errors="0" skipped="0">
<testcase classname="stress.single" name="buffer" time="0.638"><system-out>pass, 35,788 MiB of 35,788 MiB</system-out></testcase>
<testcase classname="stress.single" name="image2d_read" time="0.394"><system-out>pass, 16,384 MiB of 16,384 MiB: target lowered to 16,384 MiB: an image has at most 32768 x 32768 pixels</system-out></testcase>
<testcase classname="stress.single" name="image2d_write" time="0.227"><system-out>pass, 16,384 MiB of 16,384 MiB: target lowered to 16,384 MiB: an image has at most 32768 x 32768 pixels</system-out></testcase>
<testcase classname="stress.single" name="buffer_non_blocking" time="0.128"><system-out>pass, 35,788 MiB of 35,788 MiB</system-out></testcase>
<testcase classname="stress.single" name="image2d_read_non_blocking" time="0.136"><system-out>pass, 16,384 MiB of 16,384 MiB: target lowered to 16,384 MiB: an image has at most 32768 x 32768 pixels</system-out></testcase>
<testcase classname="stress.single" name="image2d_write_non_blocking" time="0.136"><system-out>pass, 16,384 MiB of 16,384 MiB: target lowered to 16,384 MiB: an image has at most 32768 x 32768 pixels</system-out></testcase></testsuite>
