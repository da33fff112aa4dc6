// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Vectors of bools in memory. SPIR-V can point to one lane of such a vector,
// but LLVM packs the lanes into bits, which have no address. So in a module
// that takes such an address, these vectors are stored as arrays:
//
//   %flags = OpVariable %ptr_bool4 Function
//   %lane = OpAccessChain %ptr_bool %flags %2
//     =>   %flags = alloca [4 x i1]
//          %lane = getelementptr [4 x i1], ptr %flags, i32 0, i32 2
//
// A load or a store of the whole vector converts between the two types.

#ifndef LLVM_SPIRV_READER_DECLARATIONS_BOOLVECTORS_H
#define LLVM_SPIRV_READER_DECLARATIONS_BOOLVECTORS_H

#include "Reader/IdTable.h"

namespace spirv {

class BoolVectors {
public:
  explicit BoolVectors(IdTable &Ids) : Ids(Ids) {}

  /// Takes each type as it is declared, and tells the IdTable if it has another
  /// form in memory.
  void noteType(Type *Ty);
  /// Fails if another module, which may pack its bools, could reach such
  /// memory.
  void refuseSharing() const;

private:
  IdTable &Ids;
  /// Decided when the first vector of bools is declared.
  std::optional<bool> AreArrays;
};

} // namespace spirv

#endif
