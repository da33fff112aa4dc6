// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Builds a module's words, one buffer per section. Every instruction passes
// the gate.

#ifndef LLVM_SPIRV_MODULE_MODULEBUILDER_H
#define LLVM_SPIRV_MODULE_MODULEBUILDER_H

#include "Module/Gate.h"
#include "Module/ParsedModule.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <array>

namespace spirv {

/// In the order of the output. Capabilities and extensions come first, from the
/// gate.
enum class Section : uint8_t {
  Imports,
  MemoryModel,
  EntryPoints,
  ExecutionModes,
  Strings,
  Sources,
  Names,
  Processes,
  Aliasing,
  Decorations,
  IntegerTypes,
  IntegerConstants,
  Types,
  Globals,
  DebugInfo,
  Declarations,
  Definitions,
};

/// SPIR-V's universal limits: what every consumer must take, and so the most
/// that a module can rely on.
namespace limits {
constexpr size_t Arguments = 255, StructMembers = 16383, SwitchCases = 16383,
                 StringCharacters = 65535, GlobalVariables = 65535,
                 LocalVariables = 524287, IdBound = 4194303;
} // namespace limits

class ModuleBuilder {
public:
  ModuleBuilder(const Options &Opts, Diagnostics &Diags);

  Gate &gate() { return TheGate; }
  Id newId() { return NextId++; }
  /// Makes room for a module of about this many instructions.
  void reserve(size_t Instructions);

  /// Appends an instruction. \p Type and \p Result are written if the opcode
  /// has them.
  void emit(Section S, Op Code, Id Type, Id Result, ArrayRef<Word> Ops) {
    emit(words(S), Code, Type, Result, Ops);
  }
  /// The same, to words that the caller will move into a section.
  void emit(WordBuffer &Out, Op Code, Id Type, Id Result, ArrayRef<Word> Ops) {
    emit(Out, *findEntry(Code), {Type, Result}, Ops);
  }
  /// Every instruction comes through here. With the two ids as one argument,
  /// all are passed in registers.
  void emit(WordBuffer &Out, const Entry &E, std::pair<Id, Id> TypeAndResult,
            ArrayRef<Word> Ops);
  void emit(Section S, Op Code, ArrayRef<Word> Ops) {
    emit(S, Code, 0, 0, Ops);
  }

  /// Appends a type, constant or global variable to the earliest section that
  /// does not precede its operands.
  Id declare(Op Code, Id Type, ArrayRef<Word> Ops) {
    return declareIn(sectionFor(Code, Type, Ops), Code, Type, Ops);
  }
  Id declareIn(Section S, Op Code, Id Type, ArrayRef<Word> Ops);
  /// As declare(), but equal instructions share one id.
  Id intern(Op Code, Id Type, ArrayRef<Word> Ops);
  Id type(Op Code, ArrayRef<Word> Ops = {}) { return intern(Code, 0, Ops); }
  /// As declare() and intern(), for a struct or a composite constant. One that
  /// is too long for an instruction goes on in others, if that is allowed.
  Id declareComposite(Op Code, Id Type, ArrayRef<Word> Members);
  Id internComposite(Op Code, Id Type, ArrayRef<Word> Members);
  /// What declare() wrote for \p I, or a null view. Good until the next one.
  Inst declaration(Id I) const {
    return I < Declared.size() && Declared[I].In != Section::Imports
               ? at(Declared[I])
               : Inst();
  }

  Id importSet(StringRef Name);
  /// An OpString, which equal texts share.
  Id string(StringRef Text);
  /// The same, for a caller who knows that \p Text has none yet.
  Id newString(StringRef Text);
  void name(Id Target, StringRef Name) {
    if (!Name.empty() && Name.size() <= limits::StringCharacters)
      emitText(Section::Names, Op::Name, Target, Name);
  }
  /// Adds a decoration, unless \p Target has it already.
  void decorate(Id Target, Decoration D, ArrayRef<Word> Args = {});
  /// Adds a decoration that only helps a compiler. If it is not allowed, it is
  /// dropped with one warning for the module.
  void hint(Id Target, Decoration D, ArrayRef<Word> Args = {});
  /// Adds an execution mode, unless \p Entry has it already. It is an error if
  /// it contradicts another, and is more than a hint.
  void addMode(Id Entry, ExecutionMode Mode, ArrayRef<Word> Args = {});

  /// For filling in operands that were not known when they were written.
  WordBuffer &words(Section S) { return Sections[size_t(S)]; }

  /// Reports that \p Whole has more \p Parts than a universal limit allows.
  LLVM_SPIRV_COLD void refuseCount(const Twine &Whole, size_t Count,
                                   StringRef Parts, size_t Limit,
                                   const Twine &WayOut = "split it up");
  /// Checks the limits on the whole module, once all of it is written.
  void checkTotals();

  /// Joins the sections. Nothing can be added afterwards.
  WordBuffer finish();

private:
  /// Where an instruction is.
  struct Place {
    Word Offset = 0;
    Section In = Section::Imports;
  };
  /// One link of a chain of instructions that may equal each other.
  struct Link {
    Place At;
    Word Next;
  };

  Inst at(Place P) const { return Inst(&Sections[size_t(P.In)][P.Offset]); }
  Place end(Section S) { return {Word(words(S).size()), S}; }
  void checkAndEmit(WordBuffer &Out, const Entry &E,
                    std::pair<Id, Id> TypeAndResult, ArrayRef<Word> Ops);
  void emitText(Section S, Op Code, Id Subject, StringRef Text);
  void refuseLength(const Entry &E, size_t Size);
  void checkLongInstruction(const Entry &E, ArrayRef<Word> Ops);
  void requireEnumerants(const Entry &E, ArrayRef<Word> Ops);
  void requireForType(Op Code, ArrayRef<Word> Ops);
  Section sectionFor(Op Code, Id Type, ArrayRef<Word> Ops) const;
  void growInternTable();

  const Options &Opts;
  Diagnostics &Diags;
  Gate TheGate;
  Id NextId = 1;
  /// The type `half`, once it is declared.
  Id HalfType = ~Id(0);
  std::array<WordBuffer, size_t(Section::Definitions) + 1> Sections;
  /// By id.
  SmallVector<Place, 0> Declared;
  /// Open addressing; each slot is a hash and an id.
  std::vector<std::pair<Word, Id>> Interned;
  size_t NumInterned = 0;
  StringMap<Id, BumpPtrAllocator> Strings;
  /// By id, the start of its chain in DecorationLinks.
  SmallVector<Word, 0> FirstDecoration;
  SmallVector<Link, 128> DecorationLinks;
  /// The hints that a warning has been given for.
  DenseSet<Word> DroppedHints;
  /// By entry point, what a mode decides, and the float that it decides it for.
  DenseMap<std::tuple<Id, Word, Word>, Place> Modes;
};

} // namespace spirv

#endif
