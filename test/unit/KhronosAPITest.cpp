// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The functions of LLVMSPIRVLib.h besides writeSpirv() and readSpirv(), and the
// passes.

#include "Fixtures.h"
#include "LLVMSPIRVLib.h"
#include "LLVMSPIRVPasses.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Pass.h"

#include <sstream>

using namespace fixtures;
using namespace llvm;
using namespace SPIRV;

namespace {

struct KhronosAPI : testing::Test, WithContext {
  // In a context of its own, because a context renames a second %padded.
  std::string Bytes = WithContext().binaryOf(TwoKernels), Error;
  std::istringstream In{Bytes}, Junk{"junk"};
  std::stringstream Out;

  void runWriterPass(StringRef Text) {
    ModuleAnalysisManager Analyses;
    Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
    ModulePassManager Passes;
    Passes.addPass(SPIRVWriterPass(Out, TranslatorOpts()));
    std::unique_ptr<Module> M = parse(Text);
    Passes.run(*M, Analyses);
    Analyses.clear();
  }
};

TEST_F(KhronosAPI, ConvertsToTextAndBack) {
  ASSERT_TRUE(convertSpirv(In, Out, Error, false, true));
  EXPECT_TRUE(isSpirvText(Out.str()) && !isSpirvBinary(Out.str()));
  EXPECT_TRUE(isSpirvBinary(Bytes) && !isSpirvText(Bytes));
  std::ostringstream Back;
  ASSERT_TRUE(convertSpirv(Out, Back, Error, true, false));
  EXPECT_EQ(Back.str(), Bytes);
  EXPECT_FALSE(convertSpirv(Junk, Back, Error, false, true));
}

TEST_F(KhronosAPI, AParsedModuleIsReadAgainAndAgain) {
  std::unique_ptr<SPIRVModule> Parsed = readSpirvModule(In, Error);
  ASSERT_TRUE(Parsed);
  EXPECT_PRED2(contains, textOf(*convertSpirvToLLVM(Context, *Parsed, Error)),
               "store i32 3");
  TranslatorOpts Opts;
  Opts.setSpecConst(7, 42);
  EXPECT_PRED2(contains,
               textOf(*convertSpirvToLLVM(Context, *Parsed, Opts, Error)),
               "store i32 42");
  EXPECT_FALSE(readSpirvModule(Junk, Error));
  EXPECT_PRED2(contains, Error, "InvalidMagicNumber: ");
  EXPECT_EQ(getErrorMessage(int(ErrorKind::InvalidMagicNumber)),
            "InvalidMagicNumber: The input does not start as SPIR-V does.");
}

TEST_F(KhronosAPI, ListsSpecializationConstants) {
  std::vector<SpecConstInfoTy> Info;
  EXPECT_FALSE(getSpecConstInfo(Junk, Info));
  ASSERT_TRUE(getSpecConstInfo(In, TranslatorOpts(), Info));
  ASSERT_EQ(Info.size(), 1U);
  EXPECT_EQ(std::tie(Info[0].ID, Info[0].Size, Info[0].Type),
            std::tuple(7U, 4U, "i32"));
}

TEST_F(KhronosAPI, Reports) {
  int Code = -1;
  SPIRVModuleTextReport Text =
      formatSpirvReport(getSpirvReport(In, Code).value_or(SPIRVModuleReport()));
  EXPECT_EQ(Code, 0);
  EXPECT_EQ(Text.Version, "1." + std::to_string(Bytes[5]));
  EXPECT_EQ(Text.MemoryModel + " " + Text.AddrModel, "OpenCL Physical64");
  EXPECT_TRUE(is_contained(Text.Capabilities, "Kernel"));
  EXPECT_TRUE(is_contained(Text.ExtendedInstructionSets, "OpenCL.std"));
  EXPECT_FALSE(getSpirvReport(Junk, Code));
  EXPECT_EQ(Code, 19);
}

TEST_F(KhronosAPI, Regularizes) {
  std::unique_ptr<Module> M = parse(TwoKernels);
  ASSERT_TRUE(regularizeLlvmForSpirv(M.get(), Error, TranslatorOpts()));
  EXPECT_PRED2(contains, textOf(*M), "__spirv_BuiltInGlobalInvocationId");
  EXPECT_FALSE(contains(textOf(*M), "i96"));
}

TEST_F(KhronosAPI, ManglesAsClangDoes) {
  auto Mangle = [](const char *Name, ArrayRef<Type *> Types) {
    std::string Symbol;
    mangleOpenClBuiltin(Name, Types, Symbol);
    return Symbol;
  };
  Type *Int = Type::getInt32Ty(Context), *Long = Type::getInt64Ty(Context);
  Type *Float4 = FixedVectorType::get(Type::getFloatTy(Context), 4);
  Type *Global = TypedPointerType::get(Int, 1);
  EXPECT_EQ(Mangle("pow", {Float4, Float4}), "_Z3powDv4_fS_");
  EXPECT_EQ(Mangle("get_global_id", Int), "_Z13get_global_idj");
  EXPECT_EQ(Mangle("u_max", {Int, Int}), "_Z3maxjj");
  EXPECT_EQ(Mangle("vload4", {Long, Global}), "_Z6vload4mPU3AS1Ki");
  EXPECT_EQ(Mangle("atomic_inc", Global), "_Z10atomic_incPU3AS1Vi");
  EXPECT_EQ(Mangle("printf",
                   {TypedPointerType::get(Type::getInt8Ty(Context), 2), Int}),
            "_Z6printfPU3AS2cz");
  EXPECT_EQ(Mangle("__spirv_ocl_u_abs", Int), "_Z17__spirv_ocl_u_absj");
}

TEST_F(KhronosAPI, AMapRenumbersTheSpacesInAName) {
  TranslatorOpts Opts;
  EXPECT_EQ(Opts.getAddrSpaceMap(), nullptr);
  Opts.setAddrSpaceMap({5, 7, 4, 3, 0, 1, 1, 1, 1, 0});
  EXPECT_EQ(Opts.mapAddrSpace(SPIRAS_Global), 7U);
  EXPECT_EQ(Opts.getFunctionProgramAddrSpace(), 5U);
  std::string Symbol;
  Type *Global = TypedPointerType::get(Type::getInt32Ty(Context), 1);
  mangleOpenClBuiltin("atomic_inc", Global, Symbol, Opts.getAddrSpaceMap());
  EXPECT_EQ(Symbol, "_Z10atomic_incPU3AS7Vi");
}

TEST_F(KhronosAPI, TheLegacyPassWrites) {
  legacy::PassManager Passes;
  Passes.add(createSPIRVWriterPass(Out, TranslatorOpts()));
  Passes.run(*parse(TwoKernels));
  EXPECT_EQ(Out.str(), Bytes);
}

TEST_F(KhronosAPI, ThePassWrites) {
  runWriterPass(TwoKernels);
  EXPECT_EQ(Out.str(), Bytes);
}

TEST_F(KhronosAPI, APassThatFailsWithNoHandlerFailsTheStream) {
  runWriterPass(Clock);
  EXPECT_TRUE(Out.fail());
  EXPECT_EQ(Out.str(), "");
}

TEST_F(KhronosAPI, APassThatFailsTellsTheHandler) {
  Context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Text) {
        raw_string_ostream OS(*static_cast<std::string *>(Text));
        DiagnosticPrinterRawOStream Printer(OS);
        Info->print(Printer);
      },
      &Error);
  runWriterPass(Clock);
  EXPECT_PRED2(contains, Error, "RequiresExtension");
}

} // namespace
