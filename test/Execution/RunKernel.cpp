// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// llvm-spirv-run MODULE... -- [groups=X,Y,Z items=X,Y,Z] WORD...
//
// Runs each module's kernel k(in, out) in one group of work-items, as many as
// the kernel requires or else one. `in` has the 32-bit WORDs, and `out` starts
// as zeros. Prints `out` up to its last word that is not zero, and fails unless
// the modules agree. `groups` and `items` give another launch, and a third
// argument of the kernel gets 1 KiB of local memory. A module whose name ends
// in .cl is source, for the driver to compile.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace {

using Words = std::vector<cl_uint>;
constexpr size_t BufferWords = 256;

/// In each dimension. No items means those that the kernel requires.
struct Launch {
  size_t Groups[3] = {1, 1, 1}, Items[3] = {};
};

/// False unless \p Word is \p Key and then up to three sizes.
bool parseSizes(const char *Word, const std::string &Key, size_t *Sizes) {
  if (std::string(Word).rfind(Key, 0) != 0)
    return false;
  std::istringstream List(Word + Key.size());
  for (int Axis = 0; Axis < 3; ++Axis) {
    std::string Size;
    Sizes[Axis] = std::getline(List, Size, ',') ? std::stoul(Size) : 1;
  }
  return true;
}

void check(cl_int Status, const char *What) {
  if (Status == CL_SUCCESS)
    return;
  std::fprintf(stderr, "%s failed with %d\n", What, Status);
  std::exit(1);
}

cl_device_id findDevice() {
  cl_platform_id Platforms[16];
  cl_uint Count = 0;
  clGetPlatformIDs(std::size(Platforms), Platforms, &Count);
  for (cl_uint I = 0; I < Count && I < std::size(Platforms); ++I) {
    cl_device_id Device;
    char Languages[1024] = "";
    if (clGetDeviceIDs(Platforms[I], CL_DEVICE_TYPE_ALL, 1, &Device, nullptr) ==
            CL_SUCCESS &&
        clGetDeviceInfo(Device, CL_DEVICE_IL_VERSION, sizeof Languages,
                        Languages, nullptr) == CL_SUCCESS &&
        std::string(Languages).find("SPIR-V") != std::string::npos)
      return Device;
  }
  return nullptr;
}

cl_kernel build(cl_context Context, cl_device_id Device, const char *Path) {
  std::ifstream File(Path, std::ios::binary);
  std::string Bytes(std::istreambuf_iterator<char>(File), {});
  cl_int Status;
  const char *Source = Bytes.c_str();
  cl_program Program =
      std::filesystem::path(Path).extension() == ".cl"
          ? clCreateProgramWithSource(Context, 1, &Source, nullptr, &Status)
          : clCreateProgramWithIL(Context, Bytes.data(), Bytes.size(), &Status);
  check(Status, "creating the program");
  Status = clBuildProgram(Program, 1, &Device, "", nullptr, nullptr);
  if (Status != CL_SUCCESS) {
    std::string Log(1 << 16, 0);
    clGetProgramBuildInfo(Program, Device, CL_PROGRAM_BUILD_LOG, Log.size(),
                          Log.data(), nullptr);
    std::fprintf(stderr, "%s: %s\n", Path, Log.c_str());
  }
  check(Status, "clBuildProgram");
  cl_kernel Kernel = clCreateKernel(Program, "k", &Status);
  check(Status, "clCreateKernel");
  return Kernel;
}

Words run(cl_context Context, cl_device_id Device, const char *Path, Words In,
          Launch Sizes) {
  cl_kernel Kernel = build(Context, Device, Path);
  cl_int Status;
  Words Out(BufferWords);
  cl_mem Buffer = nullptr;
  for (Words *Data : {&In, &Out}) {
    Data->resize(BufferWords);
    Buffer =
        clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR,
                       BufferWords * sizeof(cl_uint), Data->data(), &Status);
    check(Status, "clCreateBuffer");
    check(clSetKernelArg(Kernel, Data == &Out, sizeof(cl_mem),
                         static_cast<const void *>(&Buffer)),
          "clSetKernelArg");
  }
  cl_uint NumArguments = 0;
  clGetKernelInfo(Kernel, CL_KERNEL_NUM_ARGS, sizeof NumArguments,
                  &NumArguments, nullptr);
  if (NumArguments == 3)
    check(clSetKernelArg(Kernel, 2, BufferWords * sizeof(cl_uint), nullptr),
          "clSetKernelArg");
  cl_uint Rank = Sizes.Items[0] ? 3 : 1;
  if (!Sizes.Items[0])
    clGetKernelWorkGroupInfo(Kernel, Device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                             sizeof Sizes.Items, Sizes.Items, nullptr);
  size_t Grid[3];
  for (int Axis = 0; Axis < 3; ++Axis) {
    Sizes.Items[Axis] += !Sizes.Items[Axis];
    Grid[Axis] = Sizes.Groups[Axis] * Sizes.Items[Axis];
  }
  cl_command_queue Queue =
      clCreateCommandQueueWithProperties(Context, Device, nullptr, &Status);
  check(Status, "clCreateCommandQueueWithProperties");
  check(clEnqueueNDRangeKernel(Queue, Kernel, Rank, nullptr, Grid, Sizes.Items,
                               0, nullptr, nullptr),
        "clEnqueueNDRangeKernel");
  check(clEnqueueReadBuffer(Queue, Buffer, CL_TRUE, 0,
                            BufferWords * sizeof(cl_uint), Out.data(), 0,
                            nullptr, nullptr),
        "clEnqueueReadBuffer");
  while (!Out.empty() && !Out.back())
    Out.pop_back();
  return Out;
}

} // namespace

int main(int argc, char **argv) {
  cl_device_id Device = findDevice();
  if (!Device) {
    std::fputs("no OpenCL device takes SPIR-V\n", stderr);
    return 1;
  }
  int Dashes = 1;
  while (Dashes < argc && argv[Dashes] != std::string("--"))
    ++Dashes;
  Words In, First;
  Launch Sizes;
  for (int I = Dashes + 1; I < argc; ++I)
    if (!parseSizes(argv[I], "groups=", Sizes.Groups) &&
        !parseSizes(argv[I], "items=", Sizes.Items))
      In.push_back(std::strtoll(argv[I], nullptr, 0));

  cl_int Status;
  cl_context Context =
      clCreateContext(nullptr, 1, &Device, nullptr, nullptr, &Status);
  check(Status, "clCreateContext");
  for (int I = 1; I < Dashes; ++I) {
    Words Out = run(Context, Device, argv[I], In, Sizes);
    if (I > 1 && Out != First) {
      std::fprintf(stderr, "%s and %s disagree\n", argv[1], argv[I]);
      return 1;
    }
    First = Out;
  }
  std::printf("out:");
  for (cl_uint Word : First)
    std::printf(" %x", Word);
  std::printf("\n");
}
