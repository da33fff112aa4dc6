// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Fits the memory orders and scopes of atomics and barriers to the device that
// --spirv-device describes. A stronger order or a wider scope is always
// correct, so each gets the weakest that the device has and that is at least
// what it asks for. If there is none, that is an error. On a device with no
// acquire order:
//
//   __spirv_MemoryBarrier(Workgroup, Acquire)
//     =>   __spirv_MemoryBarrier(Workgroup, SequentiallyConsistent)

#include "Builtins/MemoryModel.h"
#include "IR/Functions.h"
#include "IR/Values.h"
#include "Lowering/Device/Passes.h"
#include "Lowering/Instructions/Passes.h"
#include "Lowering/Lowering.h"
#include "Lowering/Rewriting.h"

namespace spirv {
namespace {

namespace Has = atomic_capability;

/// A scope or an order, and the bit of CL_DEVICE_ATOMIC_*_CAPABILITIES that a
/// device sets if it has that.
struct Level {
  Word Value, Needs;
};

/// Both tables go from the weakest to the strongest. Subgroup scope is in
/// neither, because no bit says whether a device has it.
constexpr Level Scopes[] = {{Word(Scope::Invocation), Has::WorkItemScope},
                            {Word(Scope::Workgroup), Has::WorkGroupScope},
                            {Word(Scope::Device), Has::DeviceScope},
                            {Word(Scope::CrossDevice), Has::AllDevicesScope}};
constexpr Level Orders[] = {
    {MemorySemantics::Relaxed, Has::Relaxed},
    {MemorySemantics::AcquireRelease, Has::AcquireRelease},
    {MemorySemantics::SequentiallyConsistent, Has::SequentiallyConsistent}};

/// The first of \p Levels, from \p Asked on, that a device with \p Capabilities
/// has. A value that is not in \p Levels is kept.
std::optional<Word> findLevel(ArrayRef<Level> Levels, Word Asked,
                              Word Capabilities) {
  Levels = Levels.drop_until([&](Level L) { return L.Value == Asked; });
  if (Levels.empty())
    return Asked;
  Levels = Levels.drop_until([&](Level L) { return L.Needs & Capabilities; });
  return Levels.empty() ? std::nullopt : std::optional(Levels.front().Value);
}

std::optional<Word> fitScope(Word Asked, Word Capabilities, bool HasSubGroups) {
  // The atomics of OpenCL 1.2 have only the device's scope, even with
  // sub-groups.
  if (Scope(Asked) == Scope::Subgroup &&
      !(HasSubGroups && Capabilities & Has::WorkGroupScope))
    Asked = Word(Scope::Workgroup);
  std::optional<Word> Found = findLevel(Scopes, Asked, Capabilities);
  // A device that lacks the all-devices scope shares no atomic memory with any
  // other, so its own scope is as good.
  if (!Found && Scope(Asked) == Scope::CrossDevice)
    return findLevel(Scopes, Word(Scope::Device), Capabilities);
  return Found;
}

std::optional<Word> fitSemantics(Word Asked, Word Capabilities, Opcode Code) {
  Word Order = Asked & MemoryOrders;
  // A device has acquire, release and acq_rel together, or none of them.
  if (Order == MemorySemantics::Acquire || Order == MemorySemantics::Release) {
    if (Capabilities & Has::AcquireRelease)
      return Asked;
    Order = MemorySemantics::AcquireRelease;
  }
  std::optional<Word> Found = findLevel(Orders, Order, Capabilities);
  // barrier() is written as sequentially consistent, but promises only acq_rel.
  if (!Found && Code == Op::ControlBarrier)
    Found = findLevel(Orders, MemorySemantics::AcquireRelease, Capabilities);
  return Found ? std::optional((Asked & ~MemoryOrders) | *Found) : std::nullopt;
}

void fitCall(LoweringContext &C, CallInst &Call, Opcode Code,
             Word Capabilities) {
  assert(C.Features.device() && "there is no device to fit the call to");
  for (auto [Spec, Arg] : zip(Code.entry().operands(), Call.args())) {
    bool IsScope = Spec.K == Kind::IdScope;
    // A control barrier's first scope says which work-items wait, and is not
    // about memory.
    bool IsExecution = Code == Op::ControlBarrier && !Arg.getOperandNo();
    std::optional<uint64_t> Asked = constantOf(Arg);
    if (!Asked || IsExecution || !Arg->getType()->isIntegerTy(32) ||
        (!IsScope && Spec.K != Kind::IdMemorySemantics))
      continue;
    if (std::optional<Word> Fitted =
            IsScope ? fitScope(*Asked, Capabilities,
                               C.Features.device()->HasSubGroups)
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
  forEachBuiltinCall(
      C,
      [](Opcode Code, const Function &) {
        return Code == Op::ControlBarrier || Code == Op::MemoryBarrier ||
               Code.has(Trait::Atomic);
      },
      [&](CallInst &Call, const FriendlyName &Name) {
        fitCall(C, Call, Name.Code,
                Name.Code.has(Trait::Atomic) ? Device->AtomicCapabilities
                                             : Device->FenceCapabilities);
      });
}

} // namespace spirv
