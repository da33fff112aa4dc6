// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Declares builtins, each overload once and with the attributes that it has
// earned, and calls them.

#include "Builtins/Table.h"
#include "Builtins/Typing.h"
#include "IR/Symbols.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

Type *BuiltinBuilder::sizeType() const {
  return M.getDataLayout().getIntPtrType(M.getContext());
}

Constant *BuiltinBuilder::floatZero() {
  if (!FloatZero)
    FloatZero = ConstantFP::getZero(IR.getFloatTy());
  return FloatZero;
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

/// A cast of the parameter \p Pointer to \p Ty among the first instructions of
/// its function, where a front end puts those, and before the builder's place.
static Value *findCastInEntry(IRBuilderBase &IR, Value &Pointer, Type *Ty) {
  auto *Parameter = dyn_cast<Argument>(&Pointer);
  if (!Parameter)
    return nullptr;
  unsigned Budget = 16;
  for (Instruction &I : Parameter->getParent()->front()) {
    if (I.getIterator() == IR.GetInsertPoint() || !Budget--)
      break;
    if (isa<AddrSpaceCastInst>(I) && I.getOperand(0) == Parameter &&
        I.getType() == Ty)
      return &I;
  }
  return nullptr;
}

Operand BuiltinBuilder::generic(Operand Pointer) {
  Type *Generic = IR.getPtrTy(GenericSpace);
  if (!Pointer.type()->isPointerTy() || Pointer.type() == Generic)
    return Pointer;
  Type *Pointee = Pointer.Param.pointee();
  StringRef Name = Pointer.V->getName();
  Value *Cast = findCastInEntry(IR, *Pointer.V, Generic);
  return {Cast ? Cast
               : IR.CreateAddrSpaceCast(Pointer.V, Generic,
                                        Name + (Name.empty() ? "" : ".as")),
          {Pointee ? TypedPointerType::get(Pointee, GenericSpace) : Generic}};
}

BuiltinBuilder::Effects BuiltinBuilder::findEffects(Opcode Code, Type *Result,
                                                    ArrayRef<Operand> Args) {
  if (Code.Set == Kind::BuiltIn)
    return Query;
  // A matrix is spread over a group, which does everything to it together.
  if (Code.has(Trait::Convergent) || isMatrix(Result) ||
      any_of(Args, [](const Operand &A) { return isMatrix(A.type()); }))
    return Convergent;
  // A struct comes back through memory.
  if (Result->isStructTy())
    return Any;
  if (Code.has(Trait::OnlyReads))
    return Reads;
  bool IsPure = Code.Set == Kind::OpenCLStd ? !Code.has(Trait::AccessesMemory)
                                            : Code.has(Trait::Pure);
  return IsPure ? Pure : Any;
}

AttributeList BuiltinBuilder::getAttributes(Effects E) {
  if (!Attributes[E].isEmpty())
    return Attributes[E];
  AttrBuilder Attrs(M.getContext());
  if (E != OnlyConvergent)
    Attrs.addAttribute(Attribute::NoUnwind);
  if (E == Convergent || E == OnlyConvergent)
    Attrs.addAttribute(Attribute::Convergent);
  if (E == Pure || E == Query)
    Attrs.addMemoryAttr(MemoryEffects::none());
  if (E == Reads)
    Attrs.addMemoryAttr(MemoryEffects::readOnly());
  if (E == Pure || E == Query || E == Reads)
    Attrs.addAttribute(Attribute::WillReturn);
  return Attributes[E] = AttributeList::get(
             M.getContext(), AttributeList::FunctionIndex, Attrs);
}

/// A function that the module defines is not the builtin, whatever its name. An
/// inline one can give the name up, since every module that uses it has a copy.
static void takeFromOwnFunction(Module &M, StringRef Symbol) {
  if (Function *Inline = M.getFunction(Symbol);
      Inline && Inline->hasLinkOnceODRLinkage())
    makeInternal(*Inline);
  freeName(M, Symbol);
}

/// Whether \p G is a symbol that the module links by its name, and that must
/// not receive the calls to a builtin of that name.
static bool isOwnSymbol(const GlobalValue &G) {
  const auto *F = dyn_cast<Function>(&G);
  return !F || F->hasFnAttribute(Attribute::NoBuiltin) ||
         (!F->isDeclaration() && !F->hasLocalLinkage());
}

Function *BuiltinBuilder::declare(StringRef Symbol, FunctionType *Ty,
                                  Effects E) {
  GlobalValue *Holder = M.getNamedValue(Symbol);
  if (Symbols.insert(Symbol).second && Holder) {
    takeFromOwnFunction(M, Symbol);
    Holder = M.getNamedValue(Symbol);
  }

  // Mangling leaves out the result type, so one name may need two functions.
  // Past a few, LLVM finds the name.
  constexpr unsigned MaxTries = 8;
  SmallString<128> Name(Symbol);
  for (unsigned N = 1; Holder && N < MaxTries; ++N) {
    if (isOwnSymbol(*Holder)) {
      Obstacles |= NameIsTaken;
    } else if (auto *Rival = cast<Function>(Holder);
               Rival->getFunctionType() == Ty) {
      if (E == Convergent)
        Rival->setConvergent();
      return Rival;
    }
    Name = (Symbol + "." + Twine(N)).str();
    Holder = M.getNamedValue(Name);
  }
  Function *F = Function::Create(Ty, GlobalValue::ExternalLinkage, Name, M);
  F->setCallingConv(CallingConv::SPIR_FUNC);
  F->setAttributes(getAttributes(E));
  return F;
}

CallInst *BuiltinBuilder::call(Function *F, ArrayRef<Operand> Args, Effects E) {
  SmallVector<Value *, 8> Values;
  for (const Operand &A : Args)
    Values.push_back(A.V);
  CallInst *Call = IR.CreateCall(F, Values);
  Call->setCallingConv(F->getCallingConv());
  // A call need not repeat all that its declaration says, such as that math is
  // pure. That it is convergent must outlive a change of callee.
  Call->setAttributes(getAttributes(E == Query        ? E
                                    : E == Convergent ? OnlyConvergent
                                                      : Any));
  return Call;
}

CallInst *BuiltinBuilder::call(Opcode Code, StringRef Symbol, Type *Result,
                               ArrayRef<Operand> Args, bool Variadic) {
  auto *Ty = FunctionType::get(
      Result, typesOf(Variadic ? Args.take_front() : Args), Variadic);
  Effects E = findEffects(Code, Result, Args);
  return call(declare(Symbol, Ty, E), Args, E);
}

CallInst *BuiltinBuilder::makeSampler(Type *Ty, Value *Bits) {
  Operation O{Op::ConstantSampler, Ty, {Bits}};
  return cast<CallInst>(
      callOverload({Form::Verbatim, O, Ty, O.Args, SamplerInitializer}));
}

void BuiltinBuilder::mangleFor(SmallVectorImpl<char> &Symbol,
                               const Request &R) const {
  if (R.How == Form::Verbatim)
    return append_range(Symbol, R.Name);
  const Operation &O = R.O;
  Signature Qualifiers =
      R.How == Form::OpenCL ? R.Params : friendlySignature(O.Code);
  if (R.How == Form::Friendly && O.Code == Op::ImageWrite &&
      hasUnsignedTexel(O))
    Qualifiers = {param::Plain, param::Plain, param::Unsigned};
  // OpenCL's drivers link these with plain parameters.
  if (R.How == Form::Friendly && O.Code.has(Trait::PlainForOpenCL) &&
      Target != Spelling::SPIRVFriendlyIR)
    Qualifiers = {};
  SmallVector<ParamType, 8> Params;
  for (const Operand &A : R.Args)
    Params.push_back({A.Param.Ty, Qualifiers[Params.size()]});
  if (R.How == Form::OpenCL)
    return mangle(Symbol, R.Name, Params, Dialect::OpenCL, Spaces);
  // OpenCL C's dot products all give an int.
  bool NamesResult = R.How == Form::Friendly || !O.Code.has(Trait::IntegerDot);
  mangle(Symbol, friendlyName(O, NamesResult), Params, Dialect::Friendly,
         Spaces);
}

/// Mangling costs more than all the rest of a call, so it is done once for each
/// overload. The key holds all that the symbol and the type depend on.
BuiltinBuilder::Declared &BuiltinBuilder::lookUp(const Request &R,
                                                 ArrayRef<Operand> Passed) {
  const Operation &O = R.O;
  SmallVector<uint64_t, 32> Key;
  size_t NumFields = 4 + 2 * Passed.size();
  Key.resize_for_overwrite(
      NumFields +
      divideCeil(sizeof(R.Params) + R.Name.size(), sizeof(uint64_t)));
  uint64_t *Next = Key.data();
  auto Add = [&](std::initializer_list<uint64_t> Fields) {
    Next = llvm::copy(Fields, Next);
  };
  uint64_t Rounding = O.Mods.Rounding ? uint64_t(*O.Mods.Rounding) + 1 : 0;
  Add({uint64_t(O.Code.Code) << 32 | uint64_t(O.Code.Set) << 8 |
           uint64_t(R.How) << 2 | O.Mods.Saturated << 1 | hasUnsignedTexel(O),
       Rounding << 24 | Passed.size(), uintptr_t(O.Result),
       uintptr_t(R.Result)});
  for (const Operand &A : Passed)
    Add({uintptr_t(A.V->getType()), uintptr_t(A.Param.Ty)});
  char *Bytes = reinterpret_cast<char *>(Next);
  std::memcpy(Bytes, &R.Params, sizeof(R.Params));
  const char *End = llvm::copy(R.Name, Bytes + sizeof(R.Params));
  const char *Start = reinterpret_cast<const char *>(Key.data());
  StringRef Text(Start, End - Start);
  // An instruction mostly comes with the types that it had the last time, and a
  // comparison costs less than a hash.
  StringMapEntry<Declared> *&Last = Recent[O.Code.Code % Recent.size()];
  if (!Last || Last->getKey() != Text)
    Last = &*Overloads.try_emplace(Text).first;
  return Last->getValue();
}

Value *BuiltinBuilder::callOverload(const Request &R) {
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
    Known.Does = findEffects(R.O.Code, R.Result, Passed);
    uint8_t Earlier = std::exchange(Obstacles, 0);
    Known.F = declare(Symbol, FunctionType::get(Result, typesOf(Passed), false),
                      Known.Does);
    if (R.How == Form::Exact &&
        !TypeChecker(R.O.Code).takesTypes(Result, typesOf(Passed), sizeType()))
      Obstacles |= WrongTypes;
    Known.Obstacles = std::exchange(Obstacles, Earlier);
  }
  Obstacles |= Known.Obstacles;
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
  return cast<CallInst>(callOverload({Form::Exact, O, O.Result, O.Args}));
}

