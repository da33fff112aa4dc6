// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Address spaces, errors, and the budget for what a module expands to.

#include "Reader/ReadContext.h"
#include "IR/LLVMVersion.h"

#include "llvm/IR/Module.h"

namespace spirv {

/// How many lanes and members may be made that the module does not spell out.
constexpr uint64_t MaxExpansion = 1 << 20, ExpansionPerWord = 16;

ReadContext::ReadContext(const ModuleIndex &Index, Module &M,
                         const Options &Opts, const Target &For)
    : Index(Index), M(M), Ctx(M.getContext()), Opts(Opts), For(For) {}

const DataLayout &ReadContext::layout() const { return M.getDataLayout(); }

unsigned ReadContext::addressSpace(AddressSpace Space) const {
  // Code has a space of its own only for a driver that asks for one, and where
  // a machine may keep it apart from private memory.
  if (Space == CodeSpace && !Opts.shouldEmitFunctionPtrAddrSpace() &&
      !For.IsMachine)
    return PrivateSpace;
  return Space;
}

PointerType *ReadContext::pointerType(AddressSpace Space) const {
  return PointerType::get(Ctx, addressSpace(Space));
}

ConstantInt *ReadContext::makeInt32(Word Value) {
  ConstantInt *Made = ConstantInt::get(Type::getInt32Ty(Ctx), Value);
  if (Value < SmallIntegers.size())
    SmallIntegers[Value] = Made;
  return Made;
}

Function *ReadContext::intrinsic(unsigned ID, Type *Overload) {
  Function *&Known = Intrinsics[{ID, Overload}];
  if (!Known)
    Known = declareIntrinsic(M, ID, Overload);
  return Known;
}

std::nullptr_t ReadContext::fail(const Twine &Why, const Twine &WayOut) {
  Diags.error(ErrorKind::InvalidModule, Why, WayOut);
  return nullptr;
}

bool ReadContext::spend(uint64_t Steps, const char *On) {
  Spent = SaturatingAdd(Spent, Steps);
  if (Spent <= MaxExpansion + ExpansionPerWord * input().words().size())
    return true;
  fail(Twine("the module's ") + On + " expand too far",
       "use fewer or smaller ones; a large value can stay in memory, and be "
       "worked on in a loop");
  return false;
}

} // namespace spirv
