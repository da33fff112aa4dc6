// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Propagates each kernel's floating-point modes down the call graph, with a
// worklist, and turns them into attributes and fast-math flags.

#include "Reader/FloatModes.h"
#include "IR/LLVMVersion.h"
#include "Mapping/Instructions.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Operator.h"

namespace spirv {

namespace {

enum Format { Half, Float, Double, BFloat };

} // namespace

/// Nothing unless \p Ty is a float, or a vector of them.
static std::optional<Format> formatOf(const Type *Ty) {
  Ty = Ty->getScalarType();
  if (!Ty->isFloatingPointTy())
    return std::nullopt;
  if (Ty->isBFloatTy())
    return BFloat;
  return Ty->isHalfTy() ? Half : Ty->isFloatTy() ? Float : Double;
}

static std::optional<Format> formatOfWidth(Word Width) {
  if (Width != 16 && Width != 32 && Width != 64)
    return std::nullopt;
  return Width == 16 ? Half : Width == 32 ? Float : Double;
}

void FunctionFloatModes::addMode(const IdTable &Ids, Inst I) {
  auto Mode = ExecutionMode(I[1]);
  if (Mode == ExecutionMode::FPFastMathDefault) {
    Type *Ty = Ids.findType(I[2]);
    if (std::optional<Format> Of = Ty ? formatOf(Ty) : std::nullopt)
      FastMath[*Of] = Ids.findInteger(I[3]).value_or(0);
  } else if (std::optional<Format> Of = formatOfWidth(I[2])) {
    if (Mode == ExecutionMode::DenormFlushToZero)
      Denormal[*Of] = Flushed;
    else if (Mode == ExecutionMode::DenormPreserve)
      Denormal[*Of] = Preserved;
  }
}

bool FunctionFloatModes::intersect(const FunctionFloatModes &Caller) {
  FunctionFloatModes Before = *this;
  for (size_t I = 0; I < NumFormats; ++I) {
    FastMath[I] &= Caller.FastMath[I];
    Denormals InCallee = Denormal[I], InCaller = Caller.Denormal[I];
    // LLVM preserves denormals unless it is told not to.
    if (InCallee <= Preserved && InCaller <= Preserved)
      Denormal[I] = std::max(InCallee, InCaller);
    else if (InCallee != InCaller)
      Denormal[I] = DependsOnCaller;
  }
  return FastMath != Before.FastMath || Denormal != Before.Denormal;
}

void FunctionFloatModes::describeFunction(Function &F) const {
  constexpr StringLiteral Values[] = {"ieee,ieee", "ieee,ieee",
                                      "preserve-sign,preserve-sign",
                                      "dynamic,dynamic"};
  // LLVM has one mode for `float`, and one for all the other types. If
  // `half` and `double` disagree, that one says "dynamic", and the driver must
  // go by `!spirv.ExecutionMode`.
  Denormals Others = std::max(Denormal[Half], Denormal[Double]);
  if (std::min(Denormal[Half], Denormal[Double]) == Preserved &&
      Others == Flushed)
    Others = DependsOnCaller;
  if (Others >= Flushed)
    addStringAttribute(F, DenormalAttribute, Values[Others]);
  if (Values[Denormal[Float]] != Values[Others])
    addStringAttribute(F, FloatDenormalAttribute, Values[Denormal[Float]]);
}

void FunctionFloatModes::addFastMathFlags(Instruction &I) const {
  // A phi or a select only moves a value.
  if (!isa<FPMathOperator>(I) || isa<PHINode, SelectInst>(I))
    return;
  // The flags of the result's type and of each operand's all apply.
  Word Mask = 0;
  auto AddFlagsOf = [&](const Value *V) {
    if (std::optional<Format> Of = formatOf(V->getType()))
      Mask |= FastMath[*Of];
  };
  AddFlagsOf(&I);
  for_each(I.operand_values(), AddFlagsOf);
  I.setFastMathFlags(fastMathFlags(Mask));
}

FloatModes::FloatModes(const IdTable &Ids, const Families &Extensions) {
  const ModuleIndex &Index = Ids.context().index();
  if (!Index.uses(ExecutionMode::FPFastMathDefault) &&
      !Index.uses(ExecutionMode::DenormFlushToZero))
    return;
  addRoots(Ids, Extensions);
  followCalls(Index);
}

/// The roots are the kernels, with their modes, and the functions that unknown
/// code may call, with none.
void FloatModes::addRoots(const IdTable &Ids, const Families &Extensions) {
  const ModuleIndex &Index = Ids.context().index();
  StringSet<> KernelNames;
  for (Inst EntryPoint : Index.entryPoints()) {
    ByFunction.try_emplace(EntryPoint[1]);
    KernelNames.insert(EntryPoint.string(2));
  }
  for (Inst Mode : Index.executionModes())
    if (Index.entryPointOf(Mode[0]))
      ByFunction[Mode[0]].addMode(Ids, Mode);

  for (const FunctionExtent &Extent : Index.functions()) {
    Id Function = Extent.Definition[1];
    // What is exported under a kernel's name is that kernel's body; see
    // mergeKernelWrapper().
    auto Linkage =
        Index.annotations().find(Function, Decoration::LinkageAttributes);
    if ((Linkage && !KernelNames.contains(decodeString(Linkage->Args))) ||
        Extensions.isAddressTaken(Function))
      ByFunction.try_emplace(Function);
  }
}

/// Intersecting only ever clears one of a few bits, so each function is visited
/// a bounded number of times.
void FloatModes::followCalls(const ModuleIndex &Index) {

  DenseMap<uint64_t, SmallVector<Id, 0>> Callees;
  SmallVector<Id> Work;
  for (const FunctionExtent &Extent : Index.functions()) {
    Id Caller = Extent.Definition[1];
    for (Inst I : Extent.body())
      if (I.op() == Op::FunctionCall)
        Callees[Caller].push_back(I[2]);
    if (ByFunction.contains(Caller))
      Work.push_back(Caller);
  }
  while (!Work.empty()) {
    Id Caller = Work.pop_back_val();
    assert(ByFunction.contains(Caller) &&
           "a function is queued only once it has modes");
    FunctionFloatModes Modes = modesOf(Caller);
    for (Id Callee : Callees[Caller]) {
      auto [It, IsNew] = ByFunction.try_emplace(Callee, Modes);
      if (IsNew || It->second.intersect(Modes))
        Work.push_back(Callee);
    }
  }
}

} // namespace spirv