Value *BuiltinBuilder::callOpenCL(const Operation &O, const Twine &Name,
                                  Type *Result, ArrayRef<Operand> Args,
                                  Signature Params) {
  SmallString<64> Storage;
  return callOverload(
      {Form::OpenCL, O, Result, Args, Name.toStringRef(Storage), Params});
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
  if (O.Code.has(Trait::BoolsAsChars)) {
    Result = AsChars(Result);
    Args[0] = IR.CreateSExt(Args[0].V, AsChars(Args[0].type()));
  }
  Value *V = callOverload({Form::Friendly, O, Result, Args});
  return Result == O.Result ? V : IR.CreateTrunc(V, O.Result);
}

Value *BuiltinBuilder::emitUnless(uint8_t Unwanted,
                                  function_ref<Value *()> Emit) {
  BasicBlock *Block = IR.GetInsertBlock();
  BasicBlock::iterator End = IR.GetInsertPoint();
  const Instruction *LastKept =
      End == Block->begin() ? nullptr : &*std::prev(End);
  Function *LastFunction = &M.getFunctionList().back();
  Obstacles = 0;
  if (Value *V = Emit(); V && !(Obstacles & Unwanted))
    return V;
  assert(IR.GetInsertBlock() == Block &&
         "a shape that splits its block has checked its operands first");
  while (End != Block->begin() && &*std::prev(End) != LastKept)
    std::prev(End)->eraseFromParent();
  // A new function may call another.
  for (Function &F :
       make_range(std::next(LastFunction->getIterator()), M.end()))
    F.dropAllReferences();
  while (&M.getFunctionList().back() != LastFunction)
    M.getFunctionList().pop_back();
  return nullptr;
}

Value *BuiltinBuilder::spell(const Operation &O) {
  bool PrefersFriendly = Target == Spelling::SPIRVFriendlyIR &&
                         !O.Code.has(Trait::OpenCLInEverySpelling);
  Value *V = PrefersFriendly
                 ? emitUnless(NameIsTaken, [&] { return spellFriendly(O); })
                 : nullptr;
  if (!V)
    V = spellOpenCL(O);
  // If both names are taken this one gets a suffix, which the writer ignores.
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
