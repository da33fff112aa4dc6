// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The operations that are both instructions and constant expressions:
// arithmetic, casts, access chains and the lanes of vectors.

#ifndef LLVM_SPIRV_WRITER_OPERATIONS_H
#define LLVM_SPIRV_WRITER_OPERATIONS_H

#include "Writer/Emitter.h"

namespace spirv::writer {

class Operations : Context {
public:
  Operations(const Context &C, Emitter &To)
      : Context(C), To(To), Types(To.types()) {}

  /// \p Opcode is LLVM's, and says what \p U is.
  Typed write(const User &U, unsigned Opcode);
  /// Offers the families what core SPIR-V has no form for.
  std::optional<Typed> offerToFamilies(const User &U, unsigned Opcode);

private:
  Typed writeBinary(const User &U, unsigned Opcode);
  Typed writeCast(const User &U, unsigned Opcode);
  Typed writeAddressSpaceCast(const User &U);
  std::optional<Typed> writeOffsetAsIndices(const User &U, int64_t Bytes);
  Type *findSteppedType(const User &U);
  Typed writeAccessChain(const User &U);
  Typed writeExtractElement(const User &U);
  Typed writeInsertElement(const User &U);
  Typed writeShuffle(const User &U);
  Typed refuse(unsigned Opcode);

  Emitter &To;
  TypeTable &Types;
};

/// Casts the pointer that is the operand of \p Cast with the instruction
/// \p Code, which changes the storage class and keeps the pointee.
Typed emitStorageCast(Emitter &To, Op Code, const User &Cast);

} // namespace spirv::writer

#endif
