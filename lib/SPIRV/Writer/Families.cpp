// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Sets up the extension families for one module.

#include "Writer/Families.h"

namespace spirv::writer {

void Subscriber::atBuiltins(ArrayRef<Opcode> Codes) {
  for (Opcode Code : Codes)
    at(Moment::Builtin, keyOf(Code));
}

void addLiteralHints(LoopParameters &To,
                     const std::map<Word, SmallVector<Word, 2>> &Hints) {
  for (const auto &[Bit, Literals] : Hints) {
    SmallVector<LateOperand, 2> &Ops = To[Bit];
    for (Word Literal : Literals)
      Ops.push_back({Literal});
  }
}

Families::Families(const Context &C) {
  for (const WriterFamily &Listed : writerFamilies()) {
    if (!Listed.Create)
      continue;
    FamilyWriter &Family = *Writers.emplace_back(Listed.Create(C));
    Subscriber Wants(Table, Family);
    Family.subscribe(Wants);
  }
  for (size_t When = 0; When < Table.size(); ++When)
    for (Subscription S : Table[When])
      Wanted.set(hashOf(Moment(When), S.Key));
}

} // namespace spirv::writer
