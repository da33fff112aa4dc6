// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Walking an instruction's operands, and the encoding of strings.

#ifndef LLVM_SPIRV_GRAMMAR_OPERANDS_H
#define LLVM_SPIRV_GRAMMAR_OPERANDS_H

#include "Grammar/Grammar.h"

namespace spirv {

/// Tells the kind of each operand in turn. An enumerant's parameters follow
/// it, so the cursor needs each operand's first word to go on.
class OperandCursor {
public:
  explicit OperandCursor(ArrayRef<OperandSpec> Specs) { push(Specs); }

  /// Whether the grammar allows no further operand.
  bool atEnd() const { return Pending.empty() && !ExtraLiterals; }
  /// Whether the operands may stop here.
  bool complete() const;
  /// The kind of the next operand. Never a Composite kind.
  Kind kind() const {
    Kind K = ExtraLiterals ? Kind::LiteralInteger : Pending.back().front().K;
    return categoryOf(K) == Category::Composite ? partsOf(K).front().K : K;
  }
  /// Steps over that operand. False if it is an unknown enumerant.
  bool advance(Word FirstWord) {
    ArrayRef<OperandSpec> *Top = ExtraLiterals ? nullptr : &Pending.back();
    if (!Top || categoryOf(Top->front().K) != Category::Id)
      return advanceOverLiteral(FirstWord);
    *Top = Top->drop_front(Top->front().N != Count::Many);
    if (Top->empty())
      Pending.pop_back();
    return true;
  }

private:
  bool advanceOverLiteral(Word FirstWord);
  /// Makes \p Specs the next operands.
  void push(ArrayRef<OperandSpec> Specs) {
    if (!Specs.empty())
      Pending.push_back(Specs);
  }

  SmallVector<ArrayRef<OperandSpec>, 4> Pending;
  uint64_t ExtraLiterals = 0;
};

/// Calls \p Visit on each entry that \p Value names: one for a value, one per
/// bit for a mask. False if one is unknown, or \p Visit returns false.
template <typename Fn> bool forEachEnumerant(Kind K, Word Value, Fn Visit) {
  auto One = [&](Word V) {
    const Entry *E = findEntry(K, V);
    return E && Visit(*E);
  };
  Category Cat = categoryOf(K);
  if (Cat == Category::ValueEnum)
    return One(Value);
  for (; Cat == Category::BitEnum && Value; Value &= Value - 1)
    if (!One(Value & -Value))
      return false;
  return true;
}

/// The string that starts at \p Words. It ends with them if no null does.
StringRef decodeString(ArrayRef<Word> Words);
inline size_t wordsInString(StringRef S) { return S.size() / 4 + 1; }
void appendString(SmallVectorImpl<Word> &Words, StringRef S);
using Operands = SmallVector<Word, 12>;
Operands encodeString(StringRef S);

/// Calls \p Visit(Kind, ArrayRef<Word>) on each operand. Words beyond the
/// grammar count as literals. False if the words do not fit the grammar.
template <typename Fn>
bool walkOperands(ArrayRef<OperandSpec> Specs, ArrayRef<Word> Words, Fn Visit) {
  // Most take a word for each of their ids, and need no cursor.
  if (Specs.size() == Words.size() && all_of(Specs, [](OperandSpec Spec) {
        return categoryOf(Spec.K) == Category::Id;
      })) {
    for (size_t At = 0; At < Words.size(); ++At)
      Visit(Specs[At].K, Words.slice(At, 1));
    return true;
  }
  OperandCursor Cursor(Specs);
  bool Fits = true;
  while (!Words.empty()) {
    Kind K = Cursor.atEnd() ? Kind::LiteralInteger : Cursor.kind();
    size_t Size =
        K == Kind::LiteralString ? wordsInString(decodeString(Words)) : 1;
    Fits &= !Cursor.atEnd() && Cursor.advance(Words[0]) && Size <= Words.size();
    Size = std::min(Size, Words.size());
    Visit(K, Words.take_front(Size));
    Words = Words.drop_front(Size);
  }
  return Fits && Cursor.complete();
}

constexpr StringLiteral AuxDataSet = "NonSemantic.AuxData";

/// The extended instruction set that OpExtInstImport names, if it is known.
std::optional<Kind> findInstructionSet(StringRef Name);

} // namespace spirv

#endif
