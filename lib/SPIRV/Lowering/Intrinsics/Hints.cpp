// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Expands the intrinsics that only tell an optimiser, a profiler or a debugger
// something, and those whose answer is fixed on a device.
//
//   call void @llvm.prefetch(ptr %p, ...)             =>   nothing
//   %r = call i1 @llvm.expect(i1 %c, i1 true)         =>   %c
//   %r = call i32 @llvm.get.rounding()                =>   1, to nearest

#include "Lowering/Instructions/Passes.h"
#include "Lowering/Intrinsics/Expander.h"

namespace spirv {

/// OpenCL rounds to nearest.
constexpr unsigned DeviceRounding = unsigned(RoundingMode::NearestTiesToEven);

/// Whether \p Mode, the operand of llvm.set.rounding, changes nothing.
static bool isDeviceRounding(const Value *Mode) {
  const auto *Saved = dyn_cast<IntrinsicInst>(Mode);
  return Saved ? Saved->getIntrinsicID() == Intrinsic::get_rounding
               : constantOf(Mode) == DeviceRounding;
}

/// llvm.vscale. Scalable vectors are refused, so the least value that the
/// function's `vscale_range` allows will do.
static Value *getScale(const Expander &E) {
  Attribute Range =
      E.Call.getFunction()->getFnAttribute(Attribute::VScaleRange);
  APInt Scale(32, Range.isValid() ? Range.getVScaleRangeMin() : 1);
  return E.IR.getInt(Scale.zextOrTrunc(E.Ty->getIntegerBitWidth()));
}

Value *expandHint(const Expander &E) {
  const Gate &Features = E.C.Features;
  auto Nothing = [&] { return E.Ty->isVoidTy() ? E.done() : getZero(E.Ty); };
  switch (E.ID) {
  case Intrinsic::addressofreturnaddress:
  case Intrinsic::alloc_token_id:
  case Intrinsic::allow_sanitize_address:
  case Intrinsic::allow_sanitize_hwaddress:
  case Intrinsic::allow_sanitize_memory:
  case Intrinsic::allow_sanitize_thread:
  case Intrinsic::clear_cache:
  case Intrinsic::codeview_annotation:
  case Intrinsic::debugtrap:
  case Intrinsic::donothing:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::fake_use:
  case Intrinsic::frameaddress:
  case Intrinsic::get_dynamic_area_offset:
  case Intrinsic::instrprof_callsite:
  case Intrinsic::instrprof_cover:
  case Intrinsic::instrprof_increment:
  case Intrinsic::instrprof_increment_step:
  case Intrinsic::instrprof_mcdc_parameters:
  case Intrinsic::instrprof_mcdc_tvbitmap_update:
  case Intrinsic::instrprof_timestamp:
  case Intrinsic::instrprof_value_profile:
  case Intrinsic::invariant_end:
  case Intrinsic::invariant_start:
  case Intrinsic::pcmarker:
  case Intrinsic::prefetch:
  case Intrinsic::pseudoprobe:
  case Intrinsic::reloc_none:
  case Intrinsic::returnaddress:
  case Intrinsic::sideeffect:
  case Intrinsic::sponentry:
  case Intrinsic::stackaddress:
  case Intrinsic::stackguard:
  case Intrinsic::stackprotector:
  case Intrinsic::xray_customevent:
  case Intrinsic::xray_typedevent:
    return Nothing();
  case Intrinsic::get_fpenv:
  case Intrinsic::get_fpmode:
  case Intrinsic::reset_fpenv:
  case Intrinsic::reset_fpmode:
  case Intrinsic::set_fpenv:
  case Intrinsic::set_fpmode:
    // A device has one floating-point environment, which these call 0.
    return Nothing();
  case Intrinsic::readcyclecounter:
  case Intrinsic::readsteadycounter:
    // The user may know that the driver has such a counter.
    return E.C.Opts.isUnknownIntrinsicAllowed(Intrinsic::getBaseName(E.ID))
               ? nullptr
               : Nothing();
  case Intrinsic::get_rounding:
    return ConstantInt::get(E.Ty, DeviceRounding);
  case Intrinsic::set_rounding:
    return isDeviceRounding(E.arg(0)) ? E.done() : nullptr;
  case Intrinsic::vscale:
    return getScale(E);
  case Intrinsic::public_type_test:
  case Intrinsic::type_test:
    // A test whose result is only assumed is a hint. Any other guards a call,
    // as for CFI, and is refused.
    return E.ID == Intrinsic::public_type_test ||
                   all_of(E.Call.users(), IsaPred<AssumeInst>)
               ? E.IR.getTrue()
               : nullptr;
  case Intrinsic::assume:
    return Features.allows(Op::AssumeTrueKHR) &&
                   !hasIllegalType(E.C.Types, E.Call)
               ? nullptr
               : E.done();
  case Intrinsic::expect:
    return Features.allows(Op::ExpectKHR) && E.C.Types.isLegal(E.Ty) ? nullptr
                                                                     : E.arg(0);
  case Intrinsic::arithmetic_fence:
    // Taking the fast-math flags from both sides would not do, since inlining
    // brings in other operations.
    return Features.allows(Op::ArithmeticFenceEXT)
               ? nullptr
               : hideFromOptimiser(E.C, E.arg(0));
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::preserve_static_offset:
  case Intrinsic::ssa_copy:
  case Intrinsic::strip_invariant_group:
    return E.arg(0);
  case Intrinsic::allow_runtime_check:
  case Intrinsic::allow_ubsan_check:
  case Intrinsic::experimental_widenable_condition:
    return E.IR.getTrue();
  case Intrinsic::is_constant:
    return E.IR.getInt1(isa<Constant>(E.arg(0)) &&
                        cast<Constant>(E.arg(0))->isManifestConstant());
  case Intrinsic::objectsize:
    // The answer for an object of unknown size.
    return constantOf(E.arg(1)) == 0 ? Constant::getAllOnesValue(E.Ty)
                                     : Nothing();
  default:
    return nullptr;
  }
}

} // namespace spirv
