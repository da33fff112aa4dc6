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

/// It lives for one function, whose ids have values only for that long.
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
  /// A phi waits for the function's end, since it may name what comes later.
  struct PendingPhi {
    PHINode *Phi;
    /// Pairs of a value and a label.
    ArrayRef<Word> Incoming;
  };
  /// So do a loop's controls, since LLVM has them on the branches back.
  struct PendingLoop {
    BasicBlock *Block;
    ArrayRef<Word> Control;
  };

  // FunctionReader.cpp
  void readInstruction(Inst I);
  void readInBlock(const Step &S);
  void defineResult(const Step &S, Value *V);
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
  /// What most often ends with no use: the loads of structs that builtins have
  /// put in place, and the halves of funnel shifts.
  SmallSetVector<Instruction *, 4> Leftovers;
  /// The variables that have an initializer.
  SmallVector<AllocaInst *, 2> Initialized;
  /// Whether a block has started, and has no end yet.
  bool IsInBlock = false;
  /// How many constants are being worked out, one within another.
  unsigned ConstantDepth = 0;
  /// Whether some memory comes to life where LLVM cannot be told so.
  bool HasUnmarkedLifetime = false;
};

} // namespace spirv

#endif
