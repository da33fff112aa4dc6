// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The value of --spec-const. Scripts match these messages.

#include "CommandLine.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

namespace spirv {

static std::optional<uint64_t> parseInteger(StringRef Text, unsigned Width) {
  bool Negative = Text.consume_front("-");
  uint64_t Value;
  if (Text.getAsInteger(Text.consume_front("0x") ? 16 : 10, Value) ||
      Value > (Negative ? uint64_t(1) << (Width - 1) : maxUIntN(Width)))
    return std::nullopt;
  return (Negative ? -Value : Value) & maxUIntN(Width);
}

/// Hexadecimal gives the bits.
static std::optional<uint64_t> parseFloat(StringRef Text, unsigned Width) {
  if (Text.starts_with("0x") && !Text.contains_insensitive('p'))
    return parseInteger(Text, Width);
  APFloat Value(Width == 16   ? APFloat::IEEEhalf()
                : Width == 32 ? APFloat::IEEEsingle()
                              : APFloat::IEEEdouble());
  std::optional<APFloat::opStatus> Status = expectedToOptional(
      Value.convertFromString(Text, RoundingMode::NearestTiesToEven));
  if (!Status || *Status & ~APFloat::opInexact)
    return std::nullopt;
  return Value.bitcastToAPInt().getZExtValue();
}

static Error apply(StringRef Item, ArrayRef<SpecConstant> InModule,
                   Options &Opts) {
  SmallVector<StringRef, 3> Parts;
  Item.split(Parts, ':');
  if (Parts.size() != 3)
    return createStringError("Invalid format of -spec-const option: \"" + Item +
                             "\". Expected format: -spec-const "
                             "\"<id1:type1:value1 id2:type2:value2 ...>\"");
  auto Invalid = [&](StringRef What, const Twine &Why) {
    return createStringError("Invalid " + What +
                             " for '-spec-const' option! In \"" + Item +
                             "\": " + Why);
  };
  Word SpecId;
  if (Parts[0].getAsInteger(10, SpecId))
    return Invalid("id",
                   "\"" + Parts[0] + "\" must be a 32-bit unsigned integer");
  const auto *Known = find_if(
      InModule, [&](const SpecConstant &S) { return S.SpecId == SpecId; });
  if (Known == InModule.end())
    return createStringError(
        "CL_INVALID_SPEC_ID. \"" + Item +
        "\": There is no specialization constant with id = " + Twine(SpecId) +
        " in the SPIR-V module.");

  constexpr StringLiteral Types[] = {"i1",  "i8",  "i16", "i32",
                                     "i64", "f16", "f32", "f64"};
  StringRef Type = Parts[1];
  unsigned Width;
  if (!is_contained(Types, Type) || Type.drop_front().getAsInteger(10, Width))
    return Invalid("type", "\"" + Type +
                               "\" - is not allowed type. Allowed types are: " +
                               join(ArrayRef(Types), ", "));
  bool IsFloat = Type[0] == 'f';
  std::optional<uint64_t> Bits =
      IsFloat ? parseFloat(Parts[2], Width) : parseInteger(Parts[2], Width);
  if (!Bits)
    return Invalid("value", "can't convert \"" + Parts[2] + "\" to " +
                                Twine(Width) + "-bit " +
                                (IsFloat ? "floating point" : "integer") +
                                " number");
  if (uint64_t Bytes = divideCeil(Width, 8); Bytes != Known->Bytes)
    return createStringError(
        "CL_INVALID_VALUE. In \"" + Item + "\": Size of type " + Type + " (" +
        Twine(Bytes) +
        " bytes) does not match the size of the specialization "
        "constant in the module (" +
        Twine(Known->Bytes) + " bytes)");
  Opts.setSpecConst(SpecId, *Bits);
  return Error::success();
}

Error applySpecConstants(StringRef Text, ArrayRef<SpecConstant> InModule,
                         Options &Opts) {
  SmallVector<StringRef> Items;
  SplitString(Text, Items);
  for (StringRef Item : Items)
    if (Error E = apply(Item, InModule, Opts))
      return E;
  return Error::success();
}

} // namespace spirv
