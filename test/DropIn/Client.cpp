// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Uses the drop-in library as a driver does, through the Khronos headers alone.

#include "KhronosHeaders.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Pass.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/SourceMgr.h"

#include <gtest/gtest.h>
#include <sstream>

using namespace llvm;
using namespace SPIRV;

// The headers do not say enough of this class to delete one.
class SPIRV::SPIRVModule {
public:
  virtual ~SPIRVModule() = 0;
};

namespace {

constexpr const char *Kernel = R"(
  target triple = "spir64"
  declare spir_func i64 @_Z13get_global_idj(i32)
  declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
  declare spir_func void @_Z7barrierj(i32)
  define spir_kernel void @k(ptr addrspace(1) %out, float %x) noinline optnone "flavour"="plain"
      !kernel_arg_type !1 !dbg !3 {
    %slot = alloca float
    %id = call spir_func i64 @_Z13get_global_idj(i32 0)
    %value = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 7, i32 1111)
    %place = getelementptr i32, ptr addrspace(1) %out, i64 %id
    store i32 %value, ptr addrspace(1) %place
    call spir_func void @_Z7barrierj(i32 1)
    %sum = call float @llvm.fmuladd.f32(float %x, float %x, float %x)
    store float %sum, ptr %slot
    ret void
  }
  declare float @llvm.fmuladd.f32(float, float, float)
  !opencl.ocl.version = !{!0}
  !llvm.dbg.cu = !{!2}
  !llvm.module.flags = !{!5}
  !0 = !{i32 2, i32 0}
  !1 = !{!"word*", !"float"}
  !2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !4, emissionKind: FullDebug)
  !3 = distinct !DISubprogram(name: "k", file: !4, type: !DISubroutineType(types: !{null}),
                              spFlags: DISPFlagDefinition, unit: !2)
  !4 = !DIFile(filename: "k.cl", directory: "/")
  !5 = !{i32 2, !"Debug Info Version", i32 3}
)";

constexpr const char *UnknownIntrinsic = R"(
  target triple = "spir64"
  declare void @llvm.acme.beep()
  define spir_kernel void @k() {
    call void @llvm.acme.beep()
    ret void
  }
)";

testing::AssertionResult has(const std::string &Text, StringRef Part) {
  if (StringRef(Text).contains(Part))
    return testing::AssertionSuccess() << "it has " << Part.str();
  return testing::AssertionFailure() << "no " << Part.str() << " in\n" << Text;
}

std::string printed(const Module &M) {
  std::string Text;
  raw_string_ostream(Text) << M;
  return Text;
}

class DropIn : public testing::Test {
protected:
  std::unique_ptr<Module> parse(const char *Source = Kernel) {
    SMDiagnostic Why;
    return parseAssemblyString(Source, Why, Context);
  }

  /// Each of these three is empty after an error.
  std::string binary(const char *Source = Kernel) {
    std::ostringstream Out;
    writeSpirv(parse(Source).get(), Opts, Out, Error);
    return Out.str();
  }
  std::string text(const char *Source = Kernel) {
    std::string Binary = binary(Source), Text;
    if (!Binary.empty())
      convertSpirv(Binary, Text, Error, /*ToText=*/true);
    return Text;
  }
  std::string read(const std::string &Binary) {
    std::istringstream In(Binary);
    Module *M = nullptr;
    return readSpirv(Context, Opts, In, M, Error)
               ? printed(*std::unique_ptr<Module>(M))
               : "";
  }

  static std::string run(Pass *Only, Module &M) {
    legacy::PassManager Passes;
    Passes.add(Only);
    Passes.run(M);
    EXPECT_FALSE(verifyModule(M, &errs()));
    return printed(M);
  }

  LLVMContext Context;
  TranslatorOpts Opts;
  std::string Error;
};

TEST_F(DropIn, AllowsExtensionsByName) {
  EXPECT_FALSE(has(text(), "_optnone"));
  Opts.setAllowedToUseExtension(ExtensionID::SPV_INTEL_optnone);
  std::string Binary = binary();
  EXPECT_TRUE(has(Binary, "SPV_INTEL_optnone"));
  EXPECT_TRUE(has(read(Binary), "optnone"));
  Opts = {};
  EXPECT_EQ(read(Binary), "");
  EXPECT_TRUE(has(Error, "SPV_INTEL_optnone"));
}

TEST_F(DropIn, AllowsAllExtensionsButSome) {
  constexpr const char *Inline = R"(
    target triple = "spir64"
    define linkonce_odr spir_func void @f() { ret void }
  )";
  Opts.setAllowedToUseExtension(ExtensionID::SPV_KHR_linkonce_odr, false);
  Opts.enableAllExtensions();
  EXPECT_TRUE(has(text(Inline), "SPV_KHR_linkonce_odr"));
  Opts.setAllowedToUseExtension(ExtensionID::SPV_KHR_linkonce_odr, false);
  EXPECT_FALSE(has(text(Inline), "SPV_KHR_linkonce_odr"));
  EXPECT_TRUE(has(text(), "_optnone"));

