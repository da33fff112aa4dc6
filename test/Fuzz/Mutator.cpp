// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Most changes to a module's bytes only break its framing. These change whole
// instructions and operands, with the grammar's help, to reach the reader.

#include "Fuzz.h"

#include "Format/Format.h"

#include <cstring>
#include <random>

using namespace spirv;

namespace {

class Mutator {
public:
  Mutator(const ParsedModule &In, unsigned Seed)
      : Random(Seed), Header(In.words().take_front(HeaderSize)) {
    for (Inst I : In.instructions())
      All.emplace_back(I.data(), I.data() + I.size() + 1);
    Header[BoundAt] = In.idLimit() + 1;
  }

  WordBuffer run() {
    for (size_t Changes = 1 + below(2) * below(4); Changes--;)
      change(below(All.size()));
    WordBuffer Out = Header;
    for (Words &I : All) {
      I[0] = firstWord(Op(I[0] & 0xFFFF), I.size());
      Out.append(I);
    }
    return Out;
  }

private:
  using Words = SmallVector<Word, 8>;

  size_t below(size_t Limit) { return Limit ? Random() % Limit : 0; }
  static const Entry &entryOf(const Words &I) {
    return *findEntry(Op(I[0] & 0xFFFF));
  }
  static size_t firstOperand(const Entry &E) {
    return 1 + E.is(Entry::HasType) + E.is(Entry::HasResult);
  }
  const Entry &anyEntry(Kind K) {
    return entriesOf(K)[below(entriesOf(K).size())];
  }

  /// A type or a value that is defined before \p At, often just before.
  Id earlier(size_t At, bool IsValue) {
    for (unsigned Tries = 0; Tries < 32 && At; ++Tries) {
      const Words &I =
          All[At - 1 - below(below(2) ? std::min<size_t>(At, 12) : At)];
      const Entry &E = entryOf(I);
      if (E.is(Entry::HasResult) && E.is(Entry::HasType) == IsValue)
        return I[firstOperand(E) - 1];
    }
    return below(Header[BoundAt]);
  }

  Word number() {
    return below(2) ? below(20) : (Word(1) << below(32)) - below(2);
  }

  Word operand(Kind K, size_t At) {
    if (categoryOf(K) == Category::Id)
      return below(8) ? earlier(At, below(8)) : below(Header[BoundAt]);
    if (K == Kind::LiteralSpecConstantOpInteger ||
        K == Kind::LiteralExtInstInteger)
      return below(210);
    return categoryOf(K) == Category::Literal ? number() : anyEntry(K).Value;
  }

  Words invent(size_t At) {
    const Entry *E = &anyEntry(Kind::Op);
    while (!E->is(Entry::ForKernels) ||
           (below(2) && E->Value > Word(Op::PtrDiff)))
      E = &anyEntry(Kind::Op);
    if (!below(4))
      E = findEntry(below(2)   ? Op::ExtInst
                    : below(2) ? Op::Decorate
                               : Op::SpecConstantOp);
    Words I{E->Value};
    if (E->is(Entry::HasType))
      I.push_back(earlier(At, /*IsValue=*/false));
    if (E->is(Entry::HasResult))
      I.push_back(Header[BoundAt]++);
    for (OperandCursor Cursor(E->operands());
         !Cursor.atEnd() && I.size() < 24 && (!Cursor.complete() || below(3));
         Cursor.advance(I.back()))
      I.push_back(operand(Cursor.kind(), At));
    if (Op(E->Value) == Op::ExtInst)
      I[3] = 1 + below(2);
    while (Op(E->Value) == Op::SpecConstantOp && I.size() < 12 && below(4))
      I.push_back(earlier(At, /*IsValue=*/true));
    return I;
  }

  void change(size_t At) {
    Words &I = All[At];
    const Entry &E = entryOf(I);
    size_t First = firstOperand(E), Which = First + below(I.size() - First);
    switch (below(12)) {
    case 0:
      Header[SchemaAt] = Random();
      return;
    case 1:
      if (All.size() > 1)
        All.erase(All.begin() + At);
      return;
    case 2:
      return std::swap(I, All[below(2) ? below(All.size()) : At - (At != 0)]);
    case 3: {
      Words Copy = I;
      if (E.is(Entry::HasResult))
        Copy[First - 1] = Header[BoundAt]++;
      All.insert(All.begin() + At + below(All.size() - At), Copy);
      return;
    }
    case 4:
    case 5:
      All.insert(All.begin() + At, invent(At));
      return;
    case 6:
      // Neighbouring opcodes take much the same operands.
      if (const Entry *Near = findEntry(Op(E.Value + below(17) - 8));
          Near && firstOperand(*Near) == First)
        I[0] = Near->Value;
      return;
    case 7:
      if (E.is(Entry::HasType))
        I[1] = earlier(At, /*IsValue=*/false);
      else if (I.size() > E.RequiredOperands + 1U)
        I.pop_back();
      else
        I.push_back(number());
      return;
    default:
      if (Which < I.size())
        I[Which] = below(3)   ? operand(Kind::IdRef, At)
                   : below(2) ? number()
                              : I[Which] + below(5) - 2;
    }
  }

  std::minstd_rand Random;
  WordBuffer Header;
  std::vector<Words> All;
};

} // namespace

size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size, size_t MaxSize,
                               unsigned Seed) {
  if (!fuzzesBinaries() || Seed % 8 == 0)
    return LLVMFuzzerMutate(Data, Size, MaxSize);
  Expected<ParsedModule> In =
      parseBinary({reinterpret_cast<const char *>(Data), Size});
  if (errorToBool(In.takeError()) || In->words().size() == HeaderSize)
    return LLVMFuzzerMutate(Data, Size, MaxSize);
  WordBuffer Words = Mutator(*In, Seed).run();
  Size = std::min(asBytes(Words).size(), MaxSize);
  std::memcpy(Data, Words.data(), Size);
  return Size;
}
