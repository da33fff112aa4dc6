// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What a program needs to do the command's work: loading IR, options by name,
// the phases, and the facts of an error.

#include "Fixtures.h"
#include "LLVMSPIRVDevice.h"
#include "LLVMSPIRVNamedOptions.h"

using namespace fixtures;
using namespace llvm;
using namespace SPIRV;

namespace {

struct Client : testing::Test, WithContext {
  Diagnostic failureOfWriting(StringRef Text) {
    return takeDiagnostic(toSPIRV(*parse(Text), Opts).takeError());
  }

  TranslatorOpts Opts;
  std::string Why;
};

TEST_F(Client, GetsADiagnosticForABadDevice) {
  auto Check = [](Error E, StringRef Words) {
    EXPECT_TRUE(E.isA<TranslationError>());
    Diagnostic What = takeDiagnostic(std::move(E));
    EXPECT_EQ(What.Kind, ErrorKind::InvalidOption);
    EXPECT_TRUE(contains(What.Message, Words)) << What.Message;
  };
  Check(useEnvironment(Opts, "opencl9"), "none of the environments");
  Check(useDevice(Opts, {}), "CL_DEVICE_VERSION");
  Check(useDevice(Opts, {{"CL_DEVICE_VERSION", "OpenCL 3.0"}}), "no SPIR-V");
  Check(parseClinfo("{").takeError(), "clinfo --json");
  Check(parseClinfo("{}").takeError(), "0 devices");
  Check(parseClinfo(std::string(99, '[')).takeError(), "nests");
}

TEST_F(Client, NeverTakesAnErrorForSuccess) {
  Diagnostic What = takeDiagnostic(
      joinErrors(createStringError("first"), createStringError("second")));
  EXPECT_EQ(What.Kind, ErrorKind::Unclassified);
  EXPECT_EQ(What.Message, "Unclassified: first");
  EXPECT_EQ(takeDiagnostic(make_error<TranslationError>(Diagnostic())).Kind,
            ErrorKind::Unclassified);
  EXPECT_EQ(takeDiagnostic(Error::success()).Kind, ErrorKind::Success);
}

TEST_F(Client, TellsFormatsApart) {
  std::string Binary = binaryOf(TwoKernels);
  EXPECT_EQ(identifyFormat(Binary), InputFormat::SPIRVBinary);
  EXPECT_EQ(identifyFormat(cantFail(SPIRVModule::parse(Binary)).text()),
            InputFormat::SPIRVText);
  EXPECT_EQ(identifyFormat(cantFail(saveIR(*parse(Clock), false))),
            InputFormat::Bitcode);
  EXPECT_EQ(identifyFormat(cantFail(saveIR(*parse(Clock), true))),
            InputFormat::IRText);
  EXPECT_EQ(identifyFormat("; A comment.\n%1 = OpTypeVoid"),
            InputFormat::SPIRVAssembly);
  EXPECT_EQ(identifyFormat("%Op = type {}"), InputFormat::IRText);
  EXPECT_EQ(identifyFormat("kernel void k() {}"), InputFormat::OtherText);
  EXPECT_EQ(identifyFormat("\xEF\xBB\xBF"), InputFormat::Empty);
}

TEST_F(Client, SeesEachPhaseEnd) {
  std::vector<Phase> Ended;
  auto Record = [&](Phase P) { Ended.push_back(P); };
  auto M = cantFail(loadIR(Context, {TwoKernels, "k.ll"}, Opts, Record));
  Words Binary = cantFail(toSPIRV(*M, Opts, Record));
  EXPECT_EQ(Ended, std::vector({Phase::Parse, Phase::Verify, Phase::Lower,
                                Phase::Write}));
  Ended.clear();
  Opts.setVerifyEnabled(true);
  cantFail(cantFail(SPIRVModule::parse(binaryOf(TwoKernels)))
               .toLLVM(Context, Opts, Record));
  EXPECT_EQ(Ended, std::vector({Phase::Read, Phase::Verify}));
}

TEST_F(Client, SetsOptionsByName) {
  EXPECT_TRUE(setNamedOption(Opts, "spirv-max-version", "1.2", Why));
  EXPECT_FALSE(setNamedOption(Opts, "spirv-max-version", "1.7", Why));
  EXPECT_EQ(Opts.getMaxVersion(), VersionNumber::SPIRV_1_2);
  EXPECT_FALSE(setNamedOption(Opts, "spirv-mem2ref", "", Why));
  EXPECT_PRED2(contains, Why, "did you mean 'spirv-mem2reg'?");

  // Whatever the table lists as a switch or as a choice is taken.
  for (const NamedOption &Option : getNamedOptions())
    if (!Option.needsValue() || Option.Value.contains('|')) {
      StringRef First =
          Option.needsValue() ? Option.Value.split('|').first : "";
      EXPECT_TRUE(setNamedOption(Opts, Option.Name, First, Why)) << Why;
    }
}

TEST_F(Client, DefaultsLeaveARefusalInPlace) {
  Opts.setPreserveAuxData(true);
  Opts.setExtension(ExtensionID::SPV_KHR_fma, false);
  allowDefaultExtensions(Opts, Direction::Writing);
  EXPECT_TRUE(
      Opts.isAllowedToUseExtension(ExtensionID::SPV_KHR_non_semantic_info));
  EXPECT_FALSE(Opts.isAllowedToUseExtension(ExtensionID::SPV_KHR_shader_clock));
  allowDefaultExtensions(Opts, Direction::Reading);
  EXPECT_TRUE(Opts.isAllowedToUseExtension(ExtensionID::SPV_KHR_shader_clock));
  EXPECT_FALSE(Opts.isAllowedToUseExtension(ExtensionID::SPV_KHR_fma));
}

TEST_F(Client, AllowsTheExtensionsThatAnErrorLists) {
  Diagnostic What = failureOfWriting(Clock);
  ASSERT_EQ(What.Extensions, std::vector({ExtensionID::SPV_KHR_shader_clock}));
  EXPECT_EQ(getExtensionName(What.Extensions[0]), "SPV_KHR_shader_clock");
  Opts.setExtension(What.Extensions[0], true);
  EXPECT_EQ(failureOfWriting(Clock).Kind, ErrorKind::Success);
}

TEST_F(Client, AllowsTheVersionThatAnErrorGives) {
  constexpr StringLiteral Elect = R"(
    target triple = "spir64"
    declare spir_func i1 @_Z28__spirv_GroupNonUniformElecti(i32)
    define spir_func i1 @f() {
      %first = call spir_func i1 @_Z28__spirv_GroupNonUniformElecti(i32 3)
      ret i1 %first
    })";
  Opts.setMaxVersion(VersionNumber::SPIRV_1_2);
  EXPECT_EQ(failureOfWriting(Elect).Version, VersionNumber::SPIRV_1_3);
  Opts.setMaxVersion(VersionNumber::SPIRV_1_3);
  EXPECT_EQ(failureOfWriting(Elect).Kind, ErrorKind::Success);
}

TEST_F(Client, FindsThePlaceOfAnError) {
  Diagnostic What = takeDiagnostic(
      loadIR(Context, {"\n@g = global oops", "k.ll"}, Opts).takeError());
  EXPECT_EQ(What.Kind, ErrorKind::InvalidLlvmModule);
  EXPECT_EQ(What.Line, 2U);
  EXPECT_EQ(What.Position, "k.ll:2:13");

  What = takeDiagnostic(SPIRVModule::parseText("119734787 65536 0 9 0\n"
                                               "2 TypeVoid 1\n"
                                               "2 TypeBool 1\n")
                            .takeError());
  EXPECT_EQ(What.Line, 3U);
  EXPECT_EQ(What.WordOffset, 7U);
}

} // namespace
