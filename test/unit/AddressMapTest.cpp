// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/AddressMap.h"

#include "gtest/gtest.h"

#include <array>

using spirv::AddressMap;

TEST(AddressMap, KeepsTheFirstValueOfAKey) {
  const char Key = 0;
  AddressMap<char, int> Map;
  EXPECT_EQ(Map.find(&Key), nullptr);
  EXPECT_TRUE(Map.insert(&Key, 1).second);
  EXPECT_FALSE(Map.insert(&Key, 2).second);
  EXPECT_EQ(Map.lookup(&Key), 1);
}

TEST(AddressMap, TakesNullAsAKey) {
  AddressMap<char, int> Map;
  EXPECT_FALSE(Map.contains(nullptr));
  Map[nullptr] = 7;
  EXPECT_EQ(Map.lookup(nullptr), 7);
}

TEST(AddressMap, KeepsValuesAndTheirOrderAsItGrows) {
  const std::array<char, 5000> Keys = {};
  AddressMap<char, size_t> Map;
  for (size_t I = 0; I < Keys.size(); ++I)
    Map[&Keys[I]] = I;
  ASSERT_EQ(Map.rows().size(), Keys.size());
  for (size_t I = 0; I < Keys.size(); ++I) {
    EXPECT_EQ(Map.lookup(&Keys[I]), I);
    EXPECT_EQ(Map.rows()[I].Key, &Keys[I]);
  }
}

// clear() leaves old numbers in the slots, which must count as free ones.
TEST(AddressMap, ForgetsAllOnEachClear) {
  const std::array<char, 64> Keys = {};
  AddressMap<char, size_t> Map;
  for (size_t Round = 1; Round < 1000; ++Round) {
    for (size_t I = Round % 7; I < Keys.size(); I += 7)
      EXPECT_TRUE(Map.insert(&Keys[I], Round).second);
    for (size_t I = 0; I < Keys.size(); ++I)
      EXPECT_EQ(Map.lookup(&Keys[I]), I % 7 == Round % 7 ? Round : 0);
    Map.clear();
    EXPECT_TRUE(Map.empty());
  }
}
