# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Runs the kernel k(out[, image]) in one group of 4 work-items, and prints the first 4 words of `out`.

Usage: run_kernel.py OPENCL_LIBRARY MODULE.spv [--image] [ID:STRUCT_FORMAT:VALUE...]

The image is 2 by 2, of four floats that count up from 0. The triples set specialization constants.
"""

import struct
import sys
from ctypes import CDLL, byref, c_float, c_int, c_size_t, c_uint, c_uint64, c_void_p, create_string_buffer, sizeof
from pathlib import Path

DEVICE_TYPE_CPU, COPY_HOST_PTR, RGBA, FLOAT, BUILD_LOG = c_uint64(2), c_uint64(32), 0x10B5, 0x10DE, 0x1183
library, module, *settings = sys.argv[1:]
cl = CDLL(library)


def call(name, *arguments):
    if status := cl[name](*arguments):
        sys.exit(f"{name} failed with {status}")


def create(name, *arguments):
    function, status = cl[name], c_int()
    function.restype = c_void_p
    handle = c_void_p(function(*arguments, byref(status)))
    if status.value:
        sys.exit(f"{name} failed with {status.value}")
    return handle


platform, device = c_void_p(), c_void_p()
call("clGetPlatformIDs", 1, byref(platform), None)
call("clGetDeviceIDs", platform, DEVICE_TYPE_CPU, 1, byref(device), None)
context = create("clCreateContext", None, 1, byref(device), None, None)
binary = Path(module).read_bytes()
program = create("clCreateProgramWithIL", context, binary, c_size_t(len(binary)))
for spec_id, form, value in (setting.split(":") for setting in settings if ":" in setting):
    bits = struct.pack(form, float(value) if form in "fd" else int(value))
    call("clSetProgramSpecializationConstant", program, int(spec_id), c_size_t(len(bits)), bits)
if cl.clBuildProgram(program, 1, byref(device), b"", None, None):
    log = create_string_buffer(1 << 16)
    cl.clGetProgramBuildInfo(program, device, BUILD_LOG, c_size_t(len(log)), log, None)
    sys.exit(f"clBuildProgram failed: {log.value.decode()}")

out = (c_int * 4)()
memory = [create("clCreateBuffer", context, COPY_HOST_PTR, c_size_t(sizeof(out)), out)]
if "--image" in settings:
    form, texels, two = (c_uint * 2)(RGBA, FLOAT), (c_float * 16)(*range(16)), c_size_t(2)
    memory.append(create("clCreateImage2D", context, COPY_HOST_PTR, form, two, two, c_size_t(0), texels))
kernel = create("clCreateKernel", program, b"k")
for index, argument in enumerate(memory):
    call("clSetKernelArg", kernel, index, c_size_t(sizeof(argument)), byref(argument))
queue = create("clCreateCommandQueueWithProperties", context, device, None)
items = byref(c_size_t(len(out)))
call("clEnqueueNDRangeKernel", queue, kernel, 1, None, items, items, 0, None, None)
call("clEnqueueReadBuffer", queue, memory[0], True, c_size_t(0), c_size_t(sizeof(out)), out, 0, None, None)
print("out:", *out)
