// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls: to functions, and to the builtins and intrinsics that instructions
// stand for.

#include "Builtins/BuiltinBuilder.h"
#include "Builtins/Typing.h"
#include "IR/LLVMVersion.h"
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
    At.checkOperand(Args.back()->getType()->isSized(), Operand,
                    "a value with a size");
  }
  return Args;
}

CallInst *makeConvergent(CallInst *Call) {
  assert(Call->getParent() && "the call is in a function");
  Call->setConvergent();
  // markConvergent() later spreads this from the function to its callers.
  Call->getFunction()->setConvergent();
  return Call;
}

FunctionType *typeOfCall(Site &At, Type *Result, ArrayRef<Value *> Args) {
  if (!At.checkResult(Result->isVoidTy() || Result->isSized(), Result,
                      "void or a value with a size") ||
      At.failed())
    return nullptr;
  SmallVector<Type *, 8> Types;
  for (Value *Arg : Args)
    Types.push_back(Arg->getType());
  return FunctionType::get(Result, Types, /*isVarArg=*/false);
}

Value *readFunctionCall(Site &At, const Step &S) {
  auto *F = dyn_cast_or_null<Function>(At.ids().findValue(S[0]));
  if (!At.checkOperand(F, S[0], "a function"))
    return nullptr;
  if (F->arg_size() != S.Ops.size() - 1)
    return At.fail("the call passes " + Twine(S.Ops.size() - 1) +
                   " arguments, but the function takes " +
                   Twine(F->arg_size()));
  SmallVector<Value *, 8> Args;
  for (auto [Arg, Ty] : zip(S.from(1), F->getFunctionType()->params()))
    Args.push_back(At.value(Arg, Ty));
  CallInst *Call = At.builder().CreateCall(F, Args);
  Call->setCallingConv(F->getCallingConv());
  Call->setAttributes(F->getAttributes());
  return Call;
}

/// Whether \p Ty points to device-only or host-only memory, and must be
/// cast to a global pointer because OpenCL C's builtins have no such overloads.
static bool needsGlobalPointer(const ReadContext &C, Type *Ty) {
  return !C.isFriendly() &&
         (Ty == C.pointerType(DeviceSpace) || Ty == C.pointerType(HostSpace));
}

/// The argument for the id \p I, with the type that its mangling needs: for a
/// pointer, that includes the pointee.
static Operand readBuiltinOperand(Site &At, Id I) {
  const IdTable &Ids = At.ids();
  // A call cannot pass a type, so it passes that type's null value.
  if (Type *Ty = Ids.findType(I); Ty && Ty->isSized())
    return Constant::getNullValue(Ty);
  Value *V = At.value(I);
  if (auto *F = dyn_cast<Function>(V))
    return {
        V, {TypedPointerType::get(F->getFunctionType(), F->getAddressSpace())}};
  if (!At.checkOperand(V->getType()->isSized(), I, "a value with a size") ||
      !V->getType()->isPointerTy())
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
  assert(O.Args[Index].type()->isPointerTy() && "only a pointer has a pointee");
  SmallVector<Type *, 8> Types = typesOf(O.Args);
  // On an untyped pointer a stride counts bytes, while the builtin's stride
  // counts pointees. So the pointee must be a byte.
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
  assert(O.Args.empty() && "the operands are read once");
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
           "the instruction has too few operands or too many, or its result is "
           "of a type with no size");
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
    if (!At.checkOperand(O.Args[0].type()->isPointerTy(), Ops[0], "a pointer"))
      return nullptr;
    O.Args[0].Param = {O.Args[0].type()};
  }
  // If the next instruction stores the struct, the call can return it there.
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
  if (!Ty)
    return nullptr;
  if (!Intrinsic::isSignatureValid(ID, Ty, Overloads))
    return At.fail("the operands and the result make the signature " +
                   describeType(Ty) + ", which " + Intrinsic::getBaseName(ID) +
                   " does not have");
  return At.builder().CreateIntrinsic(ID, Overloads, Args);
}

Value *readAsCall(Site &At, const Step &S) {
  const auto *Row = findRow(CoreIntrinsics, &CoreIntrinsic::Code, S.Code);
  if (Row && Row->ReadsBack)
    return callIntrinsic(At, S, Row->ID);
  const Entry &E = *findEntry(S.Code);
  if (!E.is(Entry::Callable) || !E.is(Entry::ForKernels))
    return At.fail("Op" + E.name() +
                   " cannot be in a function of an OpenCL module");
  return callBuiltin(At, S);
}

} // namespace spirv
