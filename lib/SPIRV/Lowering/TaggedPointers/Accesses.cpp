// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Makes each access through a generic pointer one through a pointer to a named
// space. If the pointer can be in several, the access moves to a function that
// switches on the tag, over only those spaces:
//
//   %x = load i32, ptr addrspace(4) %p    =>    %x = call i32 @tagged.load(%p)
//
//   define internal i32 @tagged.load(ptr addrspace(4) %p) {
//     switch i32 <tag of %p>, label %global [ i32 1, label %private ]
//   private:  %a = load i32, ptr <decoded %p>                ret i32 %a
//   global:   %b = load i32, ptr addrspace(1) <decoded %p>   ret i32 %b
//
// Accesses that are alike share such a function. That keeps the module small,
// and leaves the control flow of the program's own functions as it was.

#include "Lowering/TaggedPointers/Passes.h"
#include "Lowering/TaggedPointers/Tags.h"

#include <map>

namespace spirv {
namespace {

/// An operand that is a generic pointer, with the spaces that an access through
/// it has to tell apart. There is at least one, and the last is the default.
struct Address {
  unsigned OperandNo;
  SmallVector<unsigned, 4> Spaces;
};

class AccessLowering {
public:
  AccessLowering(LoweringContext &C, const Tags &Encoding)
      : C(C), IR(C.IR), Encoding(Encoding) {}

  void lower(Instruction &I, ArrayRef<Address> Addresses) {
    assert(!Addresses.empty() && "an access has an address");
    if (isa<LifetimeIntrinsic>(I))
      return Replaced.push_back({&I, nullptr});
    IR.SetInsertPoint(&I);
    if (all_of(Addresses,
               [](const Address &A) { return A.Spaces.size() == 1; })) {
      for (const Address &A : Addresses)
        I.setOperand(A.OperandNo,
                     decode(I.getOperand(A.OperandNo), A.Spaces[0]));
      return selectNamedForm(I);
    }
    Function &Helper = getHelper(I, Addresses);
    SmallVector<Value *, 4> Args;
    for (Use &U : make_filter_range(I.operands(), isParameter))
      Args.push_back(U);
    IR.SetInsertPoint(&I);
    CallInst *Call = IR.CreateCall(&Helper, Args);
    Call->setCallingConv(Helper.getCallingConv());
    Replaced.push_back({&I, Call});
  }

  /// The accesses stay until now, because later ones are compared with them.
  void finish() {
    for (auto [Old, New] : Replaced)
      replaceInstruction(*Old, New);
  }

private:
  /// A builtin's scope or a copy's length has to stay a constant.
  static bool isParameter(const Use &U) {
    return !isa<CallInst>(U.getUser()) ||
           (!isCallee(U) && !isa<ConstantInt>(U));
  }

  Value *decode(Value *Generic, unsigned Space) {
    return Encoding.decode(
        IR.CreatePtrToInt(Generic, Encoding.getIntegerType()),
        IR.getPtrTy(Space));
  }

  static void selectNamedForm(Instruction &I) {
    if (auto *Call = dyn_cast<CallInst>(&I))
      selectOverload(*Call, Call->getType());
  }

  Function &getHelper(Instruction &I, ArrayRef<Address> Addresses) {
    SmallVector<uintptr_t, 8> Key{I.getOpcode(), uintptr_t(I.getType())};
    SmallVector<Type *, 4> Params;
    for (Use &U : I.operands())
      if (isParameter(U))
        Key.push_back(uintptr_t(Params.emplace_back(U->getType())));
      else
        Key.push_back(uintptr_t(U.get()));
    for (const Address &A : Addresses) {
      Key.push_back(A.Spaces.size());
      append_range(Key, A.Spaces);
    }
    // Those with one key differ at most in their alignment, order and the like.
    auto &Similar = Helpers[Key];
    for (auto [Model, Helper] : Similar)
      if (I.isSameOperationAs(Model))
        return *Helper;

    Function &Helper =
        addFunction(C.M, FunctionType::get(I.getType(), Params, false),
                    Twine("tagged.") + I.getOpcodeName());
    // The cases that are not taken have wild addresses.
    if (!C.Features.avoids(Quirk::UntakenLoads))
      Helper.addFnAttr(Attribute::AlwaysInline);
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isConvergent())
      Helper.setConvergent();
    SmallVector<Value *, 8> Operands;
    Argument *Next = Helper.arg_begin();
    for (Use &U : I.operands())
      Operands.push_back(isParameter(U) ? Next++ : U.get());
    startBlock(IR, Helper);
    emitCases(I, Addresses, Operands);
    Similar.push_back({&I, &Helper});
    return Helper;
  }

