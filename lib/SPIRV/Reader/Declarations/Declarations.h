// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What is outside the functions' bodies: types, constants, variables, and the
// functions' signatures. They need each other, since an array's length is a
// constant and an initializer may name a variable, so they are read together.

#ifndef LLVM_SPIRV_READER_DECLARATIONS_DECLARATIONS_H
#define LLVM_SPIRV_READER_DECLARATIONS_DECLARATIONS_H

#include "Reader/Declarations/BoolVectors.h"
#include "Reader/Declarations/SizeLimits.h"
#include "Reader/Families.h"

namespace spirv {

class ConstantEvaluator;
class VolatileMemory;

class Declarations {
public:
  Declarations(IdTable &Ids, const Families &Extensions,
               VolatileMemory &Volatile);

  /// Gives each of their ids its type or value, and stops at the first error.
  void readAll();

  /// Declares a function before readAll() reaches it, because a constant takes
  /// its address. Null if \p Result is no function, or after an error.
  Function *declareFunction(Id Result);

  using BuiltinVariable = std::pair<GlobalVariable *, BuiltIn>;
  ArrayRef<BuiltinVariable> builtinVariables() const { return Builtins; }

private:
  void read(Inst I, ConstantEvaluator &Evaluator);
  void declareType(const Step &S);
  void declareVariable(const Step &S);

  ReadContext &C;
  IdTable &Ids;
  const Families &Extensions;
  VolatileMemory &Volatile;
  SizeLimits Limits;
  BoolVectors Bools;
  SmallVector<BuiltinVariable> Builtins;
};

} // namespace spirv

#endif
