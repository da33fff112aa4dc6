// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Writer/Extensions/Extensions.h"

#include "IR/LLVMVersion.h"

namespace spirv {

static Typed gatherOrScatter(Writer &W, const CallInst &Call) {
  bool Gathers = Call.getIntrinsicID() == Intrinsic::masked_gather;
  MaskedAccess Access(Call);
  Type *Data = Access.Data->getType();
  const Value *Pointers = Access.Place;
  Id Pointer = W.typedPointerType(Pointers->getType()->getPointerAddressSpace(),
                                  W.type(Data->getScalarType()));
  Word Length = cast<FixedVectorType>(Data)->getNumElements();
  Operands Ops;
  if (!Gathers)
    Ops.push_back(W.id(Access.Data));
  Ops.append({W.idAs(Pointers, W.Out.type(Op::TypeVector, {Pointer, Length})),
              Word(Access.Alignment.valueOrOne().value()), W.id(Access.Mask)});
  if (!Gathers)
    return W.typed(Op::MaskedScatterINTEL, 0, Ops);
  Ops.push_back(W.id(Access.Data));
  return W.typed(Op::MaskedGatherINTEL, W.type(Data), Ops);
}

/// The extension adds no access chain on vectors, so each lane has its own.
Typed vectorOfAddresses(Writer &W, const User &U) {
  const auto &GEP = cast<GEPOperator>(U);
  auto *Ty = cast<FixedVectorType>(U.getType());
  unsigned Space = Ty->getPointerAddressSpace();
  Id Vector = W.type(Ty), Lane = W.type(Ty->getElementType());
  Operands Lanes;
  for (Word I = 0; I < Ty->getNumElements(); ++I) {
    Operands Ops;
    for (const Value *V : U.operand_values())
      Ops.push_back(V->getType()->isVectorTy()
                        ? W.emit(Op::CompositeExtract,
                                 W.type(V->getType()->getScalarType()),
                                 {W.id(V), I})
                        : W.id(V));
    Ops[0] =
        W.emit(Op::Bitcast,
               W.typedPointerType(Space, W.type(GEP.getSourceElementType())),
               {Ops[0]});
    Id Address = W.emit(
        GEP.isInBounds() ? Op::InBoundsPtrAccessChain : Op::PtrAccessChain,
        W.typedPointerType(Space, W.type(GEP.getResultElementType())), Ops);
    Lanes.push_back(W.emit(Op::Bitcast, Lane, {Address}));
  }
  return W.typed(Op::CompositeConstruct, Vector, Lanes);
}

std::optional<Typed> extensionIntrinsic(Writer &W, const CallInst &Call) {
  StringRef Name = Call.getCalledFunction()->getName();
  switch (Call.getIntrinsicID()) {
  case Intrinsic::annotation:
  case Intrinsic::ptr_annotation:
  case Intrinsic::var_annotation:
    return annotation(W, Call);
  case Intrinsic::experimental_noalias_scope_decl:
    return Typed();
  case Intrinsic::masked_gather:
  case Intrinsic::masked_scatter:
    return gatherOrScatter(W, Call);
  case Intrinsic::stacksave:
  case Intrinsic::stackrestore:
    if (!W.Features.allows(Op::SaveMemoryINTEL) &&
        W.Opts.isUnknownIntrinsicAllowed(Name))
      return std::nullopt;
    if (!W.Features.allows(Op::SaveMemoryINTEL))
      W.Diags.error(ErrorKind::InvalidFunctionCall,
                    "Translation of " +
                        Intrinsic::getBaseName(Call.getIntrinsicID()) +
                        " intrinsic requires SPV_INTEL_variable_length_array "
                        "extension or -spirv-allow-unknown-intrinsics option.");
    if (Call.arg_empty())
      return W.typed(Op::SaveMemoryINTEL, W.type(Call.getType()), {});
    return W.typed(Op::RestoreMemoryINTEL, 0, {W.id(Call.getArgOperand(0))});
  default:
    if (Name.starts_with("llvm.fpbuiltin."))
      return floatBuiltin(W, Call);
    return std::nullopt;
  }
}

void decorateForExtensions(Writer &W, const GlobalObject &G, Id Result) {
  if (G.hasMetadata())
    decorateForFpga(W, G, Result);
  if (W.Features.allows(Capability::VectorComputeINTEL) ||
      W.Features.allows(Capability::IndirectReferencesINTEL))
    decorateForVectorCompute(W, G, Result);
}

/// What needs an extension, where its name does not tell. Scripts match these
/// words.
constexpr std::pair<Extension, StringLiteral> Reasons[] = {
    {Extension::SPV_EXT_long_vector, " or SPV_INTEL_vector_compute"},
    {Extension::SPV_EXT_relaxed_printf_string_address_space,
     " extension should be allowed to translate this module, because this LLVM "
     "module contains the printf "
     "function with format string, whose address space is not equal to 2 "
     "(constant)."},
    {Extension::SPV_INTEL_masked_gather_scatter,
     "\nNOTE: LLVM module contains vector of pointers, translation of which "
     "requires this extension"},
    {Extension::SPV_INTEL_subgroup_matrix_multiply_accumulate_float4,
     "\nNOTE: for OpSubgroupMatrixMultiplyAccumulateINTEL or "
     "OpSubgroupScaledMatrixMultiplyAccumulateINTEL with FP4 operand flags"},
    {Extension::SPV_INTEL_subgroup_matrix_multiply_accumulate_float8,
     "\nNOTE: for OpSubgroupMatrixMultiplyAccumulateINTEL or "
     "OpSubgroupScaledMatrixMultiplyAccumulateINTEL with FP8 operand flags"},
    {Extension::SPV_KHR_bfloat16,
     "\nNOTE: LLVM module contains bfloat type, translation of which requires "
     "this extension"},
};

void finishExtensions(Writer &W) {
  for (auto [Ext, Why] : Reasons)
    W.Features.explain(Ext, nameOf(Ext) + Why);
  for (auto [Ext, Point] :
       {std::pair(Extension::SPV_INTEL_arbitrary_precision_fixed_point,
                  "Fixed"),
        std::pair(Extension::SPV_INTEL_arbitrary_precision_floating_point,
                  "Floating")})
    W.Features.explain(Ext,
                       Twine(Point) +
                           " point instructions can't be translated correctly "
                           "without enabled " +
                           nameOf(Ext) + " extension!",
                       ErrorKind::InvalidInstruction);
  for (const GlobalValue &G : W.M.global_values())
    if (W.Features.numRefused() &&
        (G.getName().contains("SubDeviceIDINTEL") ||
         G.getName().contains("GlobalHWThreadIDINTEL")))
      W.Features.explain(Extension::SPV_INTEL_hw_thread_queries,
                         "SPV_INTEL_hw_thread_queries\nPlease report to "
                         "https://github.com/intel/llvm in case if you see "
                         "this error.\nRef LLVM Value:\n" +
                             printed(G),
                         ErrorKind::DeprecatedExtension);
  if (is_contained(W.Features.capabilities(),
                   Capability::SubgroupAvcMotionEstimationINTEL))
    W.Features.require(Capability::Groups);
  writeGlobalAnnotations(W);
  if (W.Opts.preserveAuxData())
    writeAuxData(W);
}

} // namespace spirv
