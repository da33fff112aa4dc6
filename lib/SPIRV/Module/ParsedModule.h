// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The in-memory SPIR-V model: a module is its words, and an index from each id
// to its definition.

#ifndef LLVM_SPIRV_MODULE_PARSEDMODULE_H
#define LLVM_SPIRV_MODULE_PARSEDMODULE_H

#include "Grammar/Operands.h"
#include "Support/Diagnostics.h"

#include "llvm/ADT/iterator.h"

namespace spirv {

using WordBuffer = SmallVector<Word, 0>;

constexpr Word MagicNumber = 0x07230203;
constexpr size_t MaxInstructionWords = 0xFFFF;
/// The size of a table by opcode that is to hold all but those of extensions.
constexpr size_t NumCoreOpcodes = 512;
/// The positions of the header's words.
enum Header { MagicAt, VersionAt, GeneratorAt, BoundAt, SchemaAt, HeaderSize };

constexpr Word firstWord(Op Code, size_t Size) {
  return Word(Size) << 16 | Word(Code);
}

/// A view of one instruction. Indices count from the word after the opcode.
class Inst {
public:
  Inst() = default;
  explicit Inst(const Word *First) : First(First) {}
  explicit operator bool() const { return First; }

  /// A null view is an OpNop, so a caller can test the opcode alone.
  Op op() const { return First ? Op(*First & 0xFFFF) : Op::Nop; }
  size_t size() const { return (*First >> 16) - 1; }
  const Word *data() const { return First; }
  /// Where the next instruction starts.
  const Word *end() const { return First + (*First >> 16); }

  /// Zero past the end, which is how optional operands read.
  Word operator[](size_t I) const { return I < size() ? First[I + 1] : 0; }
  ArrayRef<Word> from(size_t I) const {
    return ArrayRef(First + 1, size()).drop_front(std::min(I, size()));
  }
  StringRef string(size_t I) const { return decodeString(from(I)); }
  /// Zero if it has none. The opcode must be known.
  Id result() const {
    const Entry &E = *findEntry(op());
    return E.is(Entry::HasResult) ? (*this)[E.is(Entry::HasType)] : 0;
  }

private:
  const Word *First = nullptr;
};

class InstIterator
    : public iterator_facade_base<InstIterator, std::forward_iterator_tag, Inst,
                                  std::ptrdiff_t, Inst *, Inst> {
public:
  explicit InstIterator(const Word *At) : At(At) {}
  Inst operator*() const { return Inst(At); }
  bool operator==(const InstIterator &Other) const { return At == Other.At; }
  InstIterator &operator++() {
    At += *At >> 16;
    return *this;
  }

private:
  const Word *At;
};

using InstRange = iterator_range<InstIterator>;

/// \p Words must be whole instructions.
inline InstRange instructionsIn(ArrayRef<Word> Words) {
  return {InstIterator(Words.begin()), InstIterator(Words.end())};
}

/// A module whose framing has been checked: every instruction is whole, known
/// and has its required operands, and no id is defined twice.
class ParsedModule {
public:
  static Expected<ParsedModule> create(WordBuffer Words);

  ArrayRef<Word> words() const { return Words; }
  Version version() const { return Version(Words[VersionAt]); }
  Word generator() const { return Words[GeneratorAt]; }
  InstRange instructions() const {
    return instructionsIn(words().drop_front(HeaderSize));
  }

  /// One more than the highest id that is defined.
  Id idLimit() const { return Definitions.size(); }
  /// The instruction that defines \p I, or a null view.
  Inst definition(Id I) const {
    return I < idLimit() && Definitions[I] ? Inst(&Words[Definitions[I]])
                                           : Inst();
  }

  /// The opcodes that the module has, each once.
  ArrayRef<Op> opcodes() const { return Opcodes; }
  /// Each OpFunction and OpFunctionEnd, by the offset of its first word. With
  /// them, a walk can skip the bodies.
  ArrayRef<Word> functionBounds() const { return FunctionBounds; }

  /// The instructions that follow \p I.
  InstRange after(Inst I) const {
    return instructionsIn({I.end(), words().end()});
  }
  /// Those of an OpFunction.
  SmallVector<Inst, 8> parametersOf(Inst Definition) const;

  /// Places the error in \p Diags at \p I: "at word 57, OpLoad %12".
  LLVM_SPIRV_COLD void locate(Inst I, Diagnostics &Diags) const;

private:
  explicit ParsedModule(WordBuffer Words) : Words(std::move(Words)) {}
  Error index();

  WordBuffer Words;
  WordBuffer Definitions, FunctionBounds;
  SmallVector<Op, 0> Opcodes;
};

} // namespace spirv

#endif
