// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_predicated_io. A workaround for the Khronos translator, which
// writes these instructions' memory operands as the ids of constants.

#include "Builtins/BuiltinBuilder.h"
#include "Reader/Family.h"
#include "Reader/Operations/Operations.h"

namespace spirv {
namespace {

class PredicatedIOReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodes({Op::PredicatedLoadINTEL, Op::PredicatedStoreINTEL});
  }

  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    constexpr size_t MaskAt = 3;
    constexpr Word KernelBits = MemoryAccess::Volatile | MemoryAccess::Aligned |
                                MemoryAccess::Nontemporal;
    if (!(S[MaskAt] & ~KernelBits))
      return std::nullopt;
    Operands Ops(S.Ops);
    for (Word &Operand : drop_begin(Ops, MaskAt)) {
      std::optional<uint64_t> Literal = ids().findInteger(Operand);
      if (!Literal)
        return std::nullopt;
      Operand = *Literal;
    }
    return callBuiltin(At, S, S.Code, Ops);
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createPredicatedIOReader(IdTable &Ids) {
  return std::make_unique<PredicatedIOReader>(Ids);
}

} // namespace spirv
