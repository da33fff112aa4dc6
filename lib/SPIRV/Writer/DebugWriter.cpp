// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finds the ids that debug records name, and writes the module's debug
// information.

#include "Writer/DebugWriter.h"
#include "DebugInfo/Encoder.h"
#include "Writer/FunctionValues.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv::writer {

static bool hasDebugInfo(const Module &M) {
  const NamedMDNode *Units = M.getNamedMetadata(debug::UnitList);
  return Units && Units->getNumOperands() &&
         all_of(Units->operands(), [](const MDNode *Unit) {
           return isa<DICompileUnit>(Unit) && hasValidStrings(*Unit);
         });
}

DebugWriter::DebugWriter(const Context &C, Declarations &Decls)
    : Context(C), Decls(Decls), IsEnabled(hasDebugInfo(M)) {
  // An alloca has two starts.
  if (size_t Size = Decls.pointers().numInstructions(); IsEnabled)
    Starts.reserve(Size + Size / 4);
}

void DebugWriter::addFunction(const Function &F,
                              ArrayRef<InstructionStart> Marked,
                              const FunctionValues &Values) {
  // LLVM lets a record name a value that does not dominate it.
  std::optional<DominatorTree> Dominators;
  auto IsAvailable = [&](const Value *V, const Instruction &At) {
    const auto *I = dyn_cast<Instruction>(V);
    if (!I)
      return true;
    if (I->getParent() == At.getParent())
      return I->comesBefore(&At);
    if (!I->getParent()->isEntryBlock() && !Dominators)
      Dominators.emplace(const_cast<Function &>(F));
    return !Dominators || Dominators->dominates(I->getParent(), At.getParent());
  };
  auto Describe = [&](const DbgVariableRecord &R, size_t Index) {
    const Instruction &At = *Starts[Index].Of;
    DebugValue Found{&R, Index};
    const Value *V =
        R.getNumVariableLocationOps() ? R.getVariableLocationOp(0) : nullptr;
    if (!V)
      return Found;
    if (R.getType() == DbgVariableRecord::LocationType::Declare) {
      const Value *Object = V->stripPointerCasts();
      const auto *Alloca = dyn_cast<AllocaInst>(Object);
      if (Alloca ? !Alloca->isArrayAllocation() : !isa<Instruction>(Object))
        V = Object;
      else
        Found.IsComputedAddress = true;
    }
    Typed Known = Values.lookup(V);
    Found.Type = Known.Type;
    // A debug instruction can name only one value, however often.
    if (R.hasArgList() && !all_equal(SmallVector<Value *, 2>(R.location_ops())))
      return Found;
    if (!Known.Value)
      Found.Pending = dyn_cast<Constant>(V);
    else if (IsAvailable(V, At))
      Found.Value = Known.Value;
    return Found;
  };

  append_range(Starts, Marked);
  for (size_t Index : seq(Starts.size() - Marked.size(), Starts.size()))
    if (const InstructionStart &Start = Starts[Index];
        Start.Of->DebugMarker && !Start.IsVariable)
      for (const DbgRecord &Any : Start.Of->getDbgRecordRange())
        if (const auto *R = dyn_cast<DbgVariableRecord>(&Any))
          Named.push_back(Describe(*R, Index));
}

/// Whether \p Ty asks nothing more of a device than the code does, except for
/// the usual widths of integer.
bool DebugWriter::isHarmless(Type *Ty) const {
  const TypeTable &Types = Decls.types();
  // A module may have pointers to halves, and no value that is one.
  if (Ty->getScalarType()->isHalfTy() && !Features.uses(Capability::Float16))
    return false;
  if (Types.isDeclared(Ty))
    return true;
  if (unsigned Lanes = vectorLength(Ty)) {
    Ty = Ty->getScalarType();
    if (Lanes < 2 || Lanes > 4 || Ty->isPointerTy())
      return false;
  }
  if (Ty->isPointerTy())
    return Ty->getPointerAddressSpace() <= LocalSpace;
  return Ty->isFloatTy() || Types.isDeclared(Ty) || Ty->isIntegerTy(1) ||
         (Ty->isIntegerTy() && isStandardWidth(Ty->getIntegerBitWidth()));
}

/// Zero if the module does not have \p C, and adding it could change what the
/// module needs.
Id DebugWriter::constantId(const Constant *C) {
  if (const auto *G = dyn_cast<GlobalValue>(C))
    return Decls.idIfWritten(*G);
  if (const Typed *Known = Decls.findConstant(C))
    return Known->Value;
  bool IsPlain =
      isa<ConstantData>(C) ||
      (isa<ConstantVector>(C) && all_of(C->operands(), IsaPred<ConstantData>));
  return IsPlain && isHarmless(C->getType()) ? Decls.constantId(C) : 0;
}

void DebugWriter::finishModule() {
  if (!IsEnabled)
    return;
  // The OpenCL set is the one that needs neither a version nor an extension.
  Options Chosen = Opts;
  if (debug::isNonSemantic(Opts.getDebugInfoEIS()) &&
      !Features.prefer(Extension::SPV_KHR_non_semantic_info) &&
      !Features.prefer(Version::SPIRV_1_6))
    Chosen.setDebugInfoEIS(debug::Set::OpenCL_DebugInfo_100);

  if (Features.device() && !Features.device()->TakesDebugSet &&
      !debug::isNonSemantic(Chosen.getDebugInfoEIS())) {
    warn(Opts, "only lines are kept of the debug information: " +
                   Features.device()->Name +
                   " lacks cl_khr_spirv_extended_debug_info");
    return spliceLines(Out, Starts);
  }
  auto IdOf = [&](const Constant *C) { return constantId(C); };
  debug::Encoder Nodes(M, Out, Chosen, IdOf);
  Nodes.writeUnits();
  for (const DebugValue &Next : Named)
    Nodes.writeNode(Next.Record->getVariable());
  spliceDebugInstructions(*this, Nodes, IdOf, Starts, Named);
  if (debug::isNonSemantic(Nodes.set()))
    Nodes.writeEntryPoints();
}

} // namespace spirv::writer
