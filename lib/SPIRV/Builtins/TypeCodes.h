// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The codes of scalar types in Itanium mangling. Where two rows have one type,
// the first is written and both are read.

#ifndef LLVM_SPIRV_BUILTINS_TYPECODES_H
#define LLVM_SPIRV_BUILTINS_TYPECODES_H

#include "Support/Basics.h"

#include "llvm/IR/Type.h"

namespace spirv {

struct IntegerCode {
  unsigned Width;
  char Signed, Unsigned;
};
inline constexpr IntegerCode IntegerCodes[] = {
    {1, 'b', 'b'},  {8, 'c', 'h'},  {8, 'a', 'h'},  {16, 's', 't'},
    {32, 'i', 'j'}, {64, 'l', 'm'}, {64, 'x', 'y'}, {128, 'n', 'o'},
};

struct FloatCode {
  Type::TypeID ID;
  StringLiteral Code;
};
inline constexpr FloatCode FloatCodes[] = {
    {Type::FloatTyID, "f"},      {Type::DoubleTyID, "d"},
    {Type::HalfTyID, "Dh"},      {Type::HalfTyID, "DF16_"},
    {Type::BFloatTyID, "DF16b"}, {Type::VoidTyID, "v"},
};

/// By SPIR's number, how clang names each address space on a CPU.
inline constexpr StringLiteral SpaceWords[] = {
    "CLprivate", "CLglobal", "CLconstant", "CLlocal",
    "CLgeneric", "CLdevice", "CLhost"};

} // namespace spirv

#endif
