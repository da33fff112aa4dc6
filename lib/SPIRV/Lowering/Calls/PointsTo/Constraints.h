// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Makes the constraints of the points-to analysis from LLVM's constants and
// instructions. Calls to functions are left to Analysis.cpp.
//
//   %slot = alloca ptr                 slot's set has a new object
//   store ptr @f, ptr %slot            a store edge, from the node of @f
//   %bits = load i64, ptr %slot        a load edge: an integer has a set too
//   %low = trunc i64 %bits to i1       a bool has none, so @f is exposed
//
// Any value but a bool may carry an address, or a piece of one, since a program
// may copy a pointer as an integer or a byte at a time. A small aggregate or
// vector has a node for each word, which keeps the halves of a fat pointer
// apart.

#ifndef LLVM_SPIRV_LOWERING_CALLS_POINTSTO_CONSTRAINTS_H
#define LLVM_SPIRV_LOWERING_CALLS_POINTSTO_CONSTRAINTS_H

#include "Lowering/Calls/PointsTo/ConstraintGraph.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/Operator.h"

namespace llvm {
class CallBase;
class GlobalObject;
class GlobalVariable;
class MemTransferInst;
} // namespace llvm

namespace spirv {

class ConstraintBuilder {
public:
  using Node = ConstraintGraph::Node;
  using Object = ConstraintGraph::Object;
  /// The consecutive nodes of one value.
  struct Words {
    Node First = ConstraintGraph::Nothing;
    unsigned Count = 0;
    auto nodes() const { return seq<Node>(First, First + Count); }
  };

  /// The constants of the module must nest no deeper than MaxNesting.
  ConstraintBuilder(ConstraintGraph &Graph, const DataLayout &Layout);

  /// Makes nodes for the arguments and instructions of \p F, and gives the
  /// first. Each calling context of \p F has its own, which it passes to the
  /// functions below as \p Locals.
  Node addLocals(const Function &F);
  Words addWords(Type *Ty);
  Words wordsOf(const Value *V, Node Locals);
  /// The function that \p O stands for, or null.
  Function *getFunction(Object O) const {
    return const_cast<Function *>(dyn_cast_or_null<Function>(Named.lookup(O)));
  }

  /// Adds any instruction but a call, a phi or a return.
  void addInstruction(const Instruction &I, Node Locals);
  /// Adds a call to an intrinsic or a builtin, which calls nothing in turn.
  void addBuiltin(const CallBase &Call, Node Locals);
  /// Adds the initializers of the variables that constraints have named so far.
  /// False if there were none left. This stops short once the graph has taken
  /// more than \p Budget steps.
  bool addInitializers(uint64_t Budget);

  void copy(Words From, Words To);
  void expose(Words Addresses);
  Offsets findOffsets(const GEPOperator &GEP) const;
  /// The constant of type \p Ty that is always at \p At in \p O, or null.
  const ConstantInt *findNumber(Object O, int64_t At, Type *Ty) const;

private:
  int64_t sizeOf(Type *Ty) const;
  unsigned countWords(Type *Ty) const;
  Words wordsOfConstant(const Constant &C);
  Object objectOf(const GlobalObject &G);
  void mix(Words From, Words To, ConstraintGraph::As Taken, Offsets Shift = {});
  void markComputed(Words Result);
  void load(Words Pointer, Type *Ty, Words To);
  void store(Words Pointer, Type *Ty, Words From);
  Words findPart(Words Whole, const Instruction &I, Type *PartTy) const;
  void addArithmetic(const Instruction &I, Node Locals);
  void addAtomic(const Instruction &I, Node Locals);
  void addMemoryCopy(const MemTransferInst &Copy, Node Locals);
  void addUnknownBuiltin(const CallBase &Call, Node Locals);
  bool addInitializer(Object O, const Constant &C, int64_t At, uint64_t Budget);

  ConstraintGraph &Graph;
  const DataLayout &Layout;
  const int64_t WordBytes;
  /// Where an argument or an instruction is among its function's nodes.
  DenseMap<const Value *, Words> LocalWords;
  DenseMap<const Function *, unsigned> NumLocals;
  DenseMap<const Constant *, Words> ConstantWords;
  DenseSet<const Constant *> OnlyNumbers;
  DenseMap<const GlobalObject *, Object> Globals;
  DenseMap<Object, const GlobalObject *> Named;
  SmallVector<const GlobalVariable *> Uninitialized;
};

} // namespace spirv

#endif
