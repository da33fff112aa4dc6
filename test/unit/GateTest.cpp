// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Module/Gate.h"

#include <gtest/gtest.h>

using namespace spirv;

namespace {

constexpr Extension NoWrap = Extension::SPV_KHR_no_integer_wrap_decoration;

TEST(Gate, AnInstructionBringsItsCapabilitiesAndVersion) {
  Diagnostics Diags;
  Gate G(Options(), Diags);
  G.require(*findEntry(Op::GroupNonUniformBallot));
  EXPECT_EQ(G.capabilities().vec(),
            std::vector({Capability::GroupNonUniform,
                         Capability::GroupNonUniformBallot}));
  EXPECT_EQ(G.version(), Version::SPIRV_1_3);
  EXPECT_FALSE(Diags.failed());
}

TEST(Gate, AskingRecordsNothing) {
  Diagnostics Diags;
  Gate G(Options(), Diags);
  EXPECT_TRUE(G.allows(Op::GroupNonUniformBallot));
  EXPECT_TRUE(G.capabilities().empty());
  EXPECT_EQ(G.version(), Version::SPIRV_1_0);
}

TEST(Gate, AHintThatIsNotAllowedIsDropped) {
  Diagnostics Diags;
  Gate G(Options(Version::SPIRV_1_3), Diags);
  EXPECT_FALSE(G.prefer(Decoration::NoSignedWrap));
  EXPECT_EQ(G.preferBits(Kind::LoopControl,
                         LoopControl::Unroll | LoopControl::PartialCount),
            Word(LoopControl::Unroll));
  G.reportRefused(/*NamesCause=*/false);
  EXPECT_FALSE(Diags.failed());
}

TEST(Gate, AnExtensionIsUsedOnlyWhereTheVersionFallsShort) {
  for (Version Max : {Version::SPIRV_1_3, Version::SPIRV_1_4}) {
    Diagnostics Diags;
    Gate G(Options(Max, {{NoWrap, true}}), Diags);
    EXPECT_TRUE(G.prefer(Decoration::NoSignedWrap));
    EXPECT_EQ(G.uses(NoWrap), Max == Version::SPIRV_1_3);
  }
}

TEST(Gate, OneErrorNamesEveryRefusedExtension) {
  Diagnostics Diags;
  Gate G(Options(), Diags);
  G.require(*findEntry(Op::ReadClockKHR));
  G.require(*findEntry(Op::AssumeTrueKHR));
  G.reportRefused(/*NamesCause=*/false);
  EXPECT_TRUE(StringRef(toString(Diags.takeError()))
                  .ends_with("--spirv-ext=+SPV_KHR_shader_clock,"
                             "+SPV_KHR_expect_assume"));
}

TEST(Gate, ShaderFeaturesAreNeverAllowed) {
  Diagnostics Diags;
  EXPECT_FALSE(Gate(Options(), Diags).allows(Op::Kill));
}

} // namespace
