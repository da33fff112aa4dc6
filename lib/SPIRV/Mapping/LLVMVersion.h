// Everything that differs between the supported versions of LLVM.

#ifndef LLVM_SPIRV_MAPPING_LLVMVERSION_H
#define LLVM_SPIRV_MAPPING_LLVMVERSION_H

#include "Support/Basics.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

namespace spirv {

inline Triple tripleOf(const Module &M) { return Triple(M.getTargetTriple()); }
inline void setTriple(Module &M, StringRef Name) {
  M.setTargetTriple(Triple(Name));
}

inline bool isNoCapture(AttributeSet Attrs) {
  return capturesNothing(Attrs.getCaptureInfo());
}
inline void addNoCapture(AttrBuilder &Attrs) {
  Attrs.addCapturesAttr(CaptureInfo::none());
}

/// The object of llvm.lifetime.start or llvm.lifetime.end.
inline Value *lifetimeObject(const CallInst &Call) {
  return Call.getArgOperand(Call.arg_size() - 1);
}

} // namespace spirv

#endif
