// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What every part of the reader works with: the input, the module being built,
// the options, and the first error.

#ifndef LLVM_SPIRV_READER_READCONTEXT_H
#define LLVM_SPIRV_READER_READCONTEXT_H

#include "Mapping/Types.h"
#include "Reader/ModuleIndex.h"
#include "Reader/Target.h"

namespace llvm {
class ConstantInt;
class Function;
class Module;
class PointerType;
class Type;
} // namespace llvm

namespace spirv {

/// A type as a message shows it: as LLVM prints it, without a struct's members.
std::string describeType(const Type *Ty);

/// A product of matrices is unrolled, so their size has a limit of its own.
constexpr Word MaxMatrixColumns = 16;

class ReadContext {
public:
  ReadContext(const ModuleIndex &Index, Module &M, const Options &Opts,
              const Target &For);

  const ModuleIndex &index() const { return Index; }
  const ParsedModule &input() const { return Index.input(); }
  const Annotations &annotations() const { return Index.annotations(); }
  const Options &options() const { return Opts; }
  const Target &target() const { return For; }
  /// Whether builtins are spelled `__spirv_*`, and not as in OpenCL C.
  bool isFriendly() const {
    return Opts.getDesiredBIsRepresentation() ==
           SPIRV::BIsRepresentation::SPIRVFriendlyIR;
  }

  /// Whether builtin variables stay variables, and do not become calls.
  bool keepsBuiltinVariables() const {
    return isFriendly() &&
           Opts.getBuiltinFormat() != SPIRV::BuiltinFormat::Function;
  }

  Module &module() const { return M; }
  LLVMContext &llvm() const { return Ctx; }
  const DataLayout &layout() const;
  /// The number that \p Space has while the module is built. retarget() may
  /// change it afterwards.
  unsigned addressSpace(AddressSpace Space) const;
  PointerType *pointerType(AddressSpace Space) const;
  /// An i32. Small ones, such as lanes, are remembered.
  ConstantInt *int32(Word Value) {
    return Value < SmallIntegers.size() && SmallIntegers[Value]
               ? SmallIntegers[Value]
               : makeInt32(Value);
  }
  /// An intrinsic with one overloaded type. Each is looked up by name once.
  Function *intrinsic(unsigned ID, Type *Overload);

  Diagnostics &diagnostics() { return Diags; }
  bool failed() const { return Diags.failed(); }
  /// Reports that the module is invalid. It returns null, so that a caller can
  /// write `return C.fail(...)`.
  LLVM_SPIRV_COLD std::nullptr_t fail(const Twine &Why,
                                      const Twine &WayOut = "");
  /// Fails unless \p Holds, and gives it back.
  bool check(bool Holds, const char *Why) {
    if (!Holds)
      fail(Why);
    return Holds;
  }
  /// Whether there is an error. If the error has no location yet, \p I becomes
  /// its location.
  bool failedAt(Inst I) {
    if (failed())
      input().locate(I, Diags);
    return failed();
  }

  /// Charges \p Steps to the budget for IR that is much larger than the SPIR-V
  /// it comes from, such as the members of a replicated constant. The budget is
  /// 2^20 steps, and 16 for each word of the module. Past that it fails, with
  /// an error that names \p On.
  bool spend(uint64_t Steps, const char *On = "vectors and aggregates");

  /// Has LLVM's verifier run on the finished module. It is slow, so this is
  /// only for input whose rules the reader does not check itself, such as a
  /// call to an imported intrinsic or to inline assembly.
  void requestVerifier() { NeedsVerifier = true; }
  bool needsVerifier() const { return NeedsVerifier; }

private:
  ConstantInt *makeInt32(Word Value);

  const ModuleIndex &Index;
  Module &M;
  LLVMContext &Ctx;
  const Options &Opts;
  const Target &For;
  Diagnostics Diags;
  std::array<ConstantInt *, 32> SmallIntegers{};
  SmallDenseMap<std::pair<unsigned, Type *>, Function *, 8> Intrinsics;
  uint64_t Spent = 0;
  bool NeedsVerifier = false;
};

} // namespace spirv

#endif
