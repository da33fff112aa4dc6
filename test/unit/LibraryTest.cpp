// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Fixtures.h"
#include "LLVMSPIRVLib.h"

#include "llvm/IR/Verifier.h"

#include <future>
#include <sstream>

using namespace fixtures;
using namespace llvm;
using namespace SPIRV;

namespace {

struct Driver : WithContext {
  /// What reached the stream, whether or not the translation failed.
  template <typename... Options> std::string write(const Options &...Opts) {
    std::ostringstream OS;
    Error.clear();
    bool Wrote = writeSpirv(parse(Clock).get(), Opts..., OS, Error);
    EXPECT_EQ(Wrote, Error.empty());
    return OS.str();
  }

  template <typename... Options>
  std::unique_ptr<Module> read(const std::string &Bytes,
                               const Options &...Opts) {
    std::istringstream IS(Bytes);
    Module *M = nullptr;
    Error.clear();
    bool Read = readSpirv(Context, Opts..., IS, M, Error);
    EXPECT_EQ(Read, M != nullptr);
    EXPECT_EQ(Read, Error.empty());
    return std::unique_ptr<Module>(M);
  }

  std::string Error;
};

struct Library : testing::Test, Driver {};

TEST_F(Library, WithoutOptionsEveryExtensionIsAllowed) {
  std::unique_ptr<Module> M = read(write());
  ASSERT_TRUE(M) << Error;
  EXPECT_FALSE(verifyModule(*M));
  EXPECT_TRUE(M->getFunction("_Z17clock_read_devicev"));
}

TEST_F(Library, DefaultOptionsAllowNoneAndAFailureWritesNothing) {
  EXPECT_EQ(write(TranslatorOpts()), "");
  EXPECT_PRED2(contains, Error, "error: RequiresExtension");
  EXPECT_FALSE(read(write(), TranslatorOpts()));
}

TEST_F(Library, OptionsChooseTheSpelling) {
  TranslatorOpts Opts(VersionNumber::SPIRV_1_0,
                      {{ExtensionID::SPV_KHR_shader_clock, true}});
  Opts.setDesiredBIsRepresentation(BIsRepresentation::SPIRVFriendlyIR);
  std::unique_ptr<Module> M = read(write(Opts), Opts);
  ASSERT_TRUE(M) << Error;
  EXPECT_TRUE(M->getFunction("_Z27__spirv_ReadClockKHR_Rulongi"));
}

TEST_F(Library, EveryTruncationIsAnErrorOrSoundIR) {
  std::string Bytes = write();
  ASSERT_FALSE(Bytes.empty());
  for (size_t Size = 0; Size < Bytes.size(); ++Size) {
    std::unique_ptr<Module> M = read(Bytes.substr(0, Size));
    EXPECT_FALSE(M && verifyModule(*M)) << Size;
  }
}

TEST_F(Library, AFailedStreamIsAnError) {
  std::ostream Closed(nullptr);
  EXPECT_FALSE(writeSpirv(parse(Clock).get(), Closed, Error));
  EXPECT_NE(Error, "");
}

TEST_F(Library, AStreamNeedOnlyTakeBlocks) {
  struct Blocks : std::streambuf {
    std::streamsize xsputn(const char *Data, std::streamsize Size) override {
      Bytes.append(Data, Size);
      return Size;
    }
    std::string Bytes;
  } Buffer;
  std::ostream OS(&Buffer);
  ASSERT_TRUE(writeSpirv(parse(Clock).get(), OS, Error));
  EXPECT_EQ(Buffer.Bytes, write());
}

TEST_F(Library, ThreadsWithTheirOwnContextsGiveTheSameBytes) {
  std::future<std::string> Results[4];
  for (std::future<std::string> &Result : Results)
    Result = std::async(std::launch::async, [] { return Driver().write(); });
  for (std::future<std::string> &Result : Results)
    EXPECT_EQ(Result.get(), write());
}

TEST(Options, AnExplicitRefusalStays) {
  constexpr ExtensionID Ext = ExtensionID::SPV_KHR_shader_clock;
  TranslatorOpts Opts(VersionNumber::MaximumVersion, {{Ext, false}});
  Opts.setAllowedToUseExtension(Ext);
  EXPECT_FALSE(Opts.isAllowedToUseExtension(Ext));
}

TEST(Options, IntrinsicPrefixesAreCopied) {
  TranslatorOpts Opts;
  std::string Prefix = "llvm.genx.";
  Opts.setSPIRVAllowUnknownIntrinsics({Prefix});
  Prefix.assign(Prefix.size(), '?');
  EXPECT_TRUE(Opts.isUnknownIntrinsicAllowed("llvm.genx.lane.id"));
  EXPECT_FALSE(Opts.isUnknownIntrinsicAllowed("llvm.nvvm.barrier0"));
}

} // namespace
