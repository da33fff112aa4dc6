// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// launch MODULE.spv
//
// Runs the kernel k(in, out) on the first OpenCL device, in 16 groups of 64
// work-items. `in` counts from 0. Prints the first numbers of `out`, and the
// sum of all.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { GroupSize = 64, Items = 16 * GroupSize };

static void check(cl_int Status, const char *Step) {
  if (Status != CL_SUCCESS) {
    fprintf(stderr, "cannot %s: error %d\n", Step, Status);
    exit(1);
  }
}

static cl_kernel build(cl_context Context, cl_device_id Device,
                       const char *Path) {
  static char Module[1 << 20];
  FILE *File = fopen(Path, "rb");
  if (!File) {
    perror(Path);
    exit(1);
  }
  size_t Size = fread(Module, 1, sizeof Module, File);
  fclose(File);
  cl_int Status;
  cl_program Program = clCreateProgramWithIL(Context, Module, Size, &Status);
  check(Status, "load the module");
  check(clBuildProgram(Program, 1, &Device, "", NULL, NULL),
        "build the module");
  cl_kernel Kernel = clCreateKernel(Program, "k", &Status);
  check(Status, "find the kernel");
  return Kernel;
}

int main(int Count, char **Arguments) {
  if (Count != 2) {
    fputs("usage: launch MODULE.spv\n", stderr);
    return 1;
  }
  cl_platform_id Platform;
  cl_device_id Device;
  cl_int Status;
  check(clGetPlatformIDs(1, &Platform, NULL), "find a driver");
  check(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, NULL),
        "find a device");
  cl_context Context = clCreateContext(NULL, 1, &Device, NULL, NULL, &Status);
  check(Status, "make a context");
  cl_command_queue Queue =
      clCreateCommandQueueWithProperties(Context, Device, NULL, &Status);
  check(Status, "make a queue");
  cl_kernel Kernel = build(Context, Device, Arguments[1]);

  static float In[Items], Out[Items];
  for (int I = 0; I < Items; ++I)
    In[I] = (float)I;
  cl_mem Buffers[2];
  for (cl_uint I = 0; I < 2; ++I) {
    Buffers[I] = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, sizeof In,
                                I ? Out : In, &Status);
    check(Status, "make a buffer");
    check(clSetKernelArg(Kernel, I, sizeof(cl_mem), &Buffers[I]),
          "pass a buffer");
  }
  // Dynamic shared memory is the last argument, and the host gives its size.
  cl_uint NumArguments = 0;
  clGetKernelInfo(Kernel, CL_KERNEL_NUM_ARGS, sizeof NumArguments,
                  &NumArguments, NULL);
  if (NumArguments == 3)
    check(clSetKernelArg(Kernel, 2, GroupSize * sizeof(float), NULL),
          "reserve shared memory");

  // OpenCL counts the whole grid in work-items, where CUDA counts blocks.
  size_t Grid = Items, Group = GroupSize;
  check(clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Grid, &Group, 0, NULL,
                               NULL),
        "launch the kernel");
  check(clEnqueueReadBuffer(Queue, Buffers[1], CL_TRUE, 0, sizeof Out, Out, 0,
                            NULL, NULL),
        "read the result");
  double Sum = 0;
  for (int I = 0; I < Items; ++I)
    Sum += Out[I];
  printf("%.1f %.1f %.1f ..., in all %.0f\n", Out[0], Out[1], Out[2], Sum);
  return 0;
}
