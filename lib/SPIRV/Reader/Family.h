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

/// Where a family says what it is for. If the module has none of that, the
/// family is dropped, and no hook of it is called.
class Wants {
public:
  explicit Wants(const ModuleIndex &Index) : Index(Index) {}

  /// Instructions to offer to readDeclaration(), readType() or
  /// readInstruction().
  void opcodes(ArrayRef<Op> Codes);
  void opcodesIf(function_ref<bool(const Entry &)> Test);
  /// Decorations that the family gives a form of its own. They are offered to
  /// decorateInstruction(), and left out of `!spirv.Decorations`.
  void decorations(ArrayRef<Decoration> Kinds);
  void decorationsIf(function_ref<bool(Decoration)> Test);
  /// Keeps the family if the module has this capability, execution mode,
  /// decoration or opcode, and does nothing more.
  template <typename Enum> void anyModuleWith(Enum Value) {
    Kept |= Index.uses(Value);
  }

  /// What the module has, of all that was asked for.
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

/// One object reads one module, so it may keep what it likes of that module.
/// The hooks are in the order in which their moments come.
class ReaderFamily {
public:
  explicit ReaderFamily(IdTable &Ids) : Ids(Ids) {}
  virtual ~ReaderFamily() = default;

  virtual void want(Wants &W) = 0;

  /// An instruction outside the functions. True if it needs nothing more.
  virtual bool readDeclaration(Declarations &, Inst) { return false; }
  /// Null leaves the type to the core.
  virtual Type *readType(const Step &) { return nullptr; }
  /// Whether something may point to this function, which is no kernel.
  virtual bool isAddressTaken(Id) { return false; }
  /// A variable or a function, once it has all that the core gives it.
  virtual void describeVariable(GlobalVariable &, Id) {}
  virtual void describeFunction(Function &, Id) {}

  /// Gives the result, which is null after an error and may be if there is no
  /// result. Nothing leaves the instruction to the core.
  virtual std::optional<Value *> readInstruction(Site &, const Step &) {
    return std::nullopt;
  }
  /// A load or a store, with its memory operands: a mask and its parameters.
  virtual void describeAccess(Instruction &, ArrayRef<Word>) {}
  virtual void decorateInstruction(Instruction &, const Decorated &) {}
  /// A pointer that has decorations, or may point to members that have. Gives
  /// the value that its id stands for from then on.
  virtual Value *finishPointer(Site &, Value *Pointer, Id) { return Pointer; }
  /// Adds to the properties of a loop, which has this mask and its parameters.
  virtual void describeLoop(Site &, const Loop &, ArrayRef<Word>,
                            SmallVectorImpl<Metadata *> &) {}

  /// An execution mode whose operands fit it. True if it needs no other form.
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
