// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A flaw is something about one instruction that SPIR-V cannot say, such as an
// illegal type or an atomic access. One walk lists the flaws of each function,
// and the passes of the last two stages take their work from those lists.
// Lowered IR has none.

#ifndef LLVM_SPIRV_LOWERING_FLAWS_H
#define LLVM_SPIRV_LOWERING_FLAWS_H

#include "Support/Basics.h"

#include "llvm/IR/ValueHandle.h"

#include <array>

namespace llvm {
class AddrSpaceCastInst;
class Function;
class Instruction;
class Module;
} // namespace llvm

namespace spirv {

class Gate;
class Legality;

enum class Flaw : unsigned {
  /// An operand is a constant expression.
  ConstantExpression,
  /// An alloca is outside address space 0.
  ForeignAlloca,
  /// An alloca is outside the entry block, or has a size that is no constant.
  LateAlloca,
  /// It is an addrspacecast that SPIR-V lacks.
  IllegalCast,
  /// It is inline assembly.
  Assembly,
  /// It is a fence or an atomic access.
  Atomic,
  /// It divides, or converts a float to or from, an integer of several limbs.
  WideArithmetic,
  /// It is an frem, which only OpenCL's own languages keep.
  FloatRemainder,
  /// It computes with, compares or converts a bfloat, or a half that the device
  /// lacks.
  ShortFloatOperation,
  /// It has, or steps through, a type that SPIR-V lacks or lays out otherwise.
  IllegalType,
  /// A switch has more cases than one instruction is given.
  LongSwitch,
  /// A switch has two edges to a block that has a phi.
  RepeatedEdge,
  /// It takes an i1 for a number.
  BoolArithmetic,
  /// It is a freeze, and SPV_KHR_poison_freeze is not named.
  Freeze,
};
constexpr unsigned NumFlaws = unsigned(Flaw::Freeze) + 1;

/// Whether \p I has Flaw::IllegalType.
bool hasIllegalType(Legality &Types, const Instruction &I);
/// Whether \p Cast is between two of private, global and local memory.
bool needsGenericStep(const AddrSpaceCastInst &Cast);
/// Whether \p Cast has Flaw::IllegalCast.
bool isIllegalCast(const AddrSpaceCastInst &Cast);
/// The operands of \p I that must not be constant expressions.
MutableArrayRef<Use> findComputedOperands(Instruction &I);

/// The flawed instructions of one function.
class FunctionFlaws {
public:
  /// The lists start empty.
  FunctionFlaws(Function &F, Legality &Types, bool KeepsFreezes);

  /// Follows the body if it moves to a function of another signature.
  Function &function() const;
  ArrayRef<Instruction *> operator[](Flaw Kind) const {
    return Flawed[unsigned(Kind)];
  }
  bool empty() const;
  /// Whether the function's signature, or its body, has an illegal type.
  bool needsSplitting() const;

  /// Adds the flaws of a new instruction.
  void examine(Instruction &I);
  /// Starts afresh. A pass calls this if it may have made an instruction that
  /// a later pass needs to see, or erased one.
  void reexamine();

private:
  WeakTrackingVH Owner;
  Legality &Types;
  bool KeepsFreezes;
  std::array<SmallVector<Instruction *, 0>, NumFlaws> Flawed;
};

class Survey;

/// The writer's first walk over the instructions, which learns what pointers
/// point to. A walk costs more than what is done on it, so the survey is taken
/// on that one. In most modules the last two stages then change no pointer and
/// no function, and the writer keeps what it has learned.
class SharedWalk {
public:
  /// Visits the functions in order. Gives each instruction that is not plain at
  /// a Glance to Survey::examine(), and stops if that says false.
  virtual void walk(Survey &Flaws) = 0;
  /// Says that what the walk has learned will not hold of the lowered module.
  virtual void forget() = 0;

protected:
  ~SharedWalk() = default;
};

/// The functions of a module that have flaws. The walk is made when they are
/// first asked for, and is all that a function without any costs.
class Survey {
public:
  /// With no \p Shared walk, it makes one of its own.
  Survey(Module &M, const Gate &Features, Legality &Types,
         SharedWalk *Shared = nullptr);

  MutableArrayRef<FunctionFlaws> functions();
  bool isTaken() const { return Found.has_value(); }

  // These two are for a SharedWalk.
  Legality &types() const { return Types; }
  /// Notes the flaws of \p I. False if removing them may change a pointer or a
  /// function. The survey then goes on alone.
  bool examine(const Instruction &I);

private:
  Module &M;
  Legality &Types;
  SharedWalk *Shared;
  bool KeepsFreezes;
  /// Where the survey has to go on alone. Null if the walk has seen it all.
  Function *FirstUnwalked = nullptr;
  std::optional<std::vector<FunctionFlaws>> Found;
};

} // namespace spirv

#endif
