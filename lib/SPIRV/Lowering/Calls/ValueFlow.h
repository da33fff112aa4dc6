// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Says in a FlowGraph how constants and instructions move addresses. Calls to
// functions are left to the caller.
//
// Any value but a bool may carry an address, or a piece of one, since a program
// may copy a pointer as an integer or a byte at a time. A small aggregate or
// vector has a node for each word, which keeps the halves of a fat pointer
// apart.

#ifndef LLVM_SPIRV_LOWERING_CALLS_VALUEFLOW_H
#define LLVM_SPIRV_LOWERING_CALLS_VALUEFLOW_H

#include "Lowering/Calls/FlowGraph.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/Operator.h"

namespace llvm {
class CallBase;
class GlobalObject;
class GlobalVariable;
class MemTransferInst;
} // namespace llvm

namespace spirv {

class ValueFlow {
public:
  using Node = FlowGraph::Node;
  /// The nodes of one value.
  struct Words {
    Node First = FlowGraph::Nothing;
    unsigned Count = 0;
    auto nodes() const { return seq<Node>(First, First + Count); }
  };

  ValueFlow(FlowGraph &Graph, const DataLayout &Layout);

  /// Makes nodes for the arguments and instructions of \p F. A function may
  /// have several sets, and the number that this gives names one.
  Node addLocals(const Function &F);
  Words addWords(Type *Ty);
  Words wordsOf(const Value *V, Node Locals);
  /// The function that \p O stands for, or null.
  Function *getFunction(FlowGraph::Object O) const {
    return const_cast<Function *>(dyn_cast_or_null<Function>(Named.lookup(O)));
  }

  /// Adds any instruction but a call, a phi or a return.
  void addInstruction(const Instruction &I, Node Locals);
  /// The constant of type \p Ty that is always at \p At in \p O, or null.
  const ConstantInt *findNumber(FlowGraph::Object O, int64_t At,
                                Type *Ty) const;
  /// Adds a call to an intrinsic or a builtin, which calls nothing in turn.
  void addBuiltin(const CallBase &Call, Node Locals);
  /// Adds the initializers of the variables that have been named so far. False
  /// if there were none left.
  bool addInitializers();

  void copy(Words From, Words To);
  /// Says that \p To, of type \p Ty, is given by the host or another module.
  void takeFromOutside(Words To, Type *Ty);
  Offsets findOffsets(const GEPOperator &GEP) const;

private:
  int64_t sizeOf(Type *Ty) const;
  unsigned countWords(Type *Ty) const;
  Words wordsOfConstant(const Constant &C);
  FlowGraph::Object objectOf(const GlobalObject &G);
  void mix(Words From, Words To, FlowGraph::As Taken, Offsets Shift = {});
  void load(Words Pointer, Offsets Shift, Type *Ty, Words To);
  void store(Words Pointer, Offsets Shift, Type *Ty, Words From);
  Words findPart(Words Whole, const Instruction &I, Type *PartTy) const;
  void addArithmetic(const Instruction &I, Node Locals);
  void addMemoryCopy(const MemTransferInst &Copy, Node Locals);
  void addInitializer(FlowGraph::Object O, const Constant &C, int64_t At);

  FlowGraph &Graph;
  const DataLayout &Layout;
  const int64_t WordBytes;
  /// Where an argument or an instruction is within its function's nodes.
  DenseMap<const Value *, Words> LocalWords;
  DenseMap<const Function *, unsigned> NumLocals;
  DenseMap<const Constant *, Words> ConstantWords;
  DenseMap<const GlobalObject *, FlowGraph::Object> Globals;
  DenseMap<FlowGraph::Object, const GlobalObject *> Named;
  SmallVector<const GlobalVariable *> Uninitialized;
};

} // namespace spirv

#endif
