// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finds the rows of OpenCL C's builtins, in the core's table and in the
// extension families', by name or by opcode.

#include "Builtins/Family.h"
#include "Builtins/Table.h"

#include "llvm/IR/Type.h"

namespace spirv {
namespace {

/// Whether \p Code is the instruction for an overload with this first
/// parameter, or with a pointer to it.
bool suits(Opcode Code, const ParamType &First) {
  Type *Ty = First.pointee() ? First.pointee() : First.Ty;
  const Entry &E = Code.entry();
  if (E.has(Trait::OnFloats))
    return Ty && Ty->isFPOrFPVectorTy();
  if (!E.has(Trait::OnSigned) && !E.has(Trait::OnUnsigned))
    return true;
  return Ty && Ty->isIntOrIntVectorTy() &&
         First.isUnsigned() == E.has(Trait::OnUnsigned);
}

/// The rows, of the core and of the families, whose \p Field is \p Key.
template <typename KeyT>
RowList findRows(KeyT BuiltinRow::*Field, const KeyT &Key) {
  RowList Rows = findCoreRows(Key);
  for (const BuiltinFamily *Family : builtinFamilies())
    for (const BuiltinRow &Row : Family->Functions)
      if (Row.*Field == Key)
        Rows.push_back(Row);
  return Rows;
}

/// An instruction of OpenCL.std has the function's name, after "s_" or "u_" if
/// the sign matters.
BuiltinRow makeExtendedRow(const Entry &E) {
  StringRef Name = E.name();
  if (!Name.consume_front("s_"))
    Name.consume_front("u_");
  Opcode Code(Kind::OpenCLStd, E.Value);
  return {Name, Code, &shape::Direct, friendlySignature(Code)};
}

std::optional<BuiltinRow> findExtendedRow(StringRef Name,
                                          const ParamType &First) {
  const Entry *E = findEntry(Kind::OpenCLStd, Name);
  if (!E) {
    E = findEntry(Kind::OpenCLStd,
                  ((First.isUnsigned() ? "u_" : "s_") + Name).str());
    if (!E || !suits({Kind::OpenCLStd, E->Value}, First))
      return std::nullopt;
  }
  // A function that is called "fclamp" or "s_abs" is the user's own.
  BuiltinRow Row = findRowsFor({Kind::OpenCLStd, E->Value}).front();
  return Row.Name == Name ? std::optional(Row) : std::nullopt;
}

} // namespace

Signature BuiltinRow::signature() const {
  bool IsListed = any_of(seq<size_t>(0, Signature::MaxListed),
                         [&](size_t I) { return Params[I] != param::Plain; });
  return !IsListed && Code.has(Trait::OnUnsigned) ? AllUnsigned : Params;
}

std::optional<BuiltinRow> findRowNamed(StringRef Name, const ParamType &First) {
  RowList Named = findRows(&BuiltinRow::Name, Name);
  // A name with one instruction says the sign itself, whatever it is given.
  for (const BuiltinRow &Row : Named)
    if (Named.size() == 1 || suits(Row.Code, First))
      return Row;
  return Named.empty() ? findExtendedRow(Name, First) : std::nullopt;
}

RowList findRowsFor(Opcode Code) {
  RowList Rows = findRows(&BuiltinRow::Code, Code);
  if (Rows.empty() && Code.Set == Kind::OpenCLStd)
    Rows.push_back(makeExtendedRow(Code.entry()));
  for (const BuiltinFamily *Family : builtinFamilies())
    if (const BuiltinRow *Row =
            Family->FindSharedRow ? Family->FindSharedRow(Code) : nullptr)
      Rows.push_back(*Row);
  return Rows;
}

} // namespace spirv
