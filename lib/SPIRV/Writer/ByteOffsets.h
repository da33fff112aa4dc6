// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM's optimiser makes every constant step from a pointer a count of bytes.
// To write it so would take a cast to bytes and a cast back, so this finds the
// indices that reach the same place.

#ifndef LLVM_SPIRV_WRITER_BYTEOFFSETS_H
#define LLVM_SPIRV_WRITER_BYTEOFFSETS_H

#include "Support/AddressMap.h"

#include "llvm/ADT/DenseMap.h"

#include <optional>

namespace llvm {
class DataLayout;
class Type;
class User;
} // namespace llvm

namespace spirv::writer {

/// The constant number of bytes that \p GEP adds, if it is written as one.
std::optional<int64_t> findByteOffset(const User &GEP);

/// N, if \p GEP only steps over `[N x i8]`. Since LLVM 23, the optimiser puts
/// that in place of any type of N bytes.
std::optional<int64_t> findByteStride(const User &GEP);

/// The indices of an access chain, and the type that they lead to.
struct IndexPath {
  int64_t Element;
  SmallVector<uint64_t, 2> Members;
  Type *Target;
};

class ByteOffsets {
public:
  explicit ByteOffsets(const DataLayout &Layout) : Layout(Layout) {}

  /// The way from a pointer to a \p From to what starts \p Offset bytes on.
  /// That must be a \p Wanted, or if that is null, it is the largest thing
  /// there.
  std::optional<IndexPath> findPath(Type *From, int64_t Offset, Type *Wanted);

  /// The distance between two \p Ty, or zero unless every driver agrees on it.
  /// For a cooperative matrix it is LLVM's, and good only for finding indices.
  uint64_t strideOf(Type *Ty, unsigned Depth = 0);

  /// Whether \p Ty, which may be null, is or holds a cooperative matrix. LLVM
  /// gives one the size of a pointer, but in SPIR-V it has none, so no count of
  /// bytes may reach into such memory.
  bool holdsMatrix(Type *Ty, unsigned Depth = 0);

private:
  const DataLayout &Layout;
  AddressMap<Type, uint64_t> Strides;
  DenseMap<Type *, bool> HoldsMatrix;
};

} // namespace spirv::writer

#endif
