// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls: to functions, and to the builtins and intrinsics that instructions
// stand for.

#include "Builtins/BuiltinBuilder.h"
#include "Builtins/Typing.h"
#include "Mapping/Intrinsics.h"
#include "Reader/Decorations.h"
#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

SmallVector<Value *, 8> readArguments(Site &At, ArrayRef<Word> Ops) {
  SmallVector<Value *, 8> Args;
  for (Id Operand : Ops) {
    Args.push_back(At.value(Operand));
    At.check(Args.back()->getType()->isSized());
  }
  return Args;
}

CallInst *makeConvergent(CallInst *Call) {
  Call->setConvergent();
  // markConvergent() goes on from here to the callers.
  Call->getFunction()->setConvergent();
  return Call;
}

FunctionType *typeOfCall(Site &At, Type *Result, ArrayRef<Value *> Args) {
  if (!At.check(Result->isVoidTy() || Result->isSized(),
                "the result has the wrong type") ||
      At.failed())
    return nullptr;
  SmallVector<Type *, 8> Types;
  for (Value *Arg : Args)
    Types.push_back(Arg->getType());
  return FunctionType::get(Result, Types, /*isVarArg=*/false);
}

Value *readFunctionCall(Site &At, const Step &S) {
  auto *F = dyn_cast_or_null<Function>(At.ids().findValue(S[0]));
  if (!F || F->arg_size() != S.Ops.size() - 1)
    return At.fail("the call does not match its function");
  SmallVector<Value *, 8> Args;
  for (auto [Arg, Ty] : zip(S.from(1), F->getFunctionType()->params()))
    Args.push_back(At.value(Arg, Ty));
  CallInst *Call = At.builder().CreateCall(F, Args);
  Call->setCallingConv(F->getCallingConv());
  Call->setAttributes(F->getAttributes());
  return Call;
}

/// OpenCL C knows only the whole of global memory, and not the parts of it that
/// are the device's or the host's alone.
static bool needsGlobalPointer(const ReadContext &C, Type *Ty) {
  return !C.isFriendly() &&
         (Ty == C.pointerType(DeviceSpace) || Ty == C.pointerType(HostSpace));
}

/// The argument for the id \p I, with the type that the builtin's name has for
/// it.
static Operand readBuiltinOperand(Site &At, Id I) {
  const IdTable &Ids = At.ids();
  // A type is passed as a value of it.
  if (Type *Ty = Ids.findType(I); Ty && Ty->isSized())
    return Constant::getNullValue(Ty);
  Value *V = At.value(I);
  if (auto *F = dyn_cast<Function>(V))
    return {
        V, {TypedPointerType::get(F->getFunctionType(), F->getAddressSpace())}};
  if (!At.check(V->getType()->isSized()) || !V->getType()->isPointerTy())
    return V;
  if (!needsGlobalPointer(At.context(), V->getType()))
    return {V, {Ids.typeWithPointee(Ids.typeIdOf(I))}};
  PointerType *Global = At.context().pointerType(GlobalSpace);
  Type *Pointee = Ids.pointee(Ids.typeIdOf(I));
  if (!Pointee || !Pointee->isSized())
    Pointee = At.builder().getInt8Ty();
  return {At.builder().CreateAddrSpaceCast(V, Global),
          {TypedPointerType::get(Pointee, Global->getAddressSpace())}};
}

/// A mangled name needs a pointee, which an untyped pointer lacks. The
/// instruction may say what it must be, or else the pointer's definition.
static void supplyPointee(Site &At, Operation &O, unsigned Index, Id Pointer) {
  SmallVector<Type *, 8> Types = typesOf(O.Args);
  // A stride counts bytes on such a pointer, and the builtin's counts pointees.
  Type *Ty = O.Code.has(Trait::StrideInPointees)
                 ? At.builder().getInt8Ty()
                 : requiredPointee(O.Code, O.Result, Types, Index);
  if (!Ty)
    Ty = findPointee(At, Pointer);
  if (Ty && Ty->isSized())
    O.Args[Index].Param.Ty =
        TypedPointerType::get(Ty, Types[Index]->getPointerAddressSpace());
}

/// Fills in the arguments of \p O. False after an error.
static bool readBuiltinOperands(Site &At, Operation &O, ArrayRef<Word> Ops) {
  SmallVector<std::pair<unsigned, Id>, 2> Untyped;
  auto Add = [&](Kind K, ArrayRef<Word> W) {
    if (categoryOf(K) != Category::Id) {
      At.check(K != Kind::LiteralString, "a builtin cannot take a string");
      return O.Args.push_back(At.context().int32(W[0]));
    }
    O.Args.push_back(readBuiltinOperand(At, W[0]));
    if (O.Args.back().Param.Ty->isPointerTy() && !At.ids().findType(W[0]))
      Untyped.emplace_back(O.Args.size() - 1, W[0]);
  };
  bool Fits = walkOperands(O.Code.entry().operands(), Ops, Add);
  At.check(Fits && (O.Result->isVoidTy() || O.Result->isSized()),
           "the operands do not fit the instruction");
  if (At.failed())
    return false;
  for (auto [Index, Pointer] : Untyped)
    supplyPointee(At, O, Index, Pointer);
  return true;
}

Value *callBuiltin(Site &At, const Step &S, Opcode Code, ArrayRef<Word> Ops) {
  const Annotations &Notes = At.context().annotations();
  Operation O{Code, S.Ty, {}};
  // Only a conversion's name says how it rounds.
  if (Code.has(Trait::Conversion))
    O.Mods = modifiersOf(Notes, S.Result);
  if (!readBuiltinOperands(At, O, Ops))
    return nullptr;

  // There is one overload, on a pointer to char.
  if (Code == Op::GenericCastToPtrExplicit) {
    if (!At.check(O.Args[0].type()->isPointerTy()))
      return nullptr;
    O.Args[0].Param = {O.Args[0].type()};
  }
  // A struct that is stored at once is put there by the call.
  if (S.Ty->isStructTy())
    O.Destination = At.findStoreTarget(S);
  if (Code == Op::ConstantComposite)
    return At.builtins().call(Code, friendlyName(O), S.Ty, O.Args);
  return At.builtins().spell(O);
}

Value *readExtendedInstruction(Site &At, const Step &S) {
  Inst Set = At.context().input().definition(S[0]);
  if (Set.op() != Op::ExtInstImport || !findEntry(Kind::OpenCLStd, S[1]))
    return At.fail("the extended instruction is unknown");
  return callBuiltin(At, S, OpenCLStd(S[1]), S.from(2));
}

static Value *callIntrinsic(Site &At, const Step &S, Intrinsic::ID ID) {
  SmallVector<Value *, 8> Args = readArguments(At, S.Ops);
  FunctionType *Ty = typeOfCall(At, S.Ty, Args);
  SmallVector<Type *, 2> Overloads;
  if (!Ty || !At.check(Intrinsic::getIntrinsicSignature(ID, Ty, Overloads)))
    return nullptr;
  return At.builder().CreateIntrinsic(ID, Overloads, Args);
}

Value *readAsCall(Site &At, const Step &S) {
  const auto *Row = findRow(CoreIntrinsics, &CoreIntrinsic::Code, S.Code);
  if (Row && Row->ReadsBack)
    return callIntrinsic(At, S, Row->ID);
  const Entry &E = *findEntry(S.Code);
  if (!E.is(Entry::Callable) || !E.is(Entry::ForKernels))
    return At.fail("Op" + E.name() + " has no place here in an OpenCL module");
  return callBuiltin(At, S);
}

} // namespace spirv
