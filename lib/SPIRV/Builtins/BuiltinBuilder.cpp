// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Builtins/Table.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

Type *BuiltinBuilder::sizeType() const {
  return M.getDataLayout().getIntPtrType(M.getContext());
}

AllocaInst *BuiltinBuilder::temporary(Type *Ty, const Twine &Name) {
  BasicBlock &Entry = IR.GetInsertBlock()->getParent()->getEntryBlock();
  auto *Slot = new AllocaInst(Ty, PrivateSpace, nullptr,
                              M.getDataLayout().getPrefTypeAlign(Ty), Name);
  Slot->insertInto(&Entry, IR.GetInsertBlock() == &Entry
                               ? Entry.begin()
                               : std::prev(Entry.end()));
  return Slot;
}

Operand BuiltinBuilder::generic(Operand Pointer) {
  Type *Generic = IR.getPtrTy(GenericSpace);
  if (!Pointer.type()->isPointerTy() || Pointer.type() == Generic)
    return Pointer;
  Type *Pointee = Pointer.Param.pointee();
  StringRef Name = Pointer.V->getName();
  return {IR.CreateAddrSpaceCast(Pointer.V, Generic,
                                 Name + (Name.empty() ? "" : ".as")),
          {Pointee ? TypedPointerType::get(Pointee, GenericSpace) : Generic}};
}

BuiltinBuilder::Effects BuiltinBuilder::effectsOf(Opcode Code,
                                                  ArrayRef<Operand> Args) {
  if (Code.Set == Kind::BuiltIn)
    return Query;
  if (Code.Set == Kind::OpenCLStd)
    return any_of(Args, [](Operand A) { return A.type()->isPointerTy(); })
               ? Any
               : Pure;
  StringRef Name = Code.entry().name();
  return Name.starts_with("Group") || Name.starts_with("Subgroup") ||
                 Name.contains("Barrier") || Name.contains("Matrix")
             ? Convergent
             : Any;
}

AttributeList BuiltinBuilder::attributes(Effects E) {
  if (!Attributes[E].isEmpty())
    return Attributes[E];
  AttrBuilder Attrs(M.getContext());
  Attrs.addAttribute(Attribute::NoUnwind);
  if (E == Convergent)
    Attrs.addAttribute(Attribute::Convergent);
  if (E == Pure || E == Query)
    Attrs.addMemoryAttr(MemoryEffects::none());
  if (E == Query)
    Attrs.addAttribute(Attribute::WillReturn);
  return Attributes[E] = AttributeList::get(
             M.getContext(), AttributeList::FunctionIndex, Attrs);
}

Function *BuiltinBuilder::declare(StringRef Symbol, FunctionType *Ty,
                                  Effects E) {
  // Mangling leaves out the result type, so one name may need two functions.
  // Past a few, LLVM finds the name.
  constexpr unsigned MaxTries = 8;
  std::string Name = Symbol.str();
  for (unsigned N = 1; N < MaxTries; ++N) {
    Function *Rival = M.getFunction(Name);
    if (!Rival)
      break;
    if (Rival->getFunctionType() == Ty)
      return Rival;
    Name = (Symbol + "." + Twine(N)).str();
  }
  Function *F = Function::Create(Ty, GlobalValue::ExternalLinkage, Name, M);
  if (DeclareAfter && Target == Spelling::SPIRVFriendlyIR)
    M.getFunctionList().splice(
        std::next(std::exchange(DeclareAfter, F)->getIterator()),
        M.getFunctionList(), F);
  F->setCallingConv(CallingConv::SPIR_FUNC);
  F->setAttributes(attributes(E));
  return F;
}

CallInst *BuiltinBuilder::call(Function *F, ArrayRef<Operand> Args, Effects E) {
  CallInst *Call = IR.CreateCall(
      F, map_to_vector<8>(Args, [](const Operand &A) { return A.V; }));
  Call->setCallingConv(F->getCallingConv());
  Call->setAttributes(attributes(E == Pure ? Any : E));
  return Call;
}

CallInst *BuiltinBuilder::call(Opcode Code, StringRef Symbol, Type *Result,
                               ArrayRef<Operand> Args, bool Variadic) {
  auto *Ty = FunctionType::get(
      Result, typesOf(Variadic ? Args.take_front() : Args), Variadic);
  Effects E = effectsOf(Code, Args);
  return call(declare(Symbol, Ty, E), Args, E);
}

void BuiltinBuilder::mangleFor(SmallVectorImpl<char> &Symbol,
                               const Request &R) const {
  const Operation &O = R.O;
  bool IsIntegerDot = O.Code.op() >= Op::SDot && O.Code.op() <= Op::SUDotAccSat;
  StringRef Signature =
      R.How == Form::OpenCL ? R.Signature : friendlySignature(O.Code);
  if (R.How == Form::Friendly && O.Code == Op::ImageWrite &&
      hasUnsignedTexel(O))
    Signature = "..u";
  // OpenCL's drivers link these with plain parameters.
  if (R.How == Form::Friendly && IsIntegerDot &&
      Target != Spelling::SPIRVFriendlyIR)
    Signature = "";
  SmallVector<ParamType, 8> Params;
  for (const Operand &A : R.Args)
    Params.push_back({A.Param.Ty, flagsInSignature(Signature, Params.size())});
  if (R.How == Form::OpenCL)
    return mangle(Symbol, R.Name, Params, Dialect::OpenCL);
  // OpenCL C's dot products all give an int.
  bool NamesResult = R.How == Form::Friendly || !IsIntegerDot;
  mangle(Symbol, friendlyName(O, NamesResult), Params, Dialect::Friendly);
}

