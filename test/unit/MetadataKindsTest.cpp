// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/MetadataKinds.h"

#include "llvm/IR/Module.h"
#include "gtest/gtest.h"

using namespace llvm;
using spirv::MetadataKinds;

TEST(MetadataKinds, TellsApartNamesOfOneLengthAndEnding) {
  LLVMContext Context;
  Module M("", Context);
  Function *F =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       Function::ExternalLinkage, "f", M);
  MDNode *Node = MDNode::get(Context, {});
  F->setMetadata("max_size", Node);
  MetadataKinds Kinds(M);
  EXPECT_EQ(Kinds.findOn(*F, "max_size"), Node);
  EXPECT_EQ(Kinds.findOn(*F, "min_size"), nullptr);
  EXPECT_EQ(Kinds.find("max_size"), Context.getMDKindID("max_size"));
}

TEST(MetadataKinds, AddsNoKindToTheContext) {
  LLVMContext Context;
  Module M("", Context);
  SmallVector<StringRef> Before, After;
  M.getMDKindNames(Before);
  EXPECT_FALSE(MetadataKinds(M).find("unheard_of"));
  M.getMDKindNames(After);
  EXPECT_EQ(After.size(), Before.size());
}
