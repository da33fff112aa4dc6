// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The instructions that compute a value or touch memory. These functions have
// no state. A Site says where they emit, so one piece of code serves a
// function's instruction and the same operation in an OpSpecConstantOp.
//
// Each function returns the result. That is null after an error, and may be
// null if the instruction has no result. The caller checks the result's type.

#ifndef LLVM_SPIRV_READER_OPERATIONS_OPERATIONS_H
#define LLVM_SPIRV_READER_OPERATIONS_OPERATIONS_H

#include "Builtins/Operation.h"
#include "Reader/Operations/Site.h"

namespace llvm {
class CallInst;
class FunctionType;
} // namespace llvm

namespace spirv {

// Operations.cpp

/// Reads any such instruction, with one of the functions below or with an
/// extension family.
Value *readOperation(Site &At, const Step &S);
/// Whether \p Code makes a constant out of others.
bool isComputedConstant(Op Code);
/// Computes such a constant. The result is a Constant only if the Site's
/// builder folds it.
Value *evaluateConstant(Site &At, const Step &S);
/// OpUndef and OpPoisonKHR.
Constant *readUndefined(ReadContext &C, const Step &S);

// Arithmetic.cpp

/// \p Opcode and \p Predicate are LLVM's.
Value *readBinary(Site &At, const Step &S, unsigned Opcode);
Value *readComparison(Site &At, const Step &S, unsigned Predicate);
Value *readUnary(Site &At, const Step &S);
Value *readSelect(Site &At, const Step &S);
Value *readFloatModulo(Site &At, const Step &S);
Value *readSignedModulo(Site &At, const Step &S);
/// Whether \p S takes two integers of one type, and gives a struct of two more.
bool checkGivesPair(Site &At, const Step &S);
Value *readWithCarry(Site &At, const Step &S);

// Conversions.cpp

Value *readConversion(Site &At, const Step &S);
/// Does the conversion \p Code on a value that need have no id.
Value *convertValue(Site &At, Op Code, Value *V, Type *To, Modifiers Mods);
Value *readBitcast(Site &At, const Step &S);
Value *readQuantize(Site &At, const Step &S);

// Composites.cpp

Value *readConstruct(Site &At, const Step &S);
/// Rebuilds \p V as a value of \p Ty, which matches its type member for member.
/// A part whose type is the same on both sides is copied whole.
Value *copyLogically(ReadContext &C, IRBuilderBase &IR, Value *V, Type *Ty);
/// The instructions that take a composite apart or change it.
Value *readCompositeOperation(Site &At, const Step &S);

// BuiltinVectors.cpp

/// If \p Result is an OpLoad of a builtin vector whose lanes become calls,
/// which builtin it is.
std::optional<BuiltIn> findLoadedBuiltin(const IdTable &Ids, Id Result);
/// \p S takes a lane from such a load.
Value *readBuiltinLane(Site &At, const Step &S, BuiltIn Which);

// Matrices.cpp

Value *readMatrixOperation(Site &At, const Step &S);

// Memory.cpp

Value *readLocalVariable(Site &At, const Step &S);
Value *readLoad(Site &At, const Step &S);
Value *readStore(Site &At, const Step &S);
Value *readCopy(Site &At, const Step &S);
/// Null if the marker is for something that LLVM cannot mark.
Value *readLifetime(Site &At, const Step &S);

// Addresses.cpp

/// What \p Pointer points to. Null if neither its type nor its definition says.
Type *findPointee(Site &At, Id Pointer);
Value *readAccessChain(Site &At, const Step &S);
Value *readSizeOf(Site &At, const Step &S);
Value *readPointerDifference(Site &At, const Step &S);

// Calls.cpp

Value *readFunctionCall(Site &At, const Step &S);
Value *readExtendedInstruction(Site &At, const Step &S);
/// An instruction that LLVM has no instruction for, as an intrinsic or a
/// builtin.
Value *readAsCall(Site &At, const Step &S);
/// Gives the result of \p S by a call to the builtin for \p Code, on \p Ops.
Value *callBuiltin(Site &At, const Step &S, Opcode Code, ArrayRef<Word> Ops);
inline Value *callBuiltin(Site &At, const Step &S) {
  return callBuiltin(At, S, S.Code, S.Ops);
}
/// Marks a call whose callee is unknown, and so may contain a barrier.
CallInst *makeConvergent(CallInst *Call);
/// The type of a call with these arguments, or null after an error.
FunctionType *typeOfCall(Site &At, Type *Result, ArrayRef<Value *> Args);
/// The operands \p Ops as the arguments of a call that has no declaration to
/// check them against. Each must be a value with a size.
SmallVector<Value *, 8> readArguments(Site &At, ArrayRef<Word> Ops);

// Expansions.cpp

/// Instructions that OpenCL C has no builtin for.
Value *readExtendedMultiply(Site &At, const Step &S);
Value *readIntegerDot(Site &At, const Step &S);
Value *readBitField(Site &At, const Step &S);

} // namespace spirv

#endif
