// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The names that every part of the library shares.

#ifndef LLVM_SPIRV_SUPPORT_BASICS_H
#define LLVM_SPIRV_SUPPORT_BASICS_H

#include "LLVMSPIRVOpts.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <array>
#include <string_view>

namespace spirv {

using namespace llvm;

using Word = uint32_t;
/// A SPIR-V id. Zero names nothing.
using Id = uint32_t;
using Options = SPIRV::TranslatorOpts;
using Extension = SPIRV::ExtensionID;
using Version = SPIRV::VersionNumber;

constexpr size_t NumExtensions = size_t(Extension::Last);
inline auto allExtensions() {
  return map_range(seq<size_t>(1, NumExtensions),
                   [](size_t I) { return Extension(I); });
}

/// How deeply types and constants may nest. Code that recurses on them stops
/// here.
constexpr unsigned MaxNesting = 255;
/// Far above what any compiler writes, and low enough to allocate.
constexpr Word MaxIntegerWidth = 1 << 16, MaxVectorLength = 1 << 16;

/// The first row of \p Table whose \p Field is \p Key, or null.
template <typename Row, size_t N, typename FieldT, typename KeyT>
constexpr const Row *findRow(const Row (&Table)[N], FieldT Row::*Field,
                             const KeyT &Key) {
  for (const Row &R : Table)
    if (R.*Field == Key)
      return &R;
  return nullptr;
}

/// A field of a row as a list of keys: it is one key, or such a list.
template <typename KeyT> constexpr std::array<KeyT, 1> keysIn(KeyT Key) {
  return {Key};
}
template <typename KeyT>
constexpr const auto &keysIn(const std::initializer_list<KeyT> &Keys) {
  return Keys;
}

/// As findRow(), in one step. It is for a table that each instruction needs,
/// and whose keys are small numbers. A row may list several.
template <const auto &Table, auto Field, typename KeyT>
const auto *findIndexedRow(KeyT Key) {
  constexpr size_t NumKeys = [] {
    size_t Limit = 0;
    for (const auto &Row : Table)
      for (auto Listed : keysIn(Row.*Field))
        Limit = std::max(Limit, size_t(Listed) + 1);
    return Limit;
  }();
  static_assert(std::size(Table) <= UINT8_MAX, "a row's number is a byte");
  static constexpr auto RowAfterKey = [] {
    std::array<uint8_t, NumKeys> Index{};
    for (size_t After = std::size(Table); After; --After)
      for (auto Listed : keysIn(Table[After - 1].*Field))
        Index[size_t(Listed)] = After;
    return Index;
  }();
  size_t After = size_t(Key) < NumKeys ? RowAfterKey[size_t(Key)] : 0;
  return After ? &Table[After - 1] : nullptr;
}

/// Asserts what lets the compiler drop a test, such as a vector's of whether it
/// has to grow.
#define LLVM_SPIRV_ASSUME(Condition, Why)                                      \
  do {                                                                         \
    if (!(Condition))                                                          \
      llvm_unreachable(Why);                                                   \
  } while (false)

/// As StringRef::contains(), which first fills a table that costs more than
/// searching a symbol does.
inline bool mentions(StringRef Symbol, StringRef Part) {
  return std::string_view(Symbol).find(Part) != std::string_view::npos;
}

} // namespace spirv

#endif
