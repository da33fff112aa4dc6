// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turns debug metadata into the module-level instructions of a debug set.

#ifndef LLVM_SPIRV_DEBUGINFO_ENCODER_H
#define LLVM_SPIRV_DEBUGINFO_ENCODER_H

#include "DebugInfo/Vocabulary.h"
#include "Module/ModuleBuilder.h"

#include "llvm/ADT/StringMap.h"

namespace spirv::debug {

class Encoder {
public:
  /// \p IdOf gives the id of a constant, a global variable or a function, or
  /// zero if the module cannot have it.
  Encoder(const Module &M, ModuleBuilder &Out, const Options &Opts,
          function_ref<Id(const Constant *)> IdOf);

  /// Writes the units, what they list, and each function's subprogram.
  void writeUnits();
  void writeEntryPoints();

  /// Writes \p N and all that it needs. Zero if the set cannot say it.
  Id node(const MDNode *N);
  /// Zero if the set cannot say it.
  Id expression(const DIExpression *E);
  Id source(const DIFile *File);
  /// The OpString that names \p File.
  Id path(const DIFile *File);
  Id emit(Section S, const Record &R, Id Result = 0);

  const Set TheSet;
  const bool ExtraOperations;

private:
  /// A node, or with the bit set the DebugTypeTemplate that wraps it.
  using Key = PointerIntPair<const MDNode *, 1, bool>;
  struct Progress {
    Key Of;
    Id Result = 0;
    bool Started = false, Done = false;
  };

  // The walk. A node is described once to find what it needs and, if any of
  // that was missing, once more when it has been written.

  Progress &progress(Key K);
  /// The id of \p K. If that has to be written first, the caller's result is
  /// thrown away.
  Id need(Key K);
  Id need(const Metadata *N) {
    return need(Key(dyn_cast_or_null<MDNode>(N), false));
  }
  /// An id for \p N, which may be written after the node being described.
  Id promise(const MDNode *N);
  /// Writes the node being described, unless something is missing.
  Id put(const Record &R);
  void write(Progress &Root);

  // Encoder.cpp
  Id unit(const DICompileUnit &CU);
  void writeMacros(const DICompileUnit &CU);
  Id string(StringRef Text);
  Id integer(uint64_t Value, unsigned Width = 32);
  Id none();

  // EncodeEntities.cpp
  Id describe(const MDNode &N);
  Id describeTemplate(const MDNode &N);

  Id subprogram(const DISubprogram &SP);
  Id globalVariable(const DIGlobalVariable &V);
  Id module(const DIModule &Mod);
  Id templateParameter(const DITemplateParameter &P);

  Id parent(const DIScope *Scope);
  /// A record with the fields that say what is declared where.
  template <typename NodeT> Record declared(DebugOp Code, const NodeT &N) {
    return {Code,
            {{Field::Name, string(N.getName())},
             {Field::Source, source(N.getFile())},
             {Field::Line, N.getLine()},
             {Field::Parent, parent(N.getScope())}}};
  }
  Word flags(DINode::DIFlags Flags, const DIScope *Owner = nullptr) const;

  // EncodeTypes.cpp
  Id type(const DIType &T);
  Id derived(const DIDerivedType &T);
  Id member(const DIDerivedType &T);
  Id composite(const DICompositeType &T);
  Id enumeration(const DICompositeType &T);
  Id array(const DICompositeType &T);
  Id arrayOfCounts(const DICompositeType &T);
  Id subrange(const DISubrange &Range);
  /// A constant, a variable or an expression.
  Id bound(const Metadata *Bound);

  const Module &M;
  ModuleBuilder &Out;
  function_ref<Id(const Constant *)> IdOf;
  Id Import, Void, Int32 = 0, None = 0;
  /// The unit that adopts a node with no scope.
  const DICompileUnit *Unit = nullptr;
  /// The last unit whose split DWARF file was named.
  const DICompileUnit *Identified = nullptr;

  BumpPtrAllocator Arena;
  DenseMap<Key, Progress *> Nodes;
  /// The node being described is on top of the stack.
  SmallVector<Progress *> Missing, Stack;
  /// What is written once the stack is empty.
  SmallVector<Progress *> Later;

  DenseMap<const DIFile *, Id> Paths, Sources;
  DenseMap<const DIExpression *, Id> Expressions;
  /// The function or the variable that a node describes.
  DenseMap<const MDNode *, const Constant *> Objects;
  /// The expression of a global variable that has no storage.
  DenseMap<const MDNode *, const DIExpression *> Computed;
};

} // namespace spirv::debug

#endif
