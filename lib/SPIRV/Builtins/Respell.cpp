// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Changes the spelling of the builtins in IR that is not being translated.
//
//   call @_Z17__spirv_ocl_s_maxii(...)  <=>  call @_Z3maxii(...)

#include "Builtins/BuiltinBuilder.h"
#include "Builtins/Typing.h"
#include "Grammar/Operands.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

/// Whether \p Args are what the grammar gives \p Code.
static bool fitsGrammar(Opcode Code, ArrayRef<Operand> Args) {
  if (Code.Set == Kind::BuiltIn)
    return Args.size() <= 1;
  OperandCursor Cursor(Code.entry().operands());
  for (const Operand &A : Args) {
    std::optional<uint64_t> Literal = constantOf(A.V);
    if (Cursor.atEnd() ||
        (categoryOf(Cursor.kind()) != Category::Id && !Literal) ||
        !Cursor.advance(Literal.value_or(0)))
      return false;
  }
  return Cursor.complete();
}

/// The operation that the reader would have made of \p Call's instruction.
static Operation operationOf(IRBuilderBase &IR, CallInst &Call,
                             FriendlyName Name, ArrayRef<ParamType> Params) {
  Operation O{Name.Code, Call.getType(), {}, Name.Mods};
  unsigned First = Call.hasStructRetAttr();
  if (First) {
    O.Result = Call.getParamStructRetType(0);
    O.Destination = Call.getArgOperand(0);
  }
  SmallVector<Type *, 8> Types;
  for (Value *Arg : drop_begin(Call.args(), First))
    Types.push_back(O.Args.emplace_back(Arg).type());
  for (auto [I, A] : enumerate(O.Args)) {
    if (!A.type()->isPointerTy())
      continue;
    Type *Pointee = requiredPointee(O.Code, O.Result, Types, I);
    if (auto *F = dyn_cast<Function>(A.V))
      Pointee = F->getFunctionType();
    else if (!Pointee && I < Params.size())
      Pointee = Params[I].pointee();
    if (Pointee && TypedPointerType::isValidElementType(Pointee))
      A.Param.Ty =
          TypedPointerType::get(Pointee, A.type()->getPointerAddressSpace());
  }
  // A vector of bools is passed as one of chars.
  if (O.Code.has(Trait::Relational) && O.Result->isIntOrIntVectorTy())
    O.Result = O.Result->getWithNewBitWidth(1);
  if ((O.Code == Op::Any || O.Code == Op::All) && O.Args.size() == 1 &&
      !Types[0]->isIntOrIntVectorTy(1))
    O.Args[0] = IR.CreateIsNotNull(O.Args[0].V);
  return O;
}

static void respellCalls(BuiltinBuilder &B, Function &F, FriendlyName Name) {
  SmallVector<ParamType, 8> Params =
      demangleParams(F.getContext(), F.getName());
  for (CallInst *Call : callsTo(F)) {
    B.ir().SetInsertPoint(Call);
    Operation O = operationOf(B.ir(), *Call, Name, Params);
    Value *V = fitsGrammar(O.Code, O.Args) ? B.spellOpenCL(O) : nullptr;
    if (B.diags().failed())
      return B.diags().locate("in function '" + Call->getFunction()->getName() +
                              "'");
    if (!V)
      continue;
    if (O.Destination)
      B.ir().CreateStore(V, O.Destination);
    else if (!Call->getType()->isVoidTy() && V->getType() != Call->getType())
      V = B.ir().CreateIntCast(V, Call->getType(), V->getType()->isVectorTy());
    replaceInstruction(*Call, V);
  }
  if (F.use_empty())
    F.eraseFromParent();
}

Error respell(Module &M, Spelling Target) {
  Diagnostics Diags;
  IRBuilder<> IR(M.getContext());
  BuiltinBuilder B(M, IR, Diags, Target);
  bool ToOpenCL = Target != Spelling::SPIRVFriendlyIR;
  for (Function &F : make_early_inc_range(M)) {
    if (Diags.failed())
      return Diags.takeError();
    if (!F.isDeclaration())
      continue;
    if (!ToOpenCL)
      B.lowerOpenCLCalls(F);
    else if (std::optional<FriendlyName> Name = decodeFriendlyName(F.getName()))
      respellCalls(B, F, *Name);
  }
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (std::optional<FriendlyName> Name = decodeFriendlyName(G.getName());
        ToOpenCL && Name && Name->Code.Set == Kind::BuiltIn &&
        B.replaceLoadsWithCalls(G, BuiltIn(Name->Code.Code)))
      G.eraseFromParent();
  B.eraseScaffolding();
  return Diags.takeError();
}

} // namespace spirv
