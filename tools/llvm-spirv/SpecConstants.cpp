// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "SpecConstants.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

namespace command {

/// The bits of a signed or unsigned number, if it fits.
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

static Error applyItem(StringRef Item,
                       ArrayRef<SPIRV::SpecConstantInfo> InModule,
                       SPIRV::TranslatorOpts &Opts) {
  auto Refuse = [&](const Twine &Why, const Twine &WayOut) {
    return fail("in --spec-const '" + Item + "', " + Why, WayOut);
  };
  constexpr StringLiteral ListThem =
      "--spec-const-info lists the module's constants";
  SmallVector<StringRef, 3> Parts;
  Item.split(Parts, ':');
  if (Parts.size() != 3)
    return Refuse("there are not three parts",
                  "write id:type:value, such as 1:i32:-4");
  StringRef IdText = Parts[0], Type = Parts[1], Value = Parts[2];

  uint32_t Id;
  if (IdText.getAsInteger(10, Id))
    return Refuse("the id '" + IdText + "' is no 32-bit number", ListThem);
  const auto *Known = find_if(
      InModule, [&](const SPIRV::SpecConstantInfo &S) { return S.ID == Id; });
  if (Known == InModule.end())
    return Refuse("the module has no specialization constant " + Twine(Id),
                  ListThem);

  constexpr StringLiteral Types[] = {"i1",  "i8",  "i16", "i32",
                                     "i64", "f16", "f32", "f64"};
  unsigned Width;
  if (!is_contained(Types, Type) || Type.drop_front().getAsInteger(10, Width))
    return Refuse("'" + Type + "' is no type",
                  "use one of " + join(ArrayRef(Types), ", "));
  std::optional<uint64_t> Bits =
      Type[0] == 'f' ? parseFloat(Value, Width) : parseInteger(Value, Width);
  if (!Bits)
    return Refuse("'" + Value + "' is no value of the type " + Type,
                  "give a decimal number in its range, or its bits after 0x");
  // Only the size must agree, so that a float may be given as an integer's
  // bits.
  if (divideCeil(Width, 8) != Known->Size)
    return Refuse("the type differs in size from the module's, which is " +
                      Known->Type,
                  ListThem);
  Opts.setSpecConst(Id, *Bits);
  return Error::success();
}

Error applySpecConstants(ArrayRef<std::string> Lists,
                         const SPIRV::SPIRVModule &In,
                         SPIRV::TranslatorOpts &Opts) {
  SmallVector<StringRef> Items;
  for (StringRef List : Lists)
    SplitString(List, Items);
  if (Items.empty())
    return Error::success();
  std::vector<SPIRV::SpecConstantInfo> InModule = In.specConstants();
  for (StringRef Item : Items)
    if (Error E = applyItem(Item, InModule, Opts))
      return E;
  return Error::success();
}

} // namespace command
