// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The text of annotations. A group is `{5827:4}`, for any decoration by its
// number, or `{numbanks:4}`, for those of FPGA memories.

#include "Extensions/FpgaMemory/Tables.h"

#include "llvm/ADT/StringExtras.h"

namespace spirv {
namespace {

struct NamedDecoration {
  StringLiteral Name;
  Decoration Kind;
  /// The text of a decoration that has no operands.
  StringLiteral Value = "";
};

/// In the order in which they are printed.
constexpr NamedDecoration NamedDecorations[] = {
    {"register", Decoration::RegisterINTEL, "1"},
    {"memory", Decoration::MemoryINTEL},
    {"bankwidth", Decoration::BankwidthINTEL},
    {"numbanks", Decoration::NumbanksINTEL},
    {"private_copies", Decoration::MaxPrivateCopiesINTEL},
    {"pump", Decoration::SinglepumpINTEL, "1"},
    {"pump", Decoration::DoublepumpINTEL, "2"},
    {"max_replicates", Decoration::MaxReplicatesINTEL},
    {"simple_dual_port", Decoration::SimpleDualPortINTEL, "1"},
    {"merge", Decoration::MergeINTEL},
    {"bank_bits", Decoration::BankBitsINTEL},
    {"force_pow2_depth", Decoration::ForcePow2DepthINTEL},
    {"stride_size", Decoration::StridesizeINTEL},
    {"word_size", Decoration::WordsizeINTEL},
    {"true_dual_port", Decoration::TrueDualPortINTEL},
    {"cache-size", Decoration::CacheSizeINTEL},
    {"sycl-buffer-location", Decoration::BufferLocationINTEL},
    {"sycl-latency-anchor-id", Decoration::LatencyControlLabelINTEL},
    {"sycl-latency-constraint", Decoration::LatencyControlConstraintINTEL},
};

/// By bit of `{params:N}`, which describes a load-store unit.
constexpr Decoration AccessBits[] = {
    Decoration::BurstCoalesceINTEL, Decoration::CacheSizeINTEL,
    Decoration::DontStaticallyCoalesceINTEL, Decoration::PrefetchINTEL};

std::optional<DecorationWords> withOperands(Decoration D, StringRef Text) {
  const Entry *E = findEntry(D);
  if (!E)
    return std::nullopt;
  DecorationWords Result{D, {}};
  OperandCursor Cursor(E->operands());
  while (!Text.empty() && !Cursor.atEnd()) {
    // Only a string keeps the separators between its quotes.
    bool Quoted =
        Cursor.kind() == Kind::LiteralString && Text.consume_front("\"");
    size_t End = Text.find_first_of(Quoted ? "\"" : ",:");
    StringRef Token = Text.substr(0, End).trim('"');
    Text = Text.substr(End).substr(Quoted + 1);
    int64_t Number = 0;
    if (Cursor.kind() == Kind::LiteralString)
      appendString(Result.second, Token);
    else if (categoryOf(Cursor.kind()) == Category::Id ||
             (Token != "true" && Token != "false" &&
              Token.getAsInteger(10, Number)))
      return std::nullopt;
    else
      Result.second.push_back(Token == "true" ? 1 : Word(Number));
    if (!Cursor.advance(Result.second.back()))
      return std::nullopt;
  }
  if (!Cursor.complete())
    return std::nullopt;
  return Result;
}

} // namespace

SmallVector<DecorationWords, 2> parseAnnotation(StringRef Text) {
  SmallVector<DecorationWords, 2> Found;
  std::optional<Word> Params;
  while (Text.consume_front("{") && Text.contains('}')) {
    auto [Group, Rest] = Text.split('}');
    auto [Name, Value] = Group.split(':');
    Text = Rest;
    Word Number = 0;
    if (Name == "params" && !Value.getAsInteger(10, Number)) {
      Params = Number;
      continue;
    }
    if (Name.getAsInteger(10, Number)) {
      const auto *Row =
          find_if(NamedDecorations, [Name = Name,
                                     Value = Value](const NamedDecoration &R) {
            return R.Name == Name && (R.Value.empty() || R.Value == Value);
          });
      // Front ends add groups, such as a size, that SPIR-V has no use for.
      if (Row == std::end(NamedDecorations))
        continue;
      Number = Word(Row->Kind);
    }
    std::optional<DecorationWords> D = withOperands(Decoration(Number), Value);
    if (!D)
      return {};
    Found.push_back(*D);
  }
  if (!Text.empty())
    return {};
  for (auto [Bit, Kind] : enumerate(AccessBits)) {
    if (Params && !(*Params >> Bit & 1))
      erase_if(Found, [Kind = Kind](const DecorationWords &D) {
        return D.first == Kind;
      });
    else if (Params && Kind != Decoration::CacheSizeINTEL)
      Found.push_back(
          {Kind, SmallVector<Word, 4>(findEntry(Kind)->operands().size(), 0)});
  }
  // A memory is of the default kind only if nothing says otherwise.
  auto IsMemory = [](const DecorationWords &D) {
    return D.first == Decoration::MemoryINTEL;
  };
  while (count_if(Found, IsMemory) > 1) {
    auto *Default = find_if(Found, [&](const DecorationWords &D) {
      return IsMemory(D) && decodeString(D.second) == "DEFAULT";
    });
    Found.erase(Default != Found.end() ? Default : find_if(Found, IsMemory));
  }
  return Found;
}

bool isAnnotated(Decoration D) {
  return D == Decoration::UserSemantic || is_contained(AccessBits, D) ||
         findRow(NamedDecorations, &NamedDecoration::Kind, D);
}

SmallVector<std::string, 1>
printAnnotations(ArrayRef<DecorationWords> Decorations) {
  Word Params = 0;
  for (const DecorationWords &D : Decorations)
    if (const Decoration *It = find(AccessBits, D.first);
        It != std::end(AccessBits))
      Params |= 1U << (It - AccessBits);
  std::string Groups = Params ? "{params:" + utostr(Params) + "}" : "";
  for (const NamedDecoration &Row : NamedDecorations) {
    for (const auto &[Kind, Words] : Decorations) {
      if (Kind != Row.Kind)
        continue;
      Groups +=
          ("{" + Row.Name + (Row.Value.empty() ? "" : ":") + Row.Value).str();
      bool First = true;
      walkOperands(
          findEntry(Kind)->operands(), Words,
          [&](spirv::Kind K, ArrayRef<Word> W) {
            bool IsString = K == spirv::Kind::LiteralString;
            Groups += std::exchange(First, false) || IsString ? ':' : ',';
            Groups += IsString ? decodeString(W).str() : itostr(int32_t(W[0]));
          });
      Groups += '}';
    }
  }
  SmallVector<std::string, 1> Texts;
  if (!Groups.empty())
    Texts.push_back(Groups);
  for (const auto &[Kind, Words] : Decorations)
    if (Kind == Decoration::UserSemantic)
      Texts.push_back(decodeString(Words).str());
  return Texts;
}

} // namespace spirv