#if KHRONOS_getAllowedSPIRVExtensionNames
  std::function<bool(ExtensionID)> Wanted = [](ExtensionID ID) {
    return ID == ExtensionID::SPV_KHR_linkonce_odr ||
           ID == ExtensionID::SPV_INTEL_optnone;
  };
  EXPECT_EQ(Opts.getAllowedSPIRVExtensionNames(Wanted),
            std::vector<std::string>{"SPV_INTEL_optnone"});
#endif
}

TEST_F(DropIn, KeepsToTheHighestVersion) {
  constexpr const char *Recent = R"(target triple = "spirv64v1.4")";
  std::string Binary = binary(Recent);
  ASSERT_TRUE(isSpirvBinary(Binary));
  Opts = TranslatorOpts(VersionNumber::SPIRV_1_3);
  EXPECT_EQ(binary(Recent), "");
  EXPECT_TRUE(has(Error, "TripleMaxVersionIncompatible"));
  EXPECT_EQ(read(Binary), "");
}

TEST_F(DropIn, CarriesTheOptionsOfWriting) {
  EXPECT_TRUE(has(text(), " mad "));
  Opts.setExtInst(ExtInst::None);
  EXPECT_FALSE(has(text(), " mad "));
  Opts.setExtInst(ExtInst::OpenCL);
  EXPECT_TRUE(has(text(), " mad "));

  EXPECT_FALSE(has(text(), "ExecutionMode"));
  Opts.setFPContractMode(FPContractMode::Off);
  EXPECT_TRUE(has(text(), "ExecutionMode"));

  EXPECT_TRUE(has(text(), "\"slot\""));
  Opts.setMemToRegEnabled(true);
  EXPECT_FALSE(has(text(), "\"slot\""));

  EXPECT_FALSE(has(text(), "word*"));
  Opts.setPreserveOCLKernelArgTypeMetadataThroughString(true);
  EXPECT_TRUE(has(text(), "word*"));

  EXPECT_TRUE(has(text(), "OpenCL.DebugInfo.100"));
  Opts.setAllowedToUseExtension(ExtensionID::SPV_KHR_non_semantic_info);
  Opts.setDebugInfoEIS(DebugInfoEIS::NonSemantic_Shader_DebugInfo_200);
  EXPECT_TRUE(has(text(), "NonSemantic.Shader.DebugInfo.200"));

  EXPECT_FALSE(has(text(), "flavour"));
  Opts.setPreserveAuxData(true);
  EXPECT_TRUE(has(read(binary()), "flavour"));
}

TEST_F(DropIn, AllowsUnknownIntrinsicsByPrefix) {
  EXPECT_EQ(binary(UnknownIntrinsic), "");
  EXPECT_TRUE(has(Error, "llvm.acme.beep"));
  Opts.setSPIRVAllowUnknownIntrinsics({"llvm.other"});
  EXPECT_EQ(binary(UnknownIntrinsic), "");
  Opts.setSPIRVAllowUnknownIntrinsics({"llvm.other", "llvm.acme."});
  EXPECT_TRUE(has(text(UnknownIntrinsic), "\"llvm.acme.beep\" Import"));
}

TEST_F(DropIn, CarriesTheOptionsOfReading) {
  std::string Binary = binary();
  EXPECT_TRUE(has(read(Binary), "i32 1111"));
  Opts.setSpecConst(7, 4242);
  EXPECT_TRUE(has(read(Binary), "i32 4242"));

  EXPECT_FALSE(has(read(Binary), "kernel_arg_name"));
  Opts.enableGenArgNameMD();
  EXPECT_TRUE(has(read(Binary), "kernel_arg_name"));

  EXPECT_TRUE(has(read(Binary), "@_Z7barrierj"));
  Opts.setDesiredBIsRepresentation(BIsRepresentation::OpenCL20);
  EXPECT_TRUE(has(read(Binary), "work_group_barrier"));
  Opts.setDesiredBIsRepresentation(BIsRepresentation::SPIRVFriendlyIR);
  EXPECT_TRUE(has(read(Binary), "__spirv_BuiltInGlobalInvocationIdi("));
  Opts.setBuiltinFormat(BuiltinFormat::Global);
  EXPECT_TRUE(has(read(Binary), "@__spirv_BuiltInGlobalInvocationId ="));
}

