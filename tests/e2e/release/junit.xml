<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="crosslane" tests="14" failures="0" errors="0" skipped="7" time="0.168">
  <testsuite name="vulkan-lavapipe-22.3.6" tests="7" failures="0" errors="0" skipped="4" time="0.010">
    <testcase classname="vulkan-lavapipe-22.3.6" name="area.sums.float.0" time="0.001"></testcase>
    <testcase classname="vulkan-lavapipe-22.3.6" name="area.sums.float.1" time="0.002"><skipped message="known to fail: sums: 4 of 4 elements differ"></skipped></testcase>
    <testcase classname="vulkan-lavapipe-22.3.6" name="area.sums.uint.0" time="0.004"></testcase>
    <testcase classname="vulkan-lavapipe-22.3.6" name="area.sums.uint.1" time="0.002"><skipped message="known to fail: sums: 4 of 4 elements differ"></skipped></testcase>
    <testcase classname="vulkan-lavapipe-22.3.6" name="hash" time="0.001"></testcase>
    <testcase classname="vulkan-lavapipe-22.3.6" name="huge" time="0.000"><skipped message="the group size is 1000000, over the device&apos;s limit of 1024 (max_group_size)"></skipped></testcase>
    <testcase classname="vulkan-lavapipe-22.3.6" name="twice.of_four" time="0.000"><skipped message="a piglit test is written in OpenCL C, which only OpenCL devices run"></skipped></testcase>
  </testsuite>
  <testsuite name="opencl-pocl-3.1" tests="7" failures="0" errors="0" skipped="3" time="0.158">
    <testcase classname="opencl-pocl-3.1" name="area.sums.float.0" time="0.001"></testcase>
    <testcase classname="opencl-pocl-3.1" name="area.sums.float.1" time="0.037"><skipped message="known to fail: sums: 4 of 4 elements differ"></skipped></testcase>
    <testcase classname="opencl-pocl-3.1" name="area.sums.uint.0" time="0.001"></testcase>
    <testcase classname="opencl-pocl-3.1" name="area.sums.uint.1" time="0.048"><skipped message="known to fail: sums: 4 of 4 elements differ"></skipped></testcase>
    <testcase classname="opencl-pocl-3.1" name="hash" time="0.036"></testcase>
    <testcase classname="opencl-pocl-3.1" name="huge" time="0.000"><skipped message="the group size is 1000000, over the device&apos;s limit of 4096 (max_group_size)"></skipped></testcase>
    <testcase classname="opencl-pocl-3.1" name="twice.of_four" time="0.034"></testcase>
  </testsuite>
</testsuites>
