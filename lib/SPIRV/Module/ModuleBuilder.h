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
#include <cstring>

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
  /// Those of the function that is being written, until they go to their place.
  Variables,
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
  void emit(WordBuffer &Out, Op Code, Id Type, Id Result, ArrayRef<Word> Ops);
  /// The same with a new id for the result, which it gives. Zero if there is no
  /// result. This is all inline, for the instructions of a function.
  Id emitNew(WordBuffer &Out, Op Code, Id Type, ArrayRef<Word> Ops);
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
  /// The flags of the entry for \p Code, if this instruction needs nothing that
  /// the module does not have, and \p Out has room for it. Otherwise zero.
  uint8_t findFlagsIfUsual(const WordBuffer &Out, Op Code, Id Type,
                           ArrayRef<Word> Ops) const;
  /// Writes an instruction that has passed the gate, and for which there is
  /// room.
  static void encode(WordBuffer &Out, Op Code, uint8_t Flags, Id Type,
                     Id Result, ArrayRef<Word> Ops);
  void checkAndEmit(WordBuffer &Out, Op Code, Id Type, Id Result,
                    ArrayRef<Word> Ops);
  Id checkAndEmitNew(WordBuffer &Out, Op Code, Id Type, ArrayRef<Word> Ops);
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
  /// By opcode, the flags of each instruction of the core that has passed the
  /// gate once. Zero for the others.
  std::array<uint8_t, NumCoreOpcodes> PassedFlags{};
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

/// Whether the enumerants among \p Ops need nothing. Loads, stores and a
/// function's variables are most of a module.
inline bool hasPlainEnumerants(Op Code, ArrayRef<Word> Ops) {
  if (Code == Op::Variable)
    return !Ops.empty() && StorageClass(Ops[0]) == StorageClass::Function;
  size_t MaskAt = Code == Op::Load ? 1 : 2;
  return (Code == Op::Load || Code == Op::Store) &&
         (Ops.size() <= MaskAt || Ops[MaskAt] < MemoryAccess::Nontemporal * 2);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE uint8_t ModuleBuilder::findFlagsIfUsual(
    const WordBuffer &Out, Op Code, Id Type, ArrayRef<Word> Ops) const {
  uint8_t Flags =
      size_t(Code) < PassedFlags.size() ? PassedFlags[size_t(Code)] : 0;
  bool IsUsual = Ops.size() <= limits::Arguments &&
                 Out.size() + 3 + Ops.size() <= Out.capacity() &&
                 Type != HalfType &&
                 (!(Flags & Entry::HasEnums) || hasPlainEnumerants(Code, Ops));
  return IsUsual ? Flags : 0;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void ModuleBuilder::encode(WordBuffer &Out,
                                                        Op Code, uint8_t Flags,
                                                        Id Type, Id Result,
                                                        ArrayRef<Word> Ops) {
  size_t HasType = Flags & Entry::HasType ? 1 : 0;
  size_t Before = 1 + HasType + (Flags & Entry::HasResult ? 1 : 0);
  size_t Start = Out.size(), Size = Ops.size();
  assert(Start + 3 + Size <= Out.capacity() && "there is room for both ids");
  LLVM_SPIRV_ASSUME(Start + Before + Size <= Out.capacity(), "there is room");
  Out.resize_for_overwrite(Start + Before + Size);
  // An id that the instruction lacks is overwritten, or lies past its end.
  Word *At = Out.data() + Start;
  At[0] = firstWord(Code, Before + Size);
  At[1] = Type;
  At[1 + HasType] = Result;
  At += Before;
  // Most have so few that a call to memcpy, or a vector loop, would cost more.
  // From both ends, the copies overlap where there are fewer.
  auto CopyEnds = [&](size_t Half) {
    std::memcpy(At, Ops.begin(), Half * sizeof(Word));
    std::memcpy(At + Size - Half, Ops.end() - Half, Half * sizeof(Word));
  };
  if (Size > 8)
    llvm::copy(Ops, At);
  else if (Size > 4)
    CopyEnds(4);
  else if (Size > 1)
    CopyEnds(2);
  else if (Size)
    *At = Ops[0];
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Id ModuleBuilder::emitNew(WordBuffer &Out, Op Code,
                                                       Id Type,
                                                       ArrayRef<Word> Ops) {
  uint8_t Flags = findFlagsIfUsual(Out, Code, Type, Ops);
  if (LLVM_UNLIKELY(!Flags))
    return checkAndEmitNew(Out, Code, Type, Ops);
  Id Result = Flags & Entry::HasResult ? newId() : 0;
  encode(Out, Code, Flags, Type, Result, Ops);
  return Result;
}

} // namespace spirv

#endif
