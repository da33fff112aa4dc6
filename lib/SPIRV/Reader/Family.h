// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// How an extension family takes part in reading.
//
// A family derives from ReaderFamily in Extensions/<Family>/Read.cpp, and has a
// line in Extensions/ReaderFamilies.cpp. An instruction that is shaped like a
// call, an opaque type or a plain decoration needs no family.

#ifndef LLVM_SPIRV_READER_FAMILY_H
#define LLVM_SPIRV_READER_FAMILY_H

#include "Reader/IdTable.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Function;
class GlobalVariable;
class Loop;
class Metadata;
} // namespace llvm

namespace spirv {

class Declarations;
class Site;

/// A family's want() lists here the opcodes, decorations and capabilities that
/// it handles. If the module uses none of them, the family is destroyed, and
/// none of its hooks is called.
class Wants {
public:
  explicit Wants(const ModuleIndex &Index) : Index(Index) {}

  /// Instructions to offer to readDeclaration(), readType() or
  /// readInstruction().
  void opcodes(ArrayRef<Op> Codes);
  void opcodesIf(function_ref<bool(const Entry &)> Test);
  /// Decorations that the family translates itself. They are offered to
  /// decorateInstruction(), and left out of `!spirv.Decorations`.
  void decorations(ArrayRef<Decoration> Kinds);
  void decorationsIf(function_ref<bool(Decoration)> Test);
  /// Keeps the family if the module has this capability, execution mode,
  /// decoration or opcode, and does nothing more.
  template <typename Enum> void anyModuleWith(Enum Value) {
    Kept |= Index.uses(Value);
  }

  /// Those of the requested opcodes and decorations that the module uses.
  ArrayRef<Op> foundOpcodes() const { return Opcodes; }
  ArrayRef<Decoration> foundDecorations() const { return Decorations; }
  bool foundAny() const {
    return Kept || !Opcodes.empty() || !Decorations.empty();
  }

private:
  const ModuleIndex &Index;
  SmallVector<Op> Opcodes;
  SmallVector<Decoration> Decorations;
  bool Kept = false;
};

/// A new object is made for each module, so it may keep state. The hooks are
/// declared in the order in which the reader calls them.
class ReaderFamily {
public:
  explicit ReaderFamily(IdTable &Ids) : Ids(Ids) {}
  virtual ~ReaderFamily() = default;

  virtual void want(Wants &W) = 0;

  /// An instruction outside the functions. Returns true if the family has dealt
  /// with it, and false to leave it to the core reader.
  virtual bool readDeclaration(Declarations &, Inst) { return false; }
  /// Returns the type, or null to leave it to the core reader.
  virtual Type *readType(const Step &) { return nullptr; }
  /// Whether something may point to this function, which is no kernel.
  virtual bool isAddressTaken(Id) { return false; }
  /// Called once the core reader has given the variable or the function its
  /// name, attributes and metadata.
  virtual void describeVariable(GlobalVariable &, Id) {}
  virtual void describeFunction(Function &, Id) {}

  /// Returns std::nullopt to leave the instruction to the core reader.
  /// Otherwise returns its result, which is null after an error, and may be
  /// null if the instruction has no result.
  virtual std::optional<Value *> readInstruction(Site &, const Step &) {
    return std::nullopt;
  }
  /// A load or a store, with its memory operands: a mask and its parameters.
  virtual void describeAccess(Instruction &, ArrayRef<Word>) {}
  virtual void decorateInstruction(Instruction &, const Decorated &) {}
  /// Called for a pointer that is decorated, or may point to decorated members.
  /// Returns the value to use in its place, such as an annotation of it.
  virtual Value *finishPointer(Site &, Value *Pointer, Id) { return Pointer; }
  /// Adds to the properties of a loop, which has this mask and its parameters.
  virtual void describeLoop(Site &, const Loop &, ArrayRef<Word>,
                            SmallVectorImpl<Metadata *> &) {}

  /// An execution mode whose operands have been checked. Returns true if the
  /// family has translated it.
  virtual bool readMode(Function &, Inst) { return false; }
  virtual void finishModule() {}

protected:
  IdTable &ids() const { return Ids; }
  ReadContext &context() const { return Ids.context(); }

private:
  IdTable &Ids;
};

// Extensions/ReaderFamilies.cpp defines these.

using ReaderFamilyFactory = std::unique_ptr<ReaderFamily> (*)(IdTable &);
ArrayRef<ReaderFamilyFactory> readerFamilies();

/// The module to read in place of \p In, if the options ask a family for one.
Expected<std::optional<ParsedModule>> rewriteInput(const ParsedModule &In,
                                                   const Options &Opts);

} // namespace spirv

#endif
