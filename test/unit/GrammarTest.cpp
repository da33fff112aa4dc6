// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Grammar/Operands.h"

#include <gtest/gtest.h>

using namespace spirv;

TEST(Grammar, EveryEntryIsFoundByValueAndByName) {
  for (Kind K : {Kind::Op, Kind::Capability, Kind::Decoration, Kind::OpenCLStd})
    for (const Entry &E : entriesOf(K)) {
      EXPECT_EQ(findEntry(K, E.Value), &E);
      // Two numbers may share a name, where an extension was renumbered.
      const Entry *ByName = findEntry(K, E.name());
      ASSERT_TRUE(ByName);
      EXPECT_EQ(ByName->name(), E.name());
    }
}

TEST(Grammar, AliasesAreAcceptedAndTheOlderSpellingIsPreferred) {
  EXPECT_EQ(findEntry(Kind::Decoration, "RegisterALTERA")->name(),
            "RegisterINTEL");
  EXPECT_EQ(spell(Op::SDot), "SDotKHR");
}

TEST(Grammar, ParametersFollowAMaskInTheOrderOfItsBits) {
  std::vector<Kind> Kinds;
  Word Mask = MemoryAccess::AliasScopeINTELMask | MemoryAccess::Aligned;
  EXPECT_TRUE(
      walkOperands(findEntry(Op::Load)->operands(), {7, Mask, 4, 9},
                   [&](Kind K, ArrayRef<Word>) { Kinds.push_back(K); }));
  EXPECT_EQ(Kinds, std::vector({Kind::IdRef, Kind::MemoryAccess,
                                Kind::LiteralInteger, Kind::IdRef}));
}

TEST(Grammar, AMissingParameterDoesNotFit) {
  EXPECT_FALSE(walkOperands(findEntry(Op::Load)->operands(),
                            {7, MemoryAccess::Aligned},
                            [](Kind, ArrayRef<Word>) {}));
}
