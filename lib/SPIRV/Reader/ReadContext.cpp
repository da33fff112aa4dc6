// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Address spaces, errors, and the budget for what a module expands to.

#include "Reader/ReadContext.h"
#include "IR/LLVMVersion.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"

namespace spirv {

/// How many lanes and members may be made that the module does not spell out.
constexpr uint64_t MaxExpansion = 1 << 20, ExpansionPerWord = 16;

std::string describeType(const Type *Ty) {
  std::string Text;
  raw_string_ostream OS(Text);
  Ty->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return Text;
}

ReadContext::ReadContext(const ModuleIndex &Index, Module &M,
                         const Options &Opts, const Target &For)
    : Index(Index), M(M), Ctx(M.getContext()), Opts(Opts), For(For) {}

const DataLayout &ReadContext::layout() const { return M.getDataLayout(); }

unsigned ReadContext::addressSpace(AddressSpace Space) const {
  assert(Space <= CodeSpace && "the space is one of SPIR's");
  // Functions stay in address space 0, unless the driver asks for a space for
  // code, or the target is a real machine, where private memory may be
  // renumbered.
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
  assert((!Known || Known->getIntrinsicID() == ID) &&
         "no intrinsic is erased while bodies are read");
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
