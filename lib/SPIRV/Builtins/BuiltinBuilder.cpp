#include "Builtins/Table.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

std::optional<uint64_t> constantOf(const Value *V) {
  if (const auto *C = dyn_cast<ConstantInt>(V))
    return C->getLimitedValue();
  return std::nullopt;
}

unsigned vectorLength(const Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 0;
}

Value *buildVector(IRBuilderBase &IR, ArrayRef<Value *> Lanes) {
  Value *Vector =
      PoisonValue::get(FixedVectorType::get(Lanes[0]->getType(), Lanes.size()));
  for (auto [I, Lane] : enumerate(Lanes))
    Vector = IR.CreateInsertElement(Vector, Lane, IR.getInt32(I));
  return Vector;
}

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

CallInst *BuiltinBuilder::call(Opcode Code, StringRef Symbol, Type *Result,
                               ArrayRef<Operand> Args, bool Variadic) {
  SmallVector<Value *, 8> Values;
  SmallVector<Type *, 8> Types;
  for (const Operand &A : Args) {
    Values.push_back(A.V);
    if (!Variadic || Types.empty())
      Types.push_back(A.type());
  }
  auto Fits = [&](const Function &F) {
    FunctionType *Ty = F.getFunctionType();
    return Ty->getReturnType() == Result && Ty->params() == ArrayRef(Types) &&
           Ty->isVarArg() == Variadic;
  };
  // Mangling leaves out the result type, so one name may need two functions.
  std::string Renamed;
  StringRef Name = Symbol;
  Function *F = M.getFunction(Name);
  for (unsigned N = 1; F && !Fits(*F); F = M.getFunction(Name))
    Name = Renamed = (Symbol + "." + Twine(N++)).str();

  Effects E = effectsOf(Code, Args);
  if (!F) {
    F = Function::Create(FunctionType::get(Result, Types, Variadic),
                         GlobalValue::ExternalLinkage, Name, M);
    if (DeclareAfter && Target == Spelling::SPIRVFriendlyIR)
      M.getFunctionList().splice(
          std::next(std::exchange(DeclareAfter, F)->getIterator()),
          M.getFunctionList(), F);
    F->setCallingConv(CallingConv::SPIR_FUNC);
    F->setAttributes(attributes(E));
  }
  CallInst *Call = IR.CreateCall(F, Values);
  Call->setCallingConv(F->getCallingConv());
  Call->setAttributes(attributes(E == Pure ? Any : E));
  return Call;
}

Value *BuiltinBuilder::mangledCall(const Operation &O, StringRef Name,
                                   Type *Result, ArrayRef<Operand> Args,
                                   StringRef Signature, Dialect D,
                                   bool StructsByPointer) {
  SmallVector<ParamType, 8> Params;
  for (const Operand &A : Args)
    Params.push_back({A.Param.Ty, flagsInSignature(Signature, Params.size())});
  SmallString<128> Symbol;
  mangle(Symbol, Name, Params, D);
  if (!StructsByPointer || !Result->isStructTy())
    return call(O.Code, Symbol, Result, Args);

  Value *Slot = O.Destination ? O.Destination : temporary(Result);
  OperandList WithSlot{Slot};
  append_range(WithSlot, Args);
  CallInst *Call = call(O.Code, Symbol, IR.getVoidTy(), WithSlot);
  Attribute StructRet = Attribute::getWithStructRetType(M.getContext(), Result);
  Call->addParamAttr(0, StructRet);
  Call->getCalledFunction()->addParamAttr(0, StructRet);
  return IR.CreateLoad(Result, Slot);
}

Value *BuiltinBuilder::openCL(const Operation &O, const Twine &Name,
                              Type *Result, ArrayRef<Operand> Args,
                              StringRef Signature) {
  SmallString<64> Storage;
  return mangledCall(O, Name.toStringRef(Storage), Result, Args, Signature,
                     Dialect::OpenCL, /*StructsByPointer=*/true);
}

static bool isIntegerDot(Opcode Code) {
  return Code.op() >= Op::SDot && Code.op() <= Op::SUDotAccSat;
}

CallInst *BuiltinBuilder::friendly(const Operation &O) {
  // OpenCL C's dot products all give an int.
  return cast<CallInst>(mangledCall(O, friendlyName(O, !isIntegerDot(O.Code)),
                                    O.Result, O.Args, friendlySignature(O.Code),
                                    Dialect::Friendly,
                                    /*StructsByPointer=*/false));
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
  StringRef Signature = friendlySignature(O.Code);
  if (O.Code == Op::ImageWrite && Args.size() > 3 &&
      constantOf(Args[3].V).value_or(0) & ImageOperands::ZeroExtend)
    Signature = "..u";
  // OpenCL's drivers link these with plain parameters.
  if (isIntegerDot(O.Code) && Target != Spelling::SPIRVFriendlyIR)
    Signature = "";
  Value *V = mangledCall(O, friendlyName(O), Result, Args, Signature,
                         Dialect::Friendly,
                         /*StructsByPointer=*/true);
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
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<CallInst>(U); Call && Call->use_empty())
        Call->eraseFromParent();
    if (F.use_empty())
      F.eraseFromParent();
  }
}

} // namespace spirv
