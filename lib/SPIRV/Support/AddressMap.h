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
    Row(const KeyT *Key, ValueT &&Value) : Key(Key), Value(std::move(Value)) {}
    const KeyT *Key;
    ValueT Value;
  };

  /// It holds \p Expected keys before it grows.
  explicit AddressMap(size_t Expected = 0) {
    grow(PowerOf2Ceil(std::max(Expected, InlineKeys)));
  }

  /// Null if \p Key has no value.
  ValueT *find(const KeyT *Key) {
    Row *Found = probe(Key).second;
    return Found ? &Found->Value : nullptr;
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
    auto [Slot, Found] = probe(Key);
    if (Found)
      return {Found->Value, false};
    if (LLVM_UNLIKELY(Rows.size() * SlotsPerKey == Slots.size() ||
                      Rows.size() == Rows.capacity()))
      return {growAndAdd(Key, std::move(Initial)), true};
    return {add(*Slot, Key, std::move(Initial)), true};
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

  /// The slot and the row of \p Key, or else a free slot and null.
  std::pair<uint32_t *, Row *> probe(const KeyT *Key) {
    // Fibonacci hashing.
    constexpr uint64_t Golden = 0x9E3779B97F4A7C15;
    for (size_t At = uintptr_t(Key) * Golden >> Shift;;
         At = (At + 1) & (Slots.size() - 1)) {
      uint32_t Number = Slots[At] - FirstNumber;
      if (Number >= uint32_t(Rows.size()))
        return {&Slots[At], nullptr};
      if (Row &Found = Rows[Number]; LLVM_LIKELY(Found.Key == Key))
        return {&Slots[At], &Found};
    }
  }

  ValueT &add(uint32_t &Slot, const KeyT *Key, ValueT &&Initial) {
    Slot = FirstNumber + Rows.size();
    LLVM_SPIRV_ASSUME(Rows.size() < Rows.capacity(), "grow() has made room");
    return Rows.emplace_back(Key, std::move(Initial)).Value;
  }

  LLVM_ATTRIBUTE_NOINLINE ValueT &growAndAdd(const KeyT *Key, ValueT Initial) {
    grow(PowerOf2Ceil(std::max(Rows.size(), InlineKeys)) * 4);
    return add(*probe(Key).first, Key, std::move(Initial));
  }

  LLVM_ATTRIBUTE_NOINLINE void grow(size_t NumKeys) {
    Rows.reserve(NumKeys);
    Slots.assign(NumKeys * SlotsPerKey, 0);
    Shift = 64 - Log2_64(Slots.size());
    for (size_t Number = 0; Number < Rows.size(); ++Number)
      *probe(Rows[Number].Key).first = FirstNumber + Number;
  }

  uint32_t FirstNumber = 1;
  unsigned Shift = 0;
  SmallVector<Row, InlineKeys> Rows;
  SmallVector<uint32_t, InlineKeys * SlotsPerKey> Slots;
};

} // namespace spirv

#endif
