// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/Symbols.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace spirv {

bool isProgramVariable(const GlobalVariable &G) {
  return !G.getName().starts_with("llvm.") && G.getSection() != "llvm.metadata";
}

void makeInternal(GlobalObject &G) {
  assert(!G.isDeclaration() && "an import must stay one");
  G.setLinkage(GlobalValue::InternalLinkage);
  G.setComdat(nullptr);
}

void eraseIfUnused(GlobalObject &G) {
  G.removeDeadConstantUsers();
  if (G.use_empty())
    G.eraseFromParent();
}

Function &addFunction(Module &M, FunctionType *Ty, const Twine &Name) {
  Function *F = Function::Create(Ty, GlobalValue::InternalLinkage, Name, M);
  F->setCallingConv(CallingConv::SPIR_FUNC);
  return *F;
}

GlobalVariable &addVariable(Module &M, Constant *Initializer, bool IsConstant,
                            unsigned AddressSpace, const Twine &Name) {
  return *new GlobalVariable(
      M, Initializer->getType(), IsConstant, GlobalValue::InternalLinkage,
      Initializer, Name, nullptr, GlobalValue::NotThreadLocal, AddressSpace);
}

/// How deeply the operands of \p U nest, or anything above \p Limit if that is
/// more. \p Heights remembers the constants that have been measured.
static unsigned measureOperands(const User &U, unsigned Limit,
                                DenseMap<const Value *, unsigned> &Heights) {
  unsigned Height = 0;
  for (const Value *Part : U.operand_values()) {
    if (!isa<ConstantExpr, ConstantAggregate>(Part) || Height > Limit)
      continue;
    unsigned OfPart = Heights.lookup(Part);
    if (!OfPart) {
      OfPart =
          1 +
          (Limit ? measureOperands(*cast<User>(Part), Limit - 1, Heights) : 0);
      Heights[Part] = OfPart;
    }
    Height = std::max(Height, OfPart);
  }
  return Height;
}

bool hasOnlyShallowConstants(const Module &M) {
  DenseMap<const Value *, unsigned> Heights;
  auto IsShallow = [&](const User &U) {
    return measureOperands(U, MaxNesting, Heights) <= MaxNesting;
  };
  return all_of(M.globals(), IsShallow) && all_of(M, [&](const Function &F) {
           return all_of(instructions(F), IsShallow);
         });
}

} // namespace spirv