/// Mangling costs more than all the rest of a call, so it is done once for each
/// overload. The key holds all that the symbol and the type depend on.
BuiltinBuilder::Declared &BuiltinBuilder::lookUp(const Request &R,
                                                 ArrayRef<Operand> Passed) {
  const Operation &O = R.O;
  SmallString<256> Key;
  auto Add = [&](std::initializer_list<uint64_t> Fields) {
    Key.append(reinterpret_cast<const char *>(Fields.begin()),
               reinterpret_cast<const char *>(Fields.end()));
  };
  uint64_t Rounding = O.Mods.Rounding ? uint64_t(*O.Mods.Rounding) + 1 : 0;
  Add({uint64_t(O.Code.Code) << 32 | uint64_t(O.Code.Set) << 8 |
           uint64_t(R.How) << 2 | O.Mods.Saturated << 1 | hasUnsignedTexel(O),
       Rounding << 24 | Passed.size(), uintptr_t(O.Result),
       uintptr_t(R.Result)});
  for (const Operand &A : Passed)
    Add({uintptr_t(A.V->getType()), uintptr_t(A.Param.Ty)});
  Key += R.Name;
  Key += '/';
  Key += R.Signature;
  return Overloads[Key];
}

Value *BuiltinBuilder::mangledCall(const Request &R) {
  // C returns a struct through a pointer.
  OperandList WithSlot;
  if (R.How != Form::Exact && R.Result->isStructTy()) {
    WithSlot.push_back(R.O.Destination ? R.O.Destination : temporary(R.Result));
    append_range(WithSlot, R.Args);
  }
  ArrayRef<Operand> Passed = WithSlot.empty() ? R.Args : WithSlot;
  Declared &Known = lookUp(R, Passed);
  if (!Known.F) {
    SmallString<128> Symbol;
    mangleFor(Symbol, R);
    Type *Result = WithSlot.empty() ? R.Result : IR.getVoidTy();
    Known.Does = effectsOf(R.O.Code, Passed);
    Known.F = declare(Symbol, FunctionType::get(Result, typesOf(Passed), false),
                      Known.Does);
  }
  CallInst *Call = call(cast<Function>(Known.F), Passed, Known.Does);
  if (WithSlot.empty())
    return Call;
  Attribute StructRet =
      Attribute::getWithStructRetType(M.getContext(), R.Result);
  Call->addParamAttr(0, StructRet);
  Call->getCalledFunction()->addParamAttr(0, StructRet);
  return IR.CreateLoad(R.Result, WithSlot[0].V);
}

CallInst *BuiltinBuilder::friendly(const Operation &O) {
  return cast<CallInst>(mangledCall({Form::Exact, O, O.Result, O.Args}));
}

Value *BuiltinBuilder::openCL(const Operation &O, const Twine &Name,
                              Type *Result, ArrayRef<Operand> Args,
                              StringRef Signature) {
  SmallString<64> Storage;
  return mangledCall(
      {Form::OpenCL, O, Result, Args, Name.toStringRef(Storage), Signature});
}

/// C has no vectors of bool, so SPIR-V friendly IR passes them as vectors of
/// char.
Value *BuiltinBuilder::spellFriendly(const Operation &O) {
  auto AsChars = [&](Type *Ty) {
    return Ty->isVectorTy() && Ty->isIntOrIntVectorTy(1)
               ? Ty->getWithNewBitWidth(8)
               : Ty;
  };
  OperandList Args = O.Args;
  Type *Result = O.Result;
  if (O.Code.op() >= Op::Any && O.Code.op() <= Op::SignBitSet) {
    Result = AsChars(Result);
    Args[0] = IR.CreateSExt(Args[0].V, AsChars(Args[0].type()));
  }
  Value *V = mangledCall({Form::Friendly, O, Result, Args});
  return Result == O.Result ? V : IR.CreateTrunc(V, O.Result);
}

Value *BuiltinBuilder::spell(const Operation &O) {
  Value *V = Target == Spelling::SPIRVFriendlyIR ? nullptr : spellOpenCL(O);
  return V ? V : spellFriendly(O);
}

void BuiltinBuilder::eraseScaffolding() {
  if (Target == Spelling::SPIRVFriendlyIR)
    return;
  for (Function &F : make_early_inc_range(M)) {
    if (!F.isDeclaration() || !joinsImage(F))
      continue;
    for (CallInst *Call : callsTo(F))
      if (Call->use_empty())
        Call->eraseFromParent();
    if (F.use_empty())
      F.eraseFromParent();
  }
}

} // namespace spirv
