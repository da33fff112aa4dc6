// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turns the module-level instructions of the debug sets into metadata.
//
// An operand of the wrong kind counts as absent, and an instruction that lacks
// something which LLVM's verifier demands gives no node.

#ifndef LLVM_SPIRV_DEBUGINFO_DECODER_H
#define LLVM_SPIRV_DEBUGINFO_DECODER_H

#include "DebugInfo/Vocabulary.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

#include <functional>

namespace spirv::debug {

/// Whether the verifier accepts the fragment of \p E, if any, as part of \p V.
bool fits(const DIExpression &E, const DIVariable &V);

class Decoder {
public:
  /// \p ConstantOf gives a constant, a global variable or a function, or null.
  Decoder(const ParsedModule &In, Module &M,
          std::function<Constant *(Id)> ConstantOf);

  /// Builds every node, and attaches it to the module, a function or a global.
  void readAll();
  bool hasUnits() const { return !Units.empty(); }
  /// For a module that has lines but no debug set.
  DISubprogram *inventSubprogram(Function &Fn, Id Path, Word Line);

  /// Nothing unless \p I is in a debug set.
  std::optional<Record> readRecord(Inst I) const;
  template <typename T> T *findNode(Id I) const {
    const Item *Found = findItem(I);
    return Found ? dyn_cast_or_null<T>(Found->Node) : nullptr;
  }
  /// The function that a scope, a variable or a DebugInlinedAt ends up in.
  DISubprogram *functionOf(Id I) const {
    const Item *Found = findItem(I);
    return Found ? Found->Function : nullptr;
  }
  /// The file that an OpString or a DebugSource names.
  DIFile *findFile(Id I);

private:
  struct Unit {
    DICompileUnit *Node;
    SmallVector<Metadata *, 0> Enums, Globals, Imports;
  };
  /// A module-level instruction, and what is known of it.
  struct Item {
    DebugOp code() const { return DebugOp(I[3]); }

    Inst I;
    Set In;
    MDNode *Node = nullptr;
    /// The function that it is in.
    DISubprogram *Function = nullptr;
    /// Of a type, through its typedefs and qualifiers.
    uint64_t Size = 0;
    /// The composite that lists a member, or the code of a function.
    Id Owner = 0;
    /// An index into Units.
    Word InUnit = 0;
    /// Of a type, again through its typedefs and qualifiers.
    bool IsScalar = false, IsUnsigned = false;
    /// Whether a DebugEntryPoint names it.
    bool IsMain = false;
    bool Started = false, Done = false;
  };

  const Item *findItem(Id I) const {
    return I < ItemOf.size() && ItemOf[I] ? &Items[ItemOf[I] - 1] : nullptr;
  }
  Item *findItem(Id I) {
    return const_cast<Item *>(std::as_const(*this).findItem(I));
  }
  Record readRecord(const Item &It) const { return unpack(It.I, It.In, In); }

  // Decoder.cpp
  void indexInstructions();
  void linkItems();
  void replaceStandIns();
  /// Builds \p Root after what it needs.
  void build(Id Root);

  // DecodeUnits.cpp
  void readUnits();
  DICompileUnit *addUnit(DIFile *File, Word Language, StringRef Producer,
                         StringRef Arguments, StringRef SplitFile,
                         uint64_t BuildId, DICompileUnit::DebugEmissionKind);
  void readMacros();
  DIFile *readSource(const Record &R, Inst I);

  // DecodeEntities.cpp
  MDNode *readNode(const Record &R, Item &It);
  /// Fills in what may lead back to the node: members, parameters, a signature.
  void complete(Item &It);
  MDNode *readFunction(const Record &R, Item &It);
  MDNode *readBlock(const Record &R);
  MDNode *readLocal(const Record &R, Item &It);
  MDNode *readGlobal(const Record &R, Item &It);
  MDNode *readImport(const Record &R, Item &It);
  MDNode *readParameter(const Record &R);
  MDTuple *gatherParameters(ArrayRef<Word> Ids);
  void completeFunction(const Item &It);
  void completeAggregate(const Item &It);
  DIExpression *readExpression(const Record &R);
  /// As a type or a function has it: null for a unit.
  DIScope *findScope(Id I) const;
  DILocalScope *findLocalScope(Id I) const;
  /// Empty unless \p I is an OpString.
  StringRef textOf(Id I) const;
  /// Null for an empty text, as LLVM has it.
  MDString *makeString(Id I) const;
  /// The nodes of \p Ids that are of one of these kinds.
  template <typename... Ts>
  SmallVector<Metadata *> findNodes(ArrayRef<Word> Ids) const {
    SmallVector<Metadata *> Nodes;
    for (Id I : Ids)
      if (MDNode *N = findNode<MDNode>(I); N && isa<Ts...>(N))
        Nodes.push_back(N);
    return Nodes;
  }

  // DecodeTypes.cpp
  MDNode *readType(const Record &R, Item &It);
  DIType *makeDerived(const Record &R, unsigned Tag, DIType *Base,
                      uint64_t Size = 0, std::optional<unsigned> Space = {},
                      Metadata *Extra = nullptr);
  DIType *readMember(const Record &R, const Item &It);
  DIType *makeComposite(const Record &R, unsigned Tag, DIType *Base,
                        uint64_t Size, MDTuple *Elements);
  DIType *readEnum(const Record &R, Item &It);
  DIType *readArray(const Record &R, Item &It);
  DISubrange *makeSubrange(Metadata *Count, Metadata *Lower, Metadata *Upper,
                           Metadata *Stride);
  /// A constant, a variable, an expression or null.
  Metadata *findBound(Id I) const;
  /// Never null.
  DIType *findTypeOrUnknown(Id I) const;
  uint64_t numberOf(Id I) const { return integerOf(In, I).value_or(0); }

  const ParsedModule &In;
  Module &M;
  LLVMContext &Ctx;
  std::function<Constant *(Id)> ConstantOf;
  MDTuple *const EmptyList;
  DISubroutineType *const EmptySignature;
  /// The debug sets that the module imports.
  SmallVector<std::pair<Id, Set>, 1> Sets;
  SmallVector<Item, 0> Items;
  /// By id, one more than its index into Items.
  std::vector<Word> ItemOf;
  SmallVector<Id> Stack;
  SmallVector<Unit, 1> Units;
  /// What OpModuleProcessed gives: each unit's producer, and by path a
  /// checksum.
  SmallVector<StringRef, 1> Producers;
  StringMap<StringRef> Checksums;
  /// By aggregate, the declarations of functions that name it as their parent.
  DenseMap<const Item *, SmallVector<Id, 0>> Methods;
  /// By path, the text that OpSource gives.
  DenseMap<Id, std::string> Texts;
  DenseMap<Id, DIFile *> Files;
  /// By function, its variables and imports.
  MapVector<DISubprogram *, SmallVector<Metadata *, 0>> Retained;
  /// The nodes that are on some list, and the arguments that have a variable.
  DenseSet<const MDNode *> Listed;
  DenseMap<std::pair<DISubprogram *, Word>, MDNode *> Arguments;
};

} // namespace spirv::debug

#endif
