// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Debug information: its nodes for the whole module, and its lines, scopes and
// variables' values within one function.

#ifndef LLVM_SPIRV_READER_DEBUGREADER_H
#define LLVM_SPIRV_READER_DEBUGREADER_H

#include "Reader/IdTable.h"

#include "llvm/IR/ValueHandle.h"

namespace llvm {
class BasicBlock;
class DIExpression;
class DILocalScope;
class DILocalVariable;
class DILocation;
class DISubprogram;
class Function;
class Metadata;
} // namespace llvm

namespace spirv {

namespace debug {
class Decoder;
struct Record;
} // namespace debug

class DebugReader {
public:
  /// Builds the module's nodes. Its functions must have been declared.
  explicit DebugReader(const IdTable &Ids);
  ~DebugReader();

  const IdTable &ids() const { return Ids; }
  /// The decoder that holds the metadata nodes. Null if the module has neither
  /// OpLine nor an instruction set for debug information.
  debug::Decoder *nodes() const { return Nodes.get(); }
  /// Whether the module has no compile unit, so that its only debug information
  /// is OpLine, which names a file and a line but no scope.
  bool hasOnlyLines() const { return OnlyLines; }

  /// LLVM's verifier wants a location on each call that could be inlined. This
  /// gives one to those that lack it, once every function has been read.
  void locateCalls() const;

private:
  const IdTable &Ids;
  std::unique_ptr<debug::Decoder> Nodes;
  bool OnlyLines = true;
};

/// Keeps a builder's location at the line and scope that the module states.
class FunctionDebugReader {
public:
  FunctionDebugReader(const DebugReader &Module, Function &F, IRBuilderBase &IR)
      : Ids(Module.ids()), Nodes(Module.nodes()),
        OnlyLines(Module.hasOnlyLines()), F(F), IR(IR) {}

  /// Call this for each OpLine and OpNoLine, and for each OpExtInst that is not
  /// from OpenCL.std.
  void read(Inst I);
  /// Clears the location: in SPIR-V a scope and a line end with their block.
  void startBlock();
  /// Inserts the #dbg_declare and #dbg_value records. Call it before the
  /// function's ids are cleared from the IdTable.
  void finish();

private:
  struct Position {
    Id File = 0;
    Word Line = 0, Column = 0;
  };
  /// A debug record that is not inserted yet. LLVM attaches one to the
  /// instruction after it, which has not been read, and its value may be
  /// defined later too.
  struct PendingRecord {
    BasicBlock *Block;
    /// The instruction before it, unless it starts its block.
    std::optional<WeakVH> After;
    DILocalVariable *Variable;
    DIExpression *Expression;
    DILocation *Location;
    Id Value;
    ArrayRef<Word> MoreValues;
    bool IsDeclare;
  };

  bool readExtended(Inst I);
  bool isLine(Inst I) const;
  void enterScope(Id NewScope, Id NewInlinedAt);
  DILocation *makeLocation();
  void noteRecord(const debug::Record &R);
  Metadata *findOperand(const PendingRecord &P) const;
  void insertRecord(const PendingRecord &P);

  const IdTable &Ids;
  debug::Decoder *const Nodes;
  const bool OnlyLines;
  Function &F;
  IRBuilderBase &IR;
  Position At;
  DILocalScope *Scope = nullptr;
  /// The function that Scope is in, which is not F in inlined code.
  DISubprogram *ScopeFunction = nullptr;
  DILocation *InlinedAt = nullptr;
  SmallVector<PendingRecord, 32> Records;
};

} // namespace spirv

#endif
