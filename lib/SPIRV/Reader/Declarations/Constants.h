// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Constants, with the specialization that the caller asks for.

#ifndef LLVM_SPIRV_READER_DECLARATIONS_CONSTANTS_H
#define LLVM_SPIRV_READER_DECLARATIONS_CONSTANTS_H

#include "Reader/Families.h"

namespace spirv {

class ConstantEvaluator {
public:
  ConstantEvaluator(IdTable &Ids, const Families &Extensions);
  ~ConstantEvaluator();

  /// The value of the constant \p S. Null after an error, and also if LLVM has
  /// no Constant for it, such as the sum of two addresses. Each function that
  /// uses such a constant then computes it with instructions.
  Constant *read(const Step &S);

private:
  class Scratch;

  Constant *readScalar(const Step &S) const;
  Constant *fold(const Step &S);

  ReadContext &C;
  IdTable &Ids;
  const Families &Extensions;
  /// Made for the first constant that has operands.
  std::unique_ptr<Scratch> Workspace;
};

} // namespace spirv

#endif
