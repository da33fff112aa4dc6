// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Choosing the families for a module, and calling their hooks.

#include "Reader/Families.h"

namespace spirv {

void Wants::opcodes(ArrayRef<Op> Codes) {
  for (Op Code : Codes)
    if (Index.uses(Code))
      Opcodes.push_back(Code);
}

void Wants::opcodesIf(function_ref<bool(const Entry &)> Test) {
  for (Op Code : Index.used<Op>())
    if (Test(*findEntry(Code)))
      Opcodes.push_back(Code);
}

void Wants::decorations(ArrayRef<Decoration> Kinds) {
  for (Decoration Kind : Kinds)
    if (Index.uses(Kind) && !is_contained(Decorations, Kind))
      Decorations.push_back(Kind);
}

void Wants::decorationsIf(function_ref<bool(Decoration)> Test) {
  for (Decoration Kind : Index.used<Decoration>())
    if (Test(Kind))
      decorations(Kind);
}

Families::Families(IdTable &Ids) {
  for (ReaderFamilyFactory Create : readerFamilies()) {
    std::unique_ptr<ReaderFamily> Family = Create(Ids);

    Wants W(Ids.context().index());
    Family->want(W);
    for (Op Code : W.foundOpcodes())
      ByOpcode.emplace_back(Code, Family.get());
    for (Decoration Kind : W.foundDecorations())
      ByDecoration.emplace_back(Kind, Family.get());
    if (W.foundAny())
      Active.push_back(std::move(Family));
  }
}

bool Families::hasOwnForm(Decoration Kind) const {
  return is_contained(make_first_range(ByDecoration), Kind);
}

bool Families::readDeclaration(Declarations &Declared, Inst I) const {
  for (auto [Code, Family] : ByOpcode)
    if (Code == I.op() && Family->readDeclaration(Declared, I))
      return true;
  return false;
}

Type *Families::readType(const Step &S) const {
  for (auto [Code, Family] : ByOpcode)
    if (Code == S.Code)
      if (Type *Ty = Family->readType(S))
        return Ty;
  return nullptr;
}

bool Families::isAddressTaken(Id Function) const {
  return any_of(Active, [&](const auto &Family) {
    return Family->isAddressTaken(Function);
  });
}

void Families::describeVariable(GlobalVariable &G, Id Result) const {
  for (const auto &Family : Active)
    Family->describeVariable(G, Result);
}

void Families::describeFunction(Function &F, Id Result) const {
  for (const auto &Family : Active)
    Family->describeFunction(F, Result);
}

void Families::decorateInstruction(Instruction &I, const Decorated &D) const {
  for (auto [Kind, Family] : ByDecoration)
    if (Kind == D.Kind)
      Family->decorateInstruction(I, D);
}

Value *Families::finishPointer(Site &At, Value *Pointer, Id Result) const {
  for (const auto &Family : Active)
    Pointer = Family->finishPointer(At, Pointer, Result);
  return Pointer;
}

void Families::describeLoop(Site &At, const Loop &L, ArrayRef<Word> Control,
                            SmallVectorImpl<Metadata *> &Properties) const {
  for (const auto &Family : Active)
    Family->describeLoop(At, L, Control, Properties);
}

bool Families::readMode(Function &Kernel, Inst Mode) const {
  return any_of(Active, [&](const auto &Family) {
    return Family->readMode(Kernel, Mode);
  });
}

void Families::finishModule() const {
  for (const auto &Family : Active)
    Family->finishModule();
}

} // namespace spirv
