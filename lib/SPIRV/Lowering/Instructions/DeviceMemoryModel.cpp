// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A device may lack some orders and scopes. A stronger order or a wider scope
// does the same work, so each atomic and each barrier gets the least that the
// device has and that is enough.

#include "Builtins/MemoryModel.h"
#include "IR/Functions.h"
#include "IR/Values.h"
#include "Lowering/Instructions/Passes.h"
#include "Lowering/Lowering.h"

namespace spirv {
namespace {

namespace Has = atomic_capability;

/// A value of an operand, and the bit that a device needs for it.
struct Level {
  Word Value, Needs;
};

/// Both go from the weakest to the strongest. Whether there are sub-groups is a
/// matter of capabilities.
constexpr Level Scopes[] = {{Word(Scope::Invocation), Has::WorkItemScope},
                            {Word(Scope::Workgroup), Has::WorkGroupScope},
                            {Word(Scope::Device), Has::DeviceScope},
                            {Word(Scope::CrossDevice), Has::AllDevicesScope}};
constexpr Level Orders[] = {
    {MemorySemantics::Relaxed, Has::Relaxed},
    {MemorySemantics::AcquireRelease, Has::AcquireRelease},
    {MemorySemantics::SequentiallyConsistent, Has::SequentiallyConsistent}};

/// \p Asked, or the first level after it that \p Capabilities have.
std::optional<Word> findLevel(ArrayRef<Level> Levels, Word Asked,
                              Word Capabilities) {
  Levels = Levels.drop_until([&](Level L) { return L.Value == Asked; });
  if (Levels.empty())
    return Asked;
  Levels = Levels.drop_until([&](Level L) { return L.Needs & Capabilities; });
  return Levels.empty() ? std::nullopt : std::optional(Levels.front().Value);
}

std::optional<Word> fitScope(Word Asked, Word Capabilities) {
  std::optional<Word> Found = findLevel(Scopes, Asked, Capabilities);
  // A device with no wider scope shares no atomic memory with anything else.
  if (!Found && Scope(Asked) == Scope::CrossDevice)
    return findLevel(Scopes, Word(Scope::Device), Capabilities);
  return Found;
}

std::optional<Word> fitSemantics(Word Asked, Word Capabilities, Opcode Code) {
  Word Order = Asked & MemoryOrders;
  // One bit stands for acquiring, for releasing and for both.
  if (Order == MemorySemantics::Acquire || Order == MemorySemantics::Release) {
    if (Capabilities & Has::AcquireRelease)
      return Asked;
    Order = MemorySemantics::AcquireRelease;
  }
  std::optional<Word> Found = findLevel(Orders, Order, Capabilities);
  // OpenCL C's barriers are written as stronger than they are.
  if (!Found && Code == Op::ControlBarrier)
    Found = findLevel(Orders, MemorySemantics::AcquireRelease, Capabilities);
  return Found ? std::optional((Asked & ~MemoryOrders) | *Found) : std::nullopt;
}

void fitCall(LoweringContext &C, CallInst &Call, Opcode Code,
             Word Capabilities) {
  for (auto [Spec, Arg] : zip(Code.entry().operands(), Call.args())) {
    bool IsScope = Spec.K == Kind::IdScope;
    // A control barrier's first scope says who waits.
    bool IsExecution = Code == Op::ControlBarrier && !Arg.getOperandNo();
    std::optional<uint64_t> Asked = constantOf(Arg);
    if (!Asked || IsExecution || !Arg->getType()->isIntegerTy(32) ||
        (!IsScope && Spec.K != Kind::IdMemorySemantics))
      continue;
    if (std::optional<Word> Fitted =
            IsScope ? fitScope(*Asked, Capabilities)
                    : fitSemantics(*Asked, Capabilities, Code)) {
      Arg.set(C.IR.getInt32(*Fitted));
      continue;
    }
    C.Diags.error(ErrorKind::UnsupportedByDevice,
                  C.Features.device()->Name + " has no Op" +
                      Code.entry().name() + " with the " +
                      (IsScope ? "scope " + spell(Scope(*Asked))
                               : "order " + spell(Kind::MemorySemantics,
                                                  *Asked & MemoryOrders)),
                  "ask for less, or name another device with --spirv-device");
    return locateError(C.Diags, Call);
  }
}

} // namespace

void fitMemoryModelToDevice(LoweringContext &C) {
  const SPIRV::DeviceProfile *Device = C.Features.device();
  if (!Device)
    return;
  for (Function &F : C.M) {
    std::optional<FriendlyName> Name =
        F.isDeclaration() ? decodeFriendlyName(F.getName()) : std::nullopt;
    if (!Name)
      continue;
    bool IsBarrier =
        Name->Code == Op::ControlBarrier || Name->Code == Op::MemoryBarrier;
    if (IsBarrier || Name->Code.has(Trait::Atomic))
      for (CallInst *Call : callsTo(F))
        fitCall(C, *Call, Name->Code,
                IsBarrier ? Device->FenceCapabilities
                          : Device->AtomicCapabilities);
  }
}

} // namespace spirv
