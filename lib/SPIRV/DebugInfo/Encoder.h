// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turns debug metadata into the module-level instructions of a debug set.
//
// What a set cannot say is left out, and so is a field of the wrong kind: debug
// information never fails a translation.

#ifndef LLVM_SPIRV_DEBUGINFO_ENCODER_H
#define LLVM_SPIRV_DEBUGINFO_ENCODER_H

#include "DebugInfo/Vocabulary.h"
#include "DebugInfo/Walk.h"
#include "Module/ModuleBuilder.h"

namespace spirv::debug {

/// As much of \p Text as an OpString holds, in whole UTF-8 characters.
StringRef takeFirstPiece(StringRef Text);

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
  Id writeNode(const MDNode *N) {
    std::optional<Id> Known = N ? Order.findWritten(*N) : 0;
    return Known ? *Known : writeNewNode(*N);
  }
  /// Zero if the set cannot say it.
  Id writeExpression(const DIExpression *E);
  /// The DebugSource of the file of a scope or a variable.
  template <typename NodeT> Id writeSourceOf(const NodeT &N) {
    Id Known = Sources.lookup(N.getRawFile());
    return Known ? Known : writeSource(fileOf(N));
  }
  /// The OpString that names that file.
  template <typename NodeT> Id writePathOf(const NodeT &N) {
    Id Known = Paths.lookup(N.getRawFile());
    return Known ? Known : writePath(fileOf(N));
  }
  Id emit(Section S, const Record &R, Id Result = 0);

  Set set() const { return TheSet; }
  /// Whether expressions may use the operations that only the 200 set has.
  bool hasExtraOperations() const { return ExtraOperations; }

private:
  // A function named "describe" runs within the walk: it asks for its operands
  // with Order.need(), and ends with finish(). Each "write" writes at once.

  /// Writes the node being described, unless it is waiting for an operand.
  Id finish(const Record &R);

  // Encoder.cpp
  Id writeNewNode(const MDNode &N);
  /// For both, \p File may be null.
  Id writeSource(const DIFile *File);
  Id writePath(const DIFile *File);
  Id writeString(StringRef Text);
  /// LLVM keeps one node for each text, so no text has to be hashed.
  Id writeString(const MDString *Text);
  Id writeInteger(uint64_t Value, unsigned Width = 32);
  /// An OpConstant for a number, which is all that a set takes as a value.
  Id writeNumber(const Metadata *Value);
  Id writeNone();
  void noteProcess(const Twine &Text);
  Id describeUnit(const DICompileUnit &CU);
  void writeMacros(const DICompileUnit &CU);
  void noteConstants(const Metadata *List);
  void findObjects(ArrayRef<const DICompileUnit *> Units);

  // EncodeEntities.cpp
  Id describe(const MDNode &N, Form As);
  Id describeFunction(const DISubprogram &SP);
  Id describeBlock(const DILexicalBlockBase &Block);
  Id describeNamespace(const DINamespace &Space);
  Id describeModule(const DIModule &Mod);
  Id describeImport(const DIImportedEntity &Import);
  Id describeLocal(const DILocalVariable &V);
  Id describeGlobal(const DIGlobalVariable &V);
  /// The scope to name as a parent, or else \p Adopter or the current unit.
  Id needParent(const Metadata *Scope, const DICompileUnit *Adopter = nullptr);
  /// A record with the fields that say what is declared where.
  template <typename NodeT>
  Record declare(DebugOp Code, const NodeT &N,
                 const DICompileUnit *Adopter = nullptr) {
    return {Code,
            {{Field::Name, writeString(N.getRawName())},
             {Field::Source, writeSourceOf(N)},
             {Field::Line, N.getLine()},
             {Field::Parent, needParent(N.getRawScope(), Adopter)}}};
  }

  // EncodeTemplates.cpp
  void noteTemplate(const MDNode &Target);
  Id describeTemplate(const MDNode &Target);
  Id describeParameter(const DITemplateParameter &P);
  std::optional<Record> makeParameter(const DITemplateParameter &P);

  // EncodeTypes.cpp
  /// Zero for void, and for what is no type.
  Id needType(const Metadata *Type);
  /// A constant, a variable or an expression.
  Id needBound(const Metadata *Bound);
  Id describeType(const DIType &T, Form As);
  Id describeSignature(const DISubroutineType &T);
  Id describeDerived(const DIDerivedType &T);
  Id describeMember(const DIDerivedType &T);
  Id describeAggregate(const DICompositeType &T, Form As);
  Id describeEnum(const DICompositeType &T);
  Id describeArray(const DICompositeType &T);
  Id describeCountedArray(const DICompositeType &T);
  Id describeSubrange(const DISubrange &Range);

  const Set TheSet;
  const bool ExtraOperations;
  const Module &M;
  ModuleBuilder &Out;
  function_ref<Id(const Constant *)> IdOf;
  Id Import, Void, Int32 = 0, None = 0, EmptyText = 0;
  /// The unit that adopts a node with no scope.
  const DICompileUnit *Unit = nullptr;
  /// The last unit whose split DWARF file was named.
  const DICompileUnit *Identified = nullptr;

  Nesting Scopes;
  Walk Order{Scopes};

  AddressMap<Metadata, Id> Paths, Sources, Expressions, Texts{128};
  /// The aggregate that lists a member.
  AddressMap<MDNode, const DICompositeType *> Owners;
  /// The function or the variable that a node describes.
  AddressMap<Metadata, const Constant *> Objects;
  /// The expression of a global variable that has no storage.
  AddressMap<Metadata, const DIExpression *> Computed;
};

} // namespace spirv::debug

#endif
