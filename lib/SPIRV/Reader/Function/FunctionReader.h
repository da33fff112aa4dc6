// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Reads the body of one function.

#ifndef LLVM_SPIRV_READER_FUNCTION_FUNCTIONREADER_H
#define LLVM_SPIRV_READER_FUNCTION_FUNCTIONREADER_H

#include "Reader/DebugReader.h"
#include "Reader/FloatModes.h"
#include "Reader/Operations/Site.h"

#include "llvm/ADT/SetVector.h"

namespace llvm {
class AllocaInst;
class BasicBlock;
class PHINode;
} // namespace llvm

namespace spirv {

class VolatileMemory;

/// The parts that outlive a function, and that each one borrows.
struct ModuleParts {
  IdTable &Ids;
  const Families &Extensions;
  IRBuilderBase &IR;
  BuiltinBuilder &Builtins;
  const DebugReader &Debug;
  const FloatModes &Floats;
  VolatileMemory &Volatile;
};

/// One object reads one function. Its destructor clears the function's ids from
/// the IdTable, so that no other function can use their values.
class FunctionReader final : public Site {
public:
  /// The function must have been declared.
  FunctionReader(const FunctionExtent &Extent, const ModuleParts &Parts);
  ~FunctionReader();

  /// Stops at the first error.
  void read();

  Value *findStoreTarget(const Step &S) override;
  void addLoopControl(ArrayRef<Word> Control) override;

private:
  /// A phi gets its operands at the end of the function, since they may be
  /// defined after it.
  struct PendingPhi {
    PHINode *Phi;
    /// Pairs of a value and a label.
    ArrayRef<Word> Incoming;
  };
  /// A loop's controls also wait for the end: SPIR-V has them in the header,
  /// and LLVM on the back edges.
  struct PendingLoop {
    BasicBlock *Block;
    ArrayRef<Word> Control;
  };

  // FunctionReader.cpp
  void readInstruction(Inst I);
  void readInBlock(const Step &S);
  void defineResult(const Step &S, Value *V);
  Value *describeResult(const Step &S, Value *V);
  void define(Id Result, Value *V);
  Value *readOr(const Step &S);
  bool isStoredAlready(const Step &Store);
  void materializeOperands(const Step &S);
  Value *materialize(Inst Definition) override;
  void eraseWhatIsUnused();
  void finish();

  // ControlFlow.cpp
  BasicBlock *block(Id Label);
  void startBlock(Id Label);
  void endBlock(const Step &S);
  void readSwitch(const Step &S);
  Value *startPhi(const Step &S);
  void completePhis();
  void completeLoops();

  const FunctionExtent &Extent;
  Function &F;
  FunctionDebugReader Debug;
  const FunctionFloatModes Floats;
  VolatileMemory &Volatile;
  /// The ids to clear at the end.
  SmallVector<Id, 512> Locals;
  SmallVector<PendingPhi> Phis;
  SmallVector<PendingLoop> Loops;
  /// Instructions to erase at the end if nothing uses them: the load of a
  /// struct that a builtin has returned straight into its destination, and the
  /// two shifts that became an `llvm.fshl`.
  SmallSetVector<Instruction *, 4> Leftovers;
  /// The variables that have an initializer.
  SmallVector<AllocaInst *, 2> Initialized;
  /// Whether a block has started, and has no terminator yet.
  bool IsInBlock = false;
  /// How deeply materialize() has recursed.
  unsigned ConstantDepth = 0;
  /// Whether an OpLifetimeStart was dropped, because it is not on a whole
  /// alloca.
  bool HasUnmarkedLifetime = false;
};

} // namespace spirv

#endif
