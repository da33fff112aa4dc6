// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An index of a SPIR-V module: its instructions sorted by kind, the extents of
// its functions, and which features it uses. One pass makes it, before any IR
// is built.

#ifndef LLVM_SPIRV_READER_MODULEINDEX_H
#define LLVM_SPIRV_READER_MODULEINDEX_H

#include "Reader/Annotations.h"

#include "llvm/ADT/DenseMap.h"

namespace spirv {

/// A function, from its OpFunction to its OpFunctionEnd.
struct FunctionExtent {
  Inst Definition, End;

  /// The instructions between the two.
  InstRange body() const {
    return instructionsIn({Definition.end(), End.data()});
  }
};

/// It does not change once it is made. Each list is in the module's order.
class ModuleIndex {
public:
  /// Fails if \p In is a shader, or has a function with no OpFunctionEnd.
  static Expected<ModuleIndex> create(const ParsedModule &In);

  const ParsedModule &input() const { return In; }
  const Annotations &annotations() const { return Notes; }

  /// A null view if the module has none.
  Inst memoryModel() const { return MemoryModel; }
  bool has32BitAddresses() const {
    return MemoryModel &&
           AddressingModel(MemoryModel[0]) == AddressingModel::Physical32;
  }
  /// The first OpSource, or a null view.
  Inst source() const { return Source; }
  ArrayRef<Inst> imports() const { return Imports; }
  ArrayRef<Inst> sourceExtensions() const { return SourceExtensions; }
  ArrayRef<Inst> strings() const { return Strings; }
  ArrayRef<Inst> entryPoints() const { return EntryPoints; }
  ArrayRef<Inst> executionModes() const { return ExecutionModes; }
  /// Types, constants, variables, and whatever else is outside the functions
  /// and in no other list.
  ArrayRef<Inst> declarations() const { return Declarations; }
  ArrayRef<FunctionExtent> functions() const { return Functions; }

  /// The first entry point that names \p Function, or a null view.
  Inst entryPointOf(Id Function) const {
    return FirstEntryPoints.lookup(Function);
  }

  /// Whether the module has this opcode, capability, decoration or execution
  /// mode anywhere.
  template <typename Enum> bool uses(Enum Value) const {
    const Entry *E = findEntry(Value);
    return E && Seen[E->number()];
  }
  /// The distinct opcodes, capabilities, decorations or execution modes that
  /// the module uses, as \p Enum selects. Those that the grammar lacks are left
  /// out.
  template <typename Enum> SmallVector<Enum, 64> used() const {
    SmallVector<Enum, 64> Found;
    for (auto [K, Value] : Used)
      if (K == kindOf(Enum()))
        Found.push_back(Enum(Value));
    return Found;
  }
  template <typename Enum> bool usesAny(bool (*Test)(Enum)) const {
    return any_of(used<Enum>(), Test);
  }

private:
  explicit ModuleIndex(const ParsedModule &In)
      : In(In), Notes(In), Seen(numEntries()) {}

  template <typename Enum> void noteUse(Enum Value) {
    if (const Entry *E = findEntry(Value);
        E && !std::exchange(Seen[E->number()], true))
      Used.emplace_back(kindOf(Value), Word(Value));
  }
  void scan(Diagnostics &Diags);
  void addModuleInstruction(Inst I, Diagnostics &Diags);
  void addEntryPoint(Inst I, Diagnostics &Diags);

  const ParsedModule &In;
  Annotations Notes;
  Inst MemoryModel, Source;
  std::vector<Inst> Imports, SourceExtensions, Strings, EntryPoints,
      ExecutionModes, Declarations;
  std::vector<FunctionExtent> Functions;
  /// The keys are wider than ids, because DenseMap reserves two values.
  DenseMap<uint64_t, Inst> FirstEntryPoints;
  /// By the number of the grammar's entry.
  SmallVector<bool, 0> Seen;
  SmallVector<std::pair<Kind, Word>, 64> Used;
};

} // namespace spirv

#endif