  /// Emits a switch for each of \p Addresses, one inside another, and in each
  /// innermost case a copy of \p Model on \p Operands that returns its result.
  void emitCases(const Instruction &Model, ArrayRef<Address> Addresses,
                 SmallVector<Value *, 8> Operands) {
    if (Addresses.empty()) {
      Instruction *Copy = IR.Insert(Model.clone());
      Copy->setDebugLoc({});
      Copy->dropUnknownNonDebugMetadata(LLVMContext::MD_nontemporal);
      Copy->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
      for (auto [Operand, New] : zip(Copy->operands(), Operands))
        Operand.set(New);
      selectNamedForm(*Copy);
      IR.CreateRet(Copy->getType()->isVoidTy() ? nullptr : Copy);
      return;
    }
    const auto &[OperandNo, Spaces] = Addresses.front();
    Value *Generic = Operands[OperandNo];
    assert(isa<Argument>(Generic) && "an address is a parameter of the helper");
    SwitchInst *Switch =
        Spaces.size() == 1
            ? nullptr
            : IR.CreateSwitch(emitTagOf(IR, Generic), IR.GetInsertBlock());
    for (unsigned Space : Spaces) {
      if (Switch && Space == Spaces.back())
        Switch->setDefaultDest(startBlock(IR, *Switch->getFunction()));
      else if (Switch)
        Switch->addCase(IR.getInt32(getTag(Space)),
                        startBlock(IR, *Switch->getFunction()));
      Operands[OperandNo] = decode(Generic, Space);
      emitCases(Model, Addresses.drop_front(), Operands);
    }
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  const Tags &Encoding;
  std::map<SmallVector<uintptr_t, 8>,
           SmallVector<std::pair<Instruction *, Function *>, 1>>
      Helpers;
  std::vector<std::pair<Instruction *, Value *>> Replaced;
};

} // namespace

static Address
describeAddress(const PointerFlow::PossibleSpaces::Operand &Access) {
  SpaceSet Possible = Access.Spaces;
  if (Access.IsWritten)
    Possible.erase(ConstantSpace);
  Address Result{Access.U->getOperandNo(), {}};
  for (unsigned Space : {PrivateSpace, LocalSpace, ConstantSpace})
    if (Possible.contains(Space)) {
      Result.Spaces.push_back(Space);
      Possible.erase(Space);
    }
  // What is left has no tag. An access that has no space at all never runs.
  if (!Possible.empty() || Result.Spaces.empty())
    Result.Spaces.push_back(GlobalSpace);
  return Result;
}

void lowerTaggedAccesses(
    LoweringContext &C, const Tags &Encoding,
    ArrayRef<PointerFlow::PossibleSpaces::Operand> Accesses) {
  AccessLowering Lowering(C, Encoding);
  while (!Accesses.empty()) {
    auto &I = *cast<Instruction>(Accesses.front().U->getUser());
    SmallVector<Address, 2> Addresses;
    for (; !Accesses.empty() && Accesses.front().U->getUser() == &I;
         Accesses = Accesses.drop_front())
      Addresses.push_back(describeAddress(Accesses.front()));
    Lowering.lower(I, Addresses);
  }
  Lowering.finish();
}

} // namespace spirv
