// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls: to functions, and to the builtins and intrinsics that instructions
// stand for.

#include "Builtins/Typing.h"
#include "Mapping/Intrinsics.h"
#include "Reader/Expansions.h"
#include "Reader/Extensions/Extensions.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

Value *Reader::functionCall(const Step &S) {
  auto *F = dyn_cast_or_null<Function>(constant(S[0]));
  if (!check(F && F->arg_size() == S.Ops.size() - 1,
             "the call does not match its function"))
    return nullptr;
  SmallVector<Value *, 8> Args;
  for (auto [Arg, Ty] : zip(S.from(1), F->getFunctionType()->params()))
    Args.push_back(value(Arg, Ty));
  CallInst *Call = IR->CreateCall(F, Args);
  Call->setCallingConv(F->getCallingConv());
  Call->setAttributes(F->getAttributes());
  return Call;
}

Value *Reader::builtin(const Step &S, Opcode Code, ArrayRef<Word> Ops) {
  // It is done again in each function that uses it.
  if (IR != &Emitter)
    return IR->CreateFreeze(PoisonValue::get(S.Ty));
  // Only a conversion's name says how it rounds.
  bool Converts =
      Notes.has(S.Result) && Code.entry().name().contains("Convert");
  Operation O{Code, S.Ty, {}, Converts ? modifiers(S.Result) : Modifiers()};
  SmallVector<std::pair<unsigned, Id>, 2> Untyped;
  bool Fits =
      walkOperands(Code.entry().operands(), Ops, [&](Kind K, ArrayRef<Word> W) {
        if (categoryOf(K) != Category::Id) {
          check(K != Kind::LiteralString, "a builtin cannot take a string");
          return O.Args.push_back(IR->getInt32(W[0]));
        }
        // A type is passed as a value of it.
        if (W[0] < Types.size() && Types[W[0]] && Types[W[0]]->isSized())
          return O.Args.push_back(Constant::getNullValue(Types[W[0]]));
        Operand &A = O.Args.emplace_back(value(W[0]));
        if (auto *F = dyn_cast<Function>(A.V))
          A.Param.Ty =
              TypedPointerType::get(F->getFunctionType(), F->getAddressSpace());
        // OpenCL C knows only the whole of global memory.
        if (!isFriendly() && (A.type() == IR->getPtrTy(DeviceSpace) ||
                              A.type() == IR->getPtrTy(HostSpace)))
          return O.Args.push_back(
              {IR->CreateAddrSpaceCast(O.Args.pop_back_val().V,
                                       IR->getPtrTy(GlobalSpace)),
               {TypedPointerType::get(pointee(typeIdOf(W[0]))
                                          ? pointee(typeIdOf(W[0]))
                                          : IR->getInt8Ty(),
                                      GlobalSpace)}});
        check(A.type()->isSized());
        if (A.type()->isPointerTy() && !isa<Function>(A.V))
          A.Param.Ty = typeWithPointee(typeIdOf(W[0]));
        if (A.Param.Ty->isPointerTy())
          Untyped.push_back({O.Args.size() - 1, W[0]});
      });
  if (!check(Fits && (S.Ty->isVoidTy() || S.Ty->isSized()),
             "the operands do not fit the instruction") ||
      Diags.failed())
    return nullptr;

  // The name needs a pointee where the pointer's type has none.
  for (auto [Index, Pointer] : Untyped) {
    SmallVector<Type *, 8> Types = typesOf(O.Args);
    Type *Ty = requiredPointee(Code, S.Ty, Types, Index);
    Ty = Ty ? Ty : pointeeOfValue(Pointer);
    if (Ty && Ty->isSized())
      O.Args[Index].Param.Ty =
          TypedPointerType::get(Ty, Types[Index]->getPointerAddressSpace());
  }
  // There is one overload, on a pointer to char.
  if (Code == Op::GenericCastToPtrExplicit &&
      check(O.Args[0].type()->isPointerTy()))
    O.Args[0] = IR->Insert(new BitCastInst(O.Args[0].V, O.Args[0].type()));
  // A struct that is stored at once is put there by the call.
  if (S.Ty->isStructTy())
    O.Destination = storeTarget(S);
  if (Code == Op::ConstantComposite)
    return Builtins.call(Code, friendlyName(O), S.Ty, O.Args);
  // This keeps the result's name from the calls that convert its operands.
  Value *Holder = isAtomic(Code.op())
                      ? IR->CreateFreeze(IR->getTrue(), Notes.name(S.Result))
                      : nullptr;
  Value *V = Builtins.spell(O);
  if (Holder)
    cast<Instruction>(Holder)->eraseFromParent();
  if (auto *Load = dyn_cast<LoadInst>(V);
      Load && Load->getPointerOperand() == O.Destination) {
    StoreDone = S.Ops.end() + 1;
    MaybeUnused.push_back(Load);
  }
  return V;
}

bool Reader::isSemantic(const Step &S) const {
  Inst Set = In.definition(S[0]);
  return Set.op() != Op::ExtInstImport || Set.string(1) == "OpenCL.std";
}

Value *Reader::extendedInstruction(const Step &S) {
  if (!check(In.definition(S[0]).op() == Op::ExtInstImport &&
                 findEntry(Kind::OpenCLStd, S[1]),
             "the extended instruction is unknown"))
    return nullptr;
  return builtin(S, OpenCLStd(S[1]), S.from(2));
}

Value *Reader::otherInstruction(const Step &S) {
  if (Value *V = expand(*this, S); V || Diags.failed())
    return V;
  if (S.Code > Op::PtrDiff)
    if (Value *V = extensionInstruction(*this, S); V || Diags.failed())
      return V;
  const auto *Row = findRow(CoreIntrinsics, &CoreIntrinsic::Code, S.Code);
  if (Row && Row->ReadsBack) {
    SmallVector<Value *, 2> Args;
    SmallVector<Type *, 2> Types, Overloads;
    for (Id Operand : S.Ops)
      Types.push_back(Args.emplace_back(value(Operand))->getType());
    if (!check(!Diags.failed() &&
               Intrinsic::getIntrinsicSignature(
                   Row->ID, FunctionType::get(S.Ty, Types, false), Overloads)))
      return nullptr;
    return IR->CreateIntrinsic(Row->ID, Overloads, Args);
  }
  const Entry &E = *findEntry(S.Code);
  if (!E.is(Entry::Callable) || !E.is(Entry::ForKernels))
    return fail("Op" + E.name() + " has no place here in an OpenCL module");
  return builtin(S, S.Code, S.Ops);
}

} // namespace spirv