TEST_F(DropIn, ReadsAModuleThatWasParsedBefore) {
  std::istringstream In(binary());
  Opts.setSpecConst(7, 4242);
  std::unique_ptr<SPIRVModule> Parsed = readSpirvModule(In, Opts, Error);
  ASSERT_TRUE(Parsed);
  EXPECT_TRUE(
      has(printed(*convertSpirvToLLVM(Context, *Parsed, Error)), "i32 4242"));
  EXPECT_TRUE(has(printed(*convertSpirvToLLVM(Context, *Parsed, {}, Error)),
                  "i32 1111"));

  run(createLLVMToSPIRVLegacy(Parsed.get()),
      *parse("define spir_func void @other() { ret void }"));
  EXPECT_TRUE(
      has(printed(*convertSpirvToLLVM(Context, *Parsed, Error)), "@other"));
}

TEST_F(DropIn, AnswersQueries) {
  std::istringstream ForConstants(binary()), ForReport(binary());
  std::vector<SpecConstInfoTy> Constants;
  ASSERT_TRUE(getSpecConstInfo(ForConstants, Constants));
  ASSERT_EQ(Constants.size(), 1U);
  EXPECT_EQ(std::tie(Constants[0].ID, Constants[0].Size, Constants[0].Type),
            std::tuple(7U, 4U, "i32"));

  std::optional<SPIRVModuleReport> Report = getSpirvReport(ForReport);
  ASSERT_TRUE(Report);
  SPIRVModuleTextReport Text = formatSpirvReport(*Report);
  EXPECT_EQ(Text.AddrModel, "Physical64");
  EXPECT_TRUE(is_contained(Text.Capabilities, "Kernel"));

  std::string Name;
  mangleOpenClBuiltin("sin", {Type::getFloatTy(Context)}, Name);
  EXPECT_EQ(Name, "_Z3sinf");

  std::string Spt = text(), Again;
  EXPECT_TRUE(isSpirvText(Spt));
  EXPECT_TRUE(convertSpirv(Spt, Again, Error, /*ToText=*/false));
  EXPECT_EQ(Again, binary());
}

TEST_F(DropIn, ReturnsErrors) {
  EXPECT_EQ(read("This is no module of SPIR-V."), "");
  EXPECT_TRUE(has(Error, "InvalidMagicNumber"));
  EXPECT_EQ(read(""), "");
  EXPECT_EQ(read(binary().substr(0, 402)), "");

  std::istringstream In("This is no module of SPIR-V.");
  int Code = 0;
  EXPECT_FALSE(getSpirvReport(In, Code));
  EXPECT_TRUE(has(getErrorMessage(Code), "InvalidMagicNumber"));
  EXPECT_EQ(getErrorMessage(1000), "");

  std::ostringstream Out;
  run(createSPIRVWriterPass(Out), *parse(UnknownIntrinsic));
  EXPECT_TRUE(Out.fail());
  EXPECT_TRUE(Context.getDiagHandlerPtr()->HasErrors);
}

TEST_F(DropIn, HasTheLegacyPasses) {
  initializeOCLToSPIRVLegacyPass(*PassRegistry::getPassRegistry());
  std::unique_ptr<Module> M = parse();
  EXPECT_TRUE(has(run(createOCLToSPIRVLegacy(), *M), "__spirv_ControlBarrier"));
  EXPECT_TRUE(has(run(createSPIRVToOCL20Legacy(), *M), "work_group_barrier"));

  constexpr const char *Odd = R"(
    define spir_func i24 @f(i24 %x) {
      %twice = add i24 %x, %x
      ret i24 %twice
    }
  )";
  EXPECT_FALSE(has(
      run(createSPIRVLowerBitCastToNonStandardTypeLegacy(Opts), *parse(Odd)),
      "add i24"));
  std::unique_ptr<Module> Lowered = parse(Odd);
  EXPECT_TRUE(regularizeLlvmForSpirv(Lowered.get(), Error, Opts));
  EXPECT_FALSE(has(printed(*Lowered), "add i24"));

  // A whole pipeline of them writes the same kernel as the writer does alone.
  std::ostringstream Out;
  for (Pass *Step :
       {createPreprocessMetadataLegacy(), createOCLTypeToSPIRVLegacy(),
        createSPIRVLowerOCLBlocksLegacy(), createSPIRVRegularizeLLVMLegacy(),
        createSPIRVLowerConstExprLegacy(), createSPIRVLowerBoolLegacy(),
        createSPIRVLowerMemmoveLegacy(),
        createSPIRVLowerLLVMIntrinsicLegacy(Opts),
        createSPIRVWriterPass(Out, Opts)})
    run(Step, *M);
  EXPECT_EQ(read(Out.str()), read(binary()));
}

} // namespace
