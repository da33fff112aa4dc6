// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Fixtures.h"

#include <future>

using namespace fixtures;
using namespace llvm;
using namespace SPIRV;

namespace {

struct Translator : testing::Test, WithContext {
  SPIRVModule twoKernels() {
    return cantFail(SPIRVModule::parse(binaryOf(TwoKernels)));
  }
};

TEST_F(Translator, WordsGoOutAndComeBack) {
  Words Binary = cantFail(toSPIRV(*parse(TwoKernels), {}));
  EXPECT_EQ(Binary[0], 0x07230203U);
  std::unique_ptr<Module> M = cantFail(toLLVM(Context, Binary, {}));
  EXPECT_TRUE(M->getFunction("first") && M->getFunction("second"));
}

TEST_F(Translator, AnErrorHasItsParts) {
  Diagnostic What = takeDiagnostic(toSPIRV(*parse(Clock), {}).takeError());
  EXPECT_EQ(What.Kind, ErrorKind::RequiresExtension);
  EXPECT_PRED2(contains, What.Message, "SPV_KHR_shader_clock");
  EXPECT_EQ(What.Position, "k.cl:4:9");
  EXPECT_PRED2(contains, What.Context, "in kernel 'k': %now = call");
  EXPECT_EQ(What.Note, "allow it with --spirv-ext=+SPV_KHR_shader_clock");
}

TEST_F(Translator, ASpecializationThatFindsNoConstantIsAWarning) {
  std::vector<Diagnostic> Seen;
  TranslatorOpts Opts;
  Opts.setWarningHandler([&](const Diagnostic &W) { Seen.push_back(W); });
  Opts.setSpecConst(7, 42);
  Opts.setSpecConst(8, 1);
  EXPECT_PRED2(contains, textOf(*cantFail(twoKernels().toLLVM(Context, Opts))),
               "store i32 42");
  ASSERT_EQ(Seen.size(), 1U);
  EXPECT_TRUE(Seen[0].isWarning());
  EXPECT_EQ(Seen[0].Message, "the module has no specialization constant 8");
}

TEST_F(Translator, KernelsAreListedWithTheSizesOfTheirArguments) {
  std::vector<KernelInfo> Kernels = twoKernels().kernels();
  ASSERT_EQ(Kernels.size(), 2U);
  EXPECT_EQ(Kernels[0].WorkGroupSize, (std::array<uint32_t, 3>{}));
  EXPECT_EQ(Kernels[1].WorkGroupSize, (std::array<uint32_t, 3>{4, 2, 1}));
  std::vector<std::tuple<std::string, ArgumentKind, uint64_t>> Found;
  for (const KernelArgument &A : Kernels[1].Arguments)
    Found.emplace_back(A.Name, A.Kind, A.Size);
  EXPECT_EQ(Found, (decltype(Found){{"a", ArgumentKind::Value, 48},
                                    {"b", ArgumentKind::Value, 13},
                                    {"c", ArgumentKind::Value, 8},
                                    {"d", ArgumentKind::LocalPointer, 8}}));
}

TEST_F(Translator, VerifyingMakesBrokenIRAnError) {
  TranslatorOpts Opts;
  Opts.setVerifyEnabled(true);
  std::unique_ptr<Module> M = parse(TwoKernels);
  M->getFunction("first")->front().back().eraseFromParent();
  EXPECT_EQ(takeDiagnostic(toSPIRV(*M, Opts).takeError()).Kind,
            ErrorKind::InvalidLlvmModule);
}

TEST_F(Translator, WritingOneKernelErasesTheOther) {
  TranslatorOpts Opts;
  Opts.setEntryPoints({"second"});
  std::unique_ptr<Module> M = parse(TwoKernels);
  std::vector<KernelInfo> Kernels =
      cantFail(SPIRVModule::adopt(cantFail(toSPIRV(*M, Opts)))).kernels();
  ASSERT_EQ(Kernels.size(), 1U);
  EXPECT_EQ(Kernels[0].Name, "second");
  EXPECT_FALSE(M->getFunction("first"));
}

TEST_F(Translator, AnUnknownKernelLeavesTheModuleAsItWas) {
  TranslatorOpts Opts;
  Opts.setEntryPoints({"first", "third"});
  std::unique_ptr<Module> M = parse(TwoKernels);
  std::string Before = textOf(*M);
  Diagnostic What = takeDiagnostic(lowerForSPIRV(*M, Opts));
  EXPECT_EQ(What.Kind, ErrorKind::InvalidModule);
  EXPECT_EQ(What.Note, "it has first, second");
  EXPECT_EQ(textOf(*M), Before);
}

TEST_F(Translator, KernelsMayBeChosenInLoadingAndAgainInWriting) {
  TranslatorOpts Opts;
  Opts.setEntryPoints({"first"});
  std::string Bitcode = cantFail(saveIR(*parse(TwoKernels), /*AsText=*/false));
  std::unique_ptr<Module> M = cantFail(loadIR(Context, {Bitcode, "k"}, Opts));
  EXPECT_TRUE(M->isMaterialized());
  EXPECT_FALSE(M->getFunction("second"));
  EXPECT_EQ(cantFail(toSPIRV(*M, Opts)),
            cantFail(toSPIRV(*parse(TwoKernels), Opts)));
}

TEST_F(Translator, TheHeadOfAModuleAnswersInEitherOrder) {
  const SPIRVModule Whole = twoKernels();
  Words Binary(Whole.words());
  // The last OpFunctionEnd now claims words that are not there.
  Binary.back() += 1 << 16;
  for (int Order = 0; Order < 2; ++Order) {
    StringRef Bytes(reinterpret_cast<const char *>(Binary.data()),
                    Binary.size_in_bytes());
    EXPECT_TRUE(errorToBool(SPIRVModule::parse(Bytes).takeError()));
    SPIRVModule Head = cantFail(SPIRVModule::parseHead(Bytes));
    EXPECT_EQ(Head.report().Capabilities, Whole.report().Capabilities);
    ASSERT_EQ(Head.specConstants().size(), 1U);
    EXPECT_EQ(Head.specConstants()[0].ID, 7U);
    EXPECT_TRUE(
        errorToBool(SPIRVModule::parseHead(Bytes.take_front(30)).takeError()));
    for (uint32_t &Word : Binary)
      Word = llvm::byteswap(Word);
  }
}

TEST_F(Translator, AModuleAdoptsWordsOfEitherOrder) {
  const SPIRVModule Original = twoKernels();
  Words Binary(Original.words());
  const uint32_t *Place = Binary.data();
  SPIRVModule Adopted = cantFail(SPIRVModule::adopt(std::move(Binary)));
  EXPECT_EQ(Adopted.words().data(), Place);

  Words Swapped;
  for (uint32_t Word : Original.words())
    Swapped.push_back(llvm::byteswap(Word));
  EXPECT_EQ(cantFail(SPIRVModule::adopt(Swapped)).bytes(), Original.bytes());
  EXPECT_EQ(takeDiagnostic(SPIRVModule::adopt({}).takeError()).Kind,
            ErrorKind::InvalidMagicNumber);
}

/// Everything that one module gives, in a context of its own.
std::string readEveryWay(StringRef Bytes) {
  Expected<SPIRVModule> Parsed = SPIRVModule::parse(Bytes);
  if (!Parsed)
    return toString(Parsed.takeError());
  std::string Text = std::to_string(Parsed->kernels().size());
  LLVMContext Context;
  TranslatorOpts Opts;
  Opts.setVerifyEnabled(true);
  for (const std::vector<std::string> &Names :
       {std::vector<std::string>(), {"first"}}) {
    Opts.setEntryPoints(Names);
    auto M = Parsed->toLLVM(Context, Opts);
    Text += M ? textOf(**M) : toString(M.takeError());
  }
  return Text;
}

// The sanitizers run this, so it takes the paths of errors too.
TEST_F(Translator, ThreadsGiveWhatOneThreadGives) {
  const SPIRVModule Shared = twoKernels();
  const TranslatorOpts Opts;
  auto Work = [&] {
    WithContext Own;
    std::string Bytes = Own.binaryOf(TwoKernels, Opts);
    std::vector<std::string> Results{
        Bytes, Own.binaryOf(Clock, Opts),
        textOf(*cantFail(Shared.toLLVM(Own.Context, Opts)))};
    for (size_t At = 0; At < Bytes.size(); At += 4) {
      Bytes[At] ^= 1;
      Results.push_back(readEveryWay(Bytes));
      Bytes[At] ^= 1;
    }
    return Results;
  };
  std::future<std::vector<std::string>> Threads[4];
  for (auto &Thread : Threads)
    Thread = std::async(std::launch::async, Work);
  std::vector<std::string> Alone = Work();
  auto Fails = [](StringRef Text) { return Text.contains("InvalidModule"); };
  EXPECT_GT(count_if(Alone, Fails), 50);
  for (auto &Thread : Threads)
    EXPECT_TRUE(Thread.get() == Alone);
}

} // namespace
