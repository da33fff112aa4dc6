// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Where the core writer hands over to the code of extensions, a file for each
// family. An instruction that is shaped like a call, or a plain decoration,
// needs nothing here.

#ifndef LLVM_SPIRV_WRITER_EXTENSIONS_EXTENSIONS_H
#define LLVM_SPIRV_WRITER_EXTENSIONS_EXTENSIONS_H

#include "Writer/Writer.h"

namespace spirv {

// Extensions.cpp

/// Writes an intrinsic that the core does not know, if an extension does.
std::optional<Typed> extensionIntrinsic(Writer &W, const CallInst &Call);
/// A GEP on a vector of pointers.
Typed vectorOfAddresses(Writer &W, const User &GEP);
void decorateForExtensions(Writer &W, const GlobalObject &G, Id Result);
void finishExtensions(Writer &W);

// Capabilities.cpp: those that depend on types and operands.

void requireForBuiltin(Writer &W, Opcode Code, const CallInst &Call,
                       ArrayRef<Word> Ops);
void requireForMatrix(Writer &W, Id Component);
void requireForVectorLength(Writer &W);
void requireForBFloat(Writer &W, const Instruction &I);

// Indirect.cpp: function pointers and inline assembly.

Typed functionPointer(Writer &W, const Function &F);
Typed indirectCall(Writer &W, const CallInst &Call);

// Annotations.cpp

Typed annotation(Writer &W, const CallInst &Call);
void writeGlobalAnnotations(Writer &W);

// Fpga.cpp

void decorateForFpga(Writer &W, const GlobalObject &G, Id Result);
/// The operands of DependencyArrayINTEL: each array, with its safe length.
SmallVector<std::pair<const Value *, Word>>
independentArrays(const Function &F, const MDNode &LoopId);

// VectorCompute.cpp

void decorateForVectorCompute(Writer &W, const GlobalObject &G, Id Result);

// Aliasing.cpp

/// Adds the scopes of \p I to the memory operands whose mask is at \p MaskAt.
void appendAliasing(Writer &W, const Instruction &I, Operands &Ops,
                    size_t MaskAt);
void decorateAliasing(Writer &W, const Instruction &I, Id Result);

// Floats.cpp

Typed smallFloatConversion(Writer &W, const CallInst &Call);
Typed floatBuiltin(Writer &W, const CallInst &Call);
void decorateMaxError(Writer &W, const Instruction &I, Id Result);

// AuxData.cpp

void writeAuxData(Writer &W);

} // namespace spirv

#endif
