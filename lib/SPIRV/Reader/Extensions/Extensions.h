// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Where the core reader hands over to the code of extensions, a file for each
// family. An instruction that is shaped like a call, or a plain decoration,
// needs nothing here.

#ifndef LLVM_SPIRV_READER_EXTENSIONS_EXTENSIONS_H
#define LLVM_SPIRV_READER_EXTENSIONS_EXTENSIONS_H

#include "Reader/Reader.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace spirv {

// Instructions.cpp

/// Null if \p S is not an extension's that needs code, or after an error.
Value *extensionInstruction(Reader &R, const Step &S);

// Annotations.cpp

/// Annotates the pointer \p V, and gives the value to use from then on.
Value *annotateValue(Reader &R, Value *V, Id Result);
Value *fpgaRegister(Reader &R, const Step &S);
void annotateGlobals(Reader &R, ArrayRef<Id> Globals);

// Attributes.cpp

/// Whether the functions below give \p D a form of its own.
bool hasVendorForm(Decoration D);
void describeForVendors(Reader &R, GlobalObject &G, Id Result);
/// True if the mode is now said in its vendor's way, and needs no other.
bool readVendorMode(Reader &R, Function &Kernel, Inst Mode);
void decorateForVendors(Reader &R, Instruction &I, const Decorated &D);
/// The list for `!alias.scope` or `!noalias` that an id declares.
MDNode *aliasScopes(Reader &R, Id List);
/// Marks the accesses to the arrays of a DependencyArrayINTEL.
void markIndependentArrays(Reader &R, const Loop &L, ArrayRef<Word> Pairs,
                           SmallVectorImpl<Metadata *> &Properties);

// Floats.cpp

/// Null unless \p S converts to or from a number of 8 or 4 bits.
Value *smallFloatConversion(Reader &R, const Step &S);
/// Null unless \p S is arithmetic of arbitrary precision.
Value *arbitraryPrecision(Reader &R, const Step &S);

// AuxData.cpp

void readAuxData(Reader &R, Inst I);

} // namespace spirv

#endif
