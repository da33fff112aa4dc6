// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lowers the calls to the intrinsics and the libraries of CUDA, ROCm, C and
// clang's GPU headers. Each becomes plain IR, or SPIR-V's builtins.
//
//   %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
//     =>   %id = call i64 @__spirv_BuiltInLocalInvocationId(i32 0)
//          %x = trunc i64 %id to i32
//
//   %r = call float @__ocml_hypot_f32(float %a, float %b)
//     =>   %r = call float @__spirv_ocl_hypot(float %a, float %b)
//
// A kernel that reaches a call which counts on the width of a warp gets
// `!intel_reqd_sub_group_size`. The calls are found by their declarations.

#include "IR/CallGraph.h"
#include "Lowering/Sources/Source.h"
#include "Mapping/Metadata.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {

using namespace sources;

/// Those without a prefix come last.
constexpr const Source *Sources[] = {
    &NvvmIntrinsics, &AmdgcnIntrinsics, &SpvIntrinsics, &Libdevice, &Ocml,
    &Ockl,           &CudaRuntime,      &HipRuntime,    &CLibrary};

/// The functions that count on each width of a warp.
using WarpUsers = std::map<unsigned, SmallVector<Function *>>;

bool isFromOpenCL(const LoweringContext &C) {
  return !C.Gpu && sourceOf(C.M).isOpenCL();
}

bool mayBeOpenCLBuiltin(const Function &F) {
  // A compiler for C++ writes !llvm.ident, and mangles a `mix` or a `rotate` of
  // the user's in the same way. So there, only names like these are OpenCL's.
  constexpr StringLiteral OfWorkItems =
      "get_work_dim get_global_* get_local_* get_enqueued_* get_group_id "
      "get_num_groups get_sub_group_* get_max_sub_group_size "
      "get_num_sub_groups barrier mem_fence read_mem_fence write_mem_fence "
      "atomic_work_item_fence work_group_* sub_group_*";
  return F.isDeclaration() && F.getName().starts_with("_Z") &&
         (!F.getParent()->getNamedMetadata("llvm.ident") ||
          isAmong(baseName(F.getName()), OfWorkItems));
}

bool isForAmdRuntime(const LoweringContext &C) {
  return !C.Gpu && C.Opts.isUnknownIntrinsicAllowed(AmdgcnIntrinsics.Prefix);
}

/// Whether \p F, which belongs to \p From, stays an import for AMD's runtime.
static bool isKeptForAmd(const LoweringContext &C, const Function &F,
                         const Source &From) {
  if (&From == &AmdgcnIntrinsics)
    return !C.Gpu && C.Opts.isUnknownIntrinsicAllowed(F.getName());
  return is_contained({&Ocml, &Ockl, &HipRuntime}, &From) && isForAmdRuntime(C);
}

/// Also erases a string that only \p Call used, such as a rewritten format.
static void replaceCall(CallInst &Call, Value *Result) {
  auto *String =
      Call.arg_empty()
          ? nullptr
          : dyn_cast<GlobalVariable>(withoutCasts(Call.getArgOperand(0)));
  replaceInstruction(Call, Result);
  if (String && String->hasLocalLinkage())
    eraseIfUnused(*String);
}

/// Lowers or refuses the calls to \p F. False if \p From does not know it.
static bool lowerCallsTo(LoweringContext &C, Function &F, const Source &From,
                         WarpUsers &Warps) {
  StringRef Name = F.getName();
  if (!Name.consume_front(From.Prefix) || isKeptForAmd(C, F, From))
    return false;
  Expansion Expand = From.Find(Name, F.getFunctionType());
  const IntrinsicRefusal *Refusal =
      F.isIntrinsic() && C.Opts.isUnknownIntrinsicAllowed(F.getName())
          ? nullptr
          : findRefusal(Name, From.Refusals);
  if (!Expand && !Refusal)
    return false;
  for (CallInst *Call : callsTo(F)) {
    C.IR.SetInsertPoint(Call);
    SourceCall S(C, From, *Call, Name);
    Value *Result = Expand ? Expand(S) : nullptr;
    if (!Result && Refusal)
      S.refuse(Refusal->Why, Refusal->WayOut);
    if (C.Diags.failed()) {
      locateError(C.Diags, *Call);
      break;
    }
    if (S.WarpWidth)
      Warps[S.WarpWidth].push_back(Call->getFunction());
    if (Result)
      replaceCall(*Call, Result);
  }
  C.IR.ClearInsertionPoint();
  return true;
}

static void requireSubGroupSize(LoweringContext &C, Function &Kernel,
                                unsigned Width) {
  constexpr StringLiteral Requirement = "intel_reqd_sub_group_size";
  std::string Need = ("the kernel '" + Kernel.getName() +
                      "' counts on warps of " + Twine(Width) + " lanes")
                         .str();
  // A driver without the extension may ignore the size, and run the kernel.
  const SPIRV::DeviceProfile *Device = C.Features.device();
  if (Device && Device->ValidatorEnvironment.empty() &&
      !Device->hasExtension("cl_intel_required_subgroup_size"))
    C.Diags.error(ErrorKind::UnsupportedByDevice,
                  Need + ", and " + Device->Name +
                      " lacks cl_intel_required_subgroup_size",
                  "exchange the values through shared memory, or use "
                  "<gpuintrin.h> for spirv64, which works with any width");
  else if (integerAt(Kernel.getMetadata(Requirement), 0).value_or(Width) !=
           Width)
    C.Diags.error(ErrorKind::InvalidLlvmModule,
                  Need + ", and also requires sub-groups of another size",
                  "compile all of its functions for one GPU");
  Kernel.setMetadata(Requirement, integersMD(C.M.getContext(), {Width}));
}

/// A driver that takes inline assembly takes that of its own GPU.
static void refuseAssembly(LoweringContext &C) {
  for (Function &F : C.M)
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || !Call->isInlineAsm())
        continue;
      StringRef Text =
          cast<InlineAsm>(Call->getCalledOperand())->getAsmString();
      if (Text.trim().empty())
        continue;
      C.Diags.error(ErrorKind::InvalidInstruction,
                    "an OpenCL device cannot run inline " +
                        C.Gpu->AssemblyName + ": '" +
                        Text.trim().split('\n').first + "'",
                    "write it in C++, or with the compiler's builtins");
      return locateError(C.Diags, I);
    }
}

void lowerSourceCalls(LoweringContext &C) {
  if (C.Gpu)
    refuseAssembly(C);
  bool IsOpenCL = isFromOpenCL(C);
  WarpUsers Warps;
  SmallVector<Function *> Lowered;
  for (Function &F : C.M) {
    if (!F.isDeclaration() || F.getName().starts_with("_Z") ||
        (IsOpenCL && !F.isIntrinsic()) ||
        F.hasFnAttribute(Attribute::NoBuiltin) || C.Diags.failed())
      continue;
    if (any_of(Sources, [&](const Source *From) {
          return F.isIntrinsic() == From->Prefix.starts_with("llvm.") &&
                 lowerCallsTo(C, F, *From, Warps);
        }))
      Lowered.push_back(&F);
  }
  for (Function *F : Lowered)
    eraseIfUnused(*F);
  for (const auto &[Width, Users] : Warps)
    for (Function *F : findTransitiveCallers(Users))
      if (isKernel(*F))
        requireSubGroupSize(C, *F, Width);
}

} // namespace spirv
