// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A map from the addresses of IR objects, for the look-ups that are made for
// every instruction.
//
// It numbers its keys in the order in which they arrive, and keeps their values
// in one dense table. The hash table in front holds only those numbers, so it
// can be kept three quarters empty, and a look-up nearly always ends at the
// first slot. DenseMap is up to three quarters full and hashes addresses that
// are close together badly, which made its look-ups a tenth of all writing.

#ifndef LLVM_SPIRV_SUPPORT_ADDRESSMAP_H
#define LLVM_SPIRV_SUPPORT_ADDRESSMAP_H

#include "Support/Basics.h"

#include "llvm/Support/MathExtras.h"

namespace spirv {

/// Null is a key like any other. An insertion moves the values.
template <typename KeyT, typename ValueT> class AddressMap {
public:
  struct Row {
    const KeyT *Key;
    ValueT Value;
  };

  /// It holds \p Expected keys before it grows.
  explicit AddressMap(size_t Expected = 0) {
    Rows.reserve(Expected);
    rehash(PowerOf2Ceil(std::max(Expected, InlineKeys)) * SlotsPerKey);
  }

  /// Null if \p Key has no value.
  ValueT *find(const KeyT *Key) {
    size_t Number = probe(Key).second;
    return Number < Rows.size() ? &Rows[Number].Value : nullptr;
  }
  const ValueT *find(const KeyT *Key) const {
    return const_cast<AddressMap *>(this)->find(Key);
  }
  bool contains(const KeyT *Key) const { return find(Key); }
  ValueT lookup(const KeyT *Key) const {
    const ValueT *Found = find(Key);
    return Found ? *Found : ValueT();
  }

  /// The value of \p Key, and whether that is new. If so, it is \p Initial.
  std::pair<ValueT &, bool> insert(const KeyT *Key, ValueT Initial = {}) {
    auto [Slot, Number] = probe(Key);
    if (Number < Rows.size())
      return {Rows[Number].Value, false};
    Slots[Slot] = FirstNumber + Rows.size();
    Rows.push_back({Key, std::move(Initial)});
    if (LLVM_UNLIKELY(Rows.size() * SlotsPerKey > Slots.size()))
      rehash(Slots.size() * 4);
    return {Rows.back().Value, true};
  }
  ValueT &operator[](const KeyT *Key) { return insert(Key).first; }

  /// In the order of insertion.
  ArrayRef<Row> rows() const { return Rows; }
  bool empty() const { return Rows.empty(); }
  /// Leaves the slots as they are: their numbers are now below the first.
  void clear() {
    assert(FirstNumber + Rows.size() <= INT32_MAX && "no number wraps");
    FirstNumber += Rows.size();
    Rows.clear();
  }

private:
  static constexpr size_t SlotsPerKey = 4, InlineKeys = 8;

  /// The slot for \p Key, and the index of its row. If it has none, the slot is
  /// free and the index is past the end.
  std::pair<size_t, size_t> probe(const KeyT *Key) const {
    // Fibonacci hashing.
    constexpr uint64_t Golden = 0x9E3779B97F4A7C15;
    for (size_t Slot = uintptr_t(Key) * Golden >> Shift;;
         Slot = (Slot + 1) & (Slots.size() - 1)) {
      uint32_t Number = Slots[Slot] - FirstNumber;
      if (Number >= Rows.size() || LLVM_LIKELY(Rows[Number].Key == Key))
        return {Slot, Number};
    }
  }

  LLVM_ATTRIBUTE_NOINLINE void rehash(size_t NumSlots) {
    Slots.assign(NumSlots, 0);
    Shift = 64 - Log2_64(NumSlots);
    for (size_t Number = 0; Number < Rows.size(); ++Number)
      Slots[probe(Rows[Number].Key).first] = FirstNumber + Number;
  }

  uint32_t FirstNumber = 1;
  unsigned Shift = 0;
  SmallVector<Row, 0> Rows;
  SmallVector<uint32_t, InlineKeys * SlotsPerKey> Slots;
};

} // namespace spirv

#endif
