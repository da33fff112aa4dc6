// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Fixtures.h"
#include "LLVMSPIRVC.h"

using namespace fixtures;
using namespace llvm;

namespace {

struct CAPI : testing::Test {
  ~CAPI() override {
    LLVMSPIRVDisposeMessage(Message);
    LLVMSPIRVDisposeBuffer(&Spirv);
    LLVMSPIRVDisposeBuffer(&IR);
    LLVMSPIRVDisposeOptions(Options);
  }
  int write(StringRef Text) {
    LLVMSPIRVDisposeMessage(Message);
    LLVMSPIRVDisposeBuffer(&Spirv);
    return LLVMSPIRVWriteBuffer(Text.data(), Text.size(), Options, &Spirv,
                                &Message);
  }
  int set(const char *Name, const char *Value) {
    return LLVMSPIRVSetOption(Options, Name, Value, nullptr);
  }

  LLVMSPIRVOptionsRef Options = LLVMSPIRVCreateOptions();
  LLVMSPIRVBuffer Spirv = {}, IR = {};
  char *Message = nullptr;
  std::string Seen;
};

TEST_F(CAPI, NoExtensionIsWrittenUnlessAllowedAndAllAreRead) {
  EXPECT_EQ(write(Clock), 18);
  EXPECT_PRED2(contains, Message, "SPV_KHR_shader_clock");
  EXPECT_FALSE(Spirv.Data);
  EXPECT_EQ(set("spirv-ext", "+all,+SPV_none"), 1);
  EXPECT_EQ(write(Clock), 18);
  EXPECT_EQ(set("spirv-ext", "-all,+SPV_KHR_shader_clock"), 0);
  ASSERT_EQ(write(Clock), 0);
  EXPECT_FALSE(Message);
  ASSERT_EQ(
      LLVMSPIRVReadBuffer(Spirv.Data, Spirv.Size, nullptr, 1, &IR, nullptr), 0);
  EXPECT_PRED2(contains, IR.Data, "clock_read_device");
}

TEST_F(CAPI, ADeviceIsDescribedByWhatItsQueriesGive) {
  const char *Queries[] = {"CL_DEVICE_VERSION", "CL_DEVICE_IL_VERSION",
                           "CL_DEVICE_EXTENSIONS"};
  const char *Values[] = {"OpenCL 3.0 NEO", "SPIR-V_1.2 SPIR-V_1.1",
                          "cl_khr_kernel_clock"};
  EXPECT_EQ(LLVMSPIRVSetDevice(Options, Queries, Values, 1, &Message), 1);
  EXPECT_PRED2(contains, Message, "CL_DEVICE_IL_VERSION");
  EXPECT_EQ(write(Clock), 18);
  EXPECT_EQ(LLVMSPIRVSetDevice(Options, Queries, Values, 3, nullptr), 0);
  EXPECT_EQ(write(Clock), 0);
  EXPECT_EQ(write(R"(target triple = "spir64"
                     @wide = addrspace(1) global double 1.0)"),
            26);
  EXPECT_PRED2(contains, Message, "the device lacks cl_khr_fp64");
}

TEST_F(CAPI, WhatIsNotIRIsAnError) {
  for (StringRef Text : {"define", "BC\xC0\xDE", "BC\xC0\xDE...."})
    EXPECT_EQ(write(Text), 11) << Text.str();
}

TEST_F(CAPI, WhatIsNotSpirvIsAnError) {
  LLVMContext Context;
  LLVMModuleRef M = nullptr;
  EXPECT_EQ(
      LLVMSPIRVReadModule(wrap(&Context), nullptr, 0, Options, &M, &Message),
      19);
  EXPECT_FALSE(M);
}

TEST_F(CAPI, BitcodeThatWasReadIsWritten) {
  ASSERT_EQ(write(TwoKernels), 0);
  ASSERT_EQ(
      LLVMSPIRVReadBuffer(Spirv.Data, Spirv.Size, Options, 0, &IR, nullptr), 0);
  EXPECT_EQ(StringRef(IR.Data, 2), "BC");
  EXPECT_EQ(write({IR.Data, IR.Size}), 0) << Message;
}

TEST_F(CAPI, ReportsWhatAModuleDeclares) {
  ASSERT_EQ(set("spirv-ext", "+SPV_KHR_shader_clock"), 0);
  ASSERT_EQ(set("spirv-max-version", "1.0"), 0);
  ASSERT_EQ(write(Clock), 0);
  auto Check = [](const LLVMSPIRVReport *Report, void *Text) {
    EXPECT_EQ(Report->Version, 0x10000U);
    // Physical64, and OpenCL.
    EXPECT_EQ(Report->AddressingModel, 2U);
    EXPECT_EQ(Report->MemoryModel, 2U);
    std::string &Seen = *static_cast<std::string *>(Text);
    for (size_t I = 0; I < Report->NumCapabilities; ++I)
      Seen += std::to_string(Report->Capabilities[I]) + "=" +
              Report->CapabilityNames[I] + " ";
    for (StringRef Name : ArrayRef(Report->Extensions, Report->NumExtensions))
      Seen += Name.str() + " ";
    for (StringRef Name :
         ArrayRef(Report->InstructionSets, Report->NumInstructionSets))
      Seen += Name.str() + " ";
  };
  ASSERT_EQ(LLVMSPIRVVisitReport(Spirv.Data, Spirv.Size, Check, &Seen, nullptr),
            0);
  EXPECT_PRED2(contains, Seen, "6=Kernel ");
  EXPECT_PRED2(contains, Seen, "5055=ShaderClockKHR SPV_KHR_shader_clock ");
  EXPECT_PRED2(contains, Seen, " OpenCL.DebugInfo.100 ");

  Seen.clear();
  EXPECT_EQ(LLVMSPIRVVisitReport("junk", 4, Check, &Seen, nullptr), 19);
  EXPECT_EQ(Seen, "");
}

TEST_F(CAPI, ReadsText) {
  ASSERT_EQ(write(TwoKernels), 0);
  std::string Text =
      cantFail(SPIRV::SPIRVModule::parse({Spirv.Data, Spirv.Size})).text();
  ASSERT_EQ(
      LLVMSPIRVReadBuffer(Text.data(), Text.size(), Options, 1, &IR, nullptr),
      0);
  EXPECT_PRED2(contains, IR.Data, "@second(");
}

TEST_F(CAPI, ListsImportsAndExports) {
  ASSERT_EQ(write(R"(
    @count = addrspace(1) global i32 0
    declare spir_func void @helper()
    define spir_kernel void @k() {
      call spir_func void @helper()
      ret void
    })"),
            0);
  LLVMSPIRVForEachSymbol(
      Spirv.Data, Spirv.Size,
      [](const char *Name, LLVMBool IsImport, LLVMBool IsFunction, void *Text) {
        *static_cast<std::string *>(Text) +=
            std::string(IsImport ? "<" : ">") + Name + (IsFunction ? "()" : "");
      },
      &Seen, nullptr);
  EXPECT_EQ(Seen, "<helper()>count");
}

TEST_F(CAPI, SpecializesAndWarns) {
  ASSERT_EQ(write(TwoKernels), 0);
  LLVMSPIRVForEachSpecConstant(
      Spirv.Data, Spirv.Size,
      [](uint32_t ID, uint32_t, const char *Type, void *Text) {
        *static_cast<std::string *>(Text) += std::to_string(ID) + ":" + Type;
      },
      &Seen, nullptr);
  EXPECT_EQ(Seen, "7:i32");
  LLVMSPIRVSetSpecConstant(Options, 7, 42);
  LLVMSPIRVSetSpecConstant(Options, 8, 42);
  LLVMSPIRVSetWarningHandler(
      Options,
      [](const char *Warning, void *Text) {
        *static_cast<std::string *>(Text) = Warning;
      },
      &Seen);
  ASSERT_EQ(
      LLVMSPIRVReadBuffer(Spirv.Data, Spirv.Size, Options, 1, &IR, nullptr), 0);
  EXPECT_PRED2(contains, IR.Data, "store i32 42");
  EXPECT_PRED2(contains, Seen, "no specialization constant 8");
}

} // namespace
