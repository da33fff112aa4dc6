// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What a builtin's pointers point to. IR's pointers do not say, and SPIR-V's
// instructions often leave no choice.

#include "Builtins/Family.h"
#include "Builtins/Typing.h"

#include "llvm/IR/DerivedTypes.h"

namespace spirv {

static Type *findExtendedPointee(OpenCLStd Code, Type *Result,
                                 ArrayRef<Type *> Args) {
  LLVMContext &Ctx = Result->getContext();
  switch (Code) {
  case OpenCLStd::fract:
  case OpenCLStd::modf:
  case OpenCLStd::sincos:
    return Result;
  case OpenCLStd::frexp:
  case OpenCLStd::lgamma_r:
  case OpenCLStd::remquo:
    return Result->getWithNewType(Type::getInt32Ty(Ctx));
  case OpenCLStd::vloadn:
    return Result->getScalarType();
  case OpenCLStd::vstoren:
    return Args[0]->getScalarType();
  case OpenCLStd::printf:
    return Type::getInt8Ty(Ctx);
  default:
    return hasTrait(Code, Trait::PointsToHalf) ? Type::getHalfTy(Ctx) : nullptr;
  }
}

Type *requiredPointee(Opcode Code, Type *Result, ArrayRef<Type *> Args,
                      unsigned Index) {
  assert(Index < Args.size() && "the pointer is one of the arguments");
  if (Code.Set == Kind::OpenCLStd)
    return findExtendedPointee(OpenCLStd(Code.Code), Result, Args);

  // The positions of OpEnqueueKernel's pointers that have a fixed pointee.
  constexpr unsigned WaitEventsAt = 4, ReturnEventAt = 5, BlockLiteralAt = 7;
  LLVMContext &Ctx = Result->getContext();
  switch (Code.op()) {
  case Op::AtomicFlagTestAndSet:
  case Op::AtomicFlagClear:
    return Type::getInt32Ty(Ctx);
  case Op::AtomicStore:
    return Index ? nullptr : Args.back();
  case Op::Load:
    return Result;
  case Op::Store:
    return Index || Args.size() < 2 ? nullptr : Args[1];
  case Op::GroupWaitEvents:
    return opaqueType(Ctx, Op::TypeEvent);
  case Op::GetKernelWorkGroupSize:
  case Op::GetKernelPreferredWorkGroupSizeMultiple:
  case Op::GetKernelNDrangeSubGroupCount:
  case Op::GetKernelNDrangeMaxSubGroupSize:
    // The block's literal is followed by its size and its alignment.
    return Index + 3 == Args.size() ? Type::getInt8Ty(Ctx) : nullptr;
  case Op::EnqueueKernel:
    if (Index == BlockLiteralAt)
      return Type::getInt8Ty(Ctx);
    if (Index != WaitEventsAt && Index != ReturnEventAt)
      return nullptr;
    [[fallthrough]];
  case Op::EnqueueMarker:
    return opaqueType(Ctx, Op::TypeDeviceEvent);
  default:
    break;
  }
  if (Code.has(Trait::Atomic))
    return Index ? nullptr : Result;
  for (const BuiltinFamily *Family : builtinFamilies())
    if (Type *Pointee = Family->FindPointee
                            ? Family->FindPointee(Code.op(), Result, Args)
                            : nullptr)
      return Pointee;
  return nullptr;
}

} // namespace spirv
