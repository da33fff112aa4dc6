// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Decorations and execution modes, as the attributes and metadata that their
// vendors' compilers know.

#include "Mapping/Instructions.h"
#include "Mapping/Metadata.h"
#include "Mapping/Vendors.h"
#include "Reader/Extensions/Extensions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Format.h"

#include <map>

namespace spirv {

using AttributeDecoration = StringAttribute<Decoration>;

bool hasVendorForm(Decoration D) {
  return isAnnotated(D) ||
         findRow(MetadataDecorations, &MetadataDecoration::Kind, D) ||
         (D != Decoration::Volatile &&
          findRow(AttributeDecorations, &AttributeDecoration::Kind, D)) ||
         findRow(FloatControls, &FloatControl::Kind, D) ||
         findRow(AliasingRows, &AliasingRow::Kind, D) ||
         D == Decoration::FPMaxErrorDecorationINTEL ||
         D == Decoration::ArgumentAttributeINTEL ||
         D == Decoration::SaturatedToLargestFloat8NormalConversionEXT;
}

static void setFloatControl(Function &F, const FloatControl &Row) {
  uint64_t Control = 0;
  F.getFnAttribute(FloatControlAttribute)
      .getValueAsString()
      .getAsInteger(10, Control);
  F.addFnAttr(FloatControlAttribute, utostr((Control & ~Row.Mask) | Row.Bits));
}

/// The attribute for \p D, if it has one.
static Attribute attributeFor(LLVMContext &Ctx, const Decorated &D) {
  const auto *Row =
      findRow(AttributeDecorations, &AttributeDecoration::Kind, D.Kind);
  if (!Row)
    return {};
  bool HasValue = !findEntry(D.Kind)->operands().empty();
  return Attribute::get(Ctx, Row->Name, HasValue ? utostr(D[0]) : "");
}

static void describeParameters(Reader &R, Function &F, Id Result) {
  SmallVector<Metadata *, 8> Locations, Aligned;
  bool AnyLocated = false, AnyAligned = false;
  for (auto [I, Param] :
       enumerate(R.In.parametersOf(R.In.definition(Result)))) {
    Word Location = UINT32_MAX;
    bool IsAligned = false;
    for (const Decorated &D : R.Notes.decorations(Param[1])) {
      if (Attribute A = attributeFor(R.Ctx, D);
          A.isValid() && D.Kind != Decoration::Volatile)
        F.addParamAttr(I, A);
      if (D.Kind == Decoration::BufferLocationINTEL)
        Location = D[0];
      IsAligned |= D.Kind == Decoration::RuntimeAlignedINTEL ||
                   (D.Kind == Decoration::FuncParamAttr &&
                    FunctionParameterAttribute(D[0]) ==
                        FunctionParameterAttribute::RuntimeAlignedINTEL);
    }
    AnyLocated |= Location != UINT32_MAX;
    AnyAligned |= IsAligned;
    Locations.push_back(integerMD(R.Ctx, Location));
    Aligned.push_back(ConstantAsMetadata::get(R.IR->getInt1(IsAligned)));
  }
  if (AnyLocated && F.getCallingConv() == CallingConv::SPIR_KERNEL)
    F.setMetadata(BufferLocationMD, MDNode::get(R.Ctx, Locations));
  if (AnyAligned)
    F.setMetadata(RuntimeAlignedMD, MDNode::get(R.Ctx, Aligned));
}

void describeForVendors(Reader &R, GlobalObject &G, Id Result) {
  auto *F = dyn_cast<Function>(&G);
  for (const MetadataDecoration &Row : MetadataDecorations) {
    std::optional<Decorated> D = R.Notes.find(Result, Row.Kind);
    if (!D)
      continue;
    ArrayRef<Word> Args = Row.Second.empty() ? D->Args : D->Args.take_front();
    G.setMetadata(Row.Name, Args.empty() ? integersMD(R.Ctx, {1})
                                         : integersMD(R.Ctx, Args));
    if (!Row.Second.empty() && (*D)[1])
      G.setMetadata(Row.Second, integersMD(R.Ctx, {(*D)[1]}));
  }
  bool IsVectorCompute =
      F || R.Notes.find(Result, Decoration::VectorComputeVariableINTEL);
  for (const Decorated &D : R.Notes.decorations(Result)) {
    Attribute A = IsVectorCompute ? attributeFor(R.Ctx, D) : Attribute();
    if (A.isValid() && !F)
      cast<GlobalVariable>(G).addAttribute(A.getKindAsString(),
                                           A.getValueAsString());
    else if (A.isValid() && D.Kind == Decoration::SingleElementVectorINTEL)
      F->addRetAttr(A);
    else if (A.isValid())
      F->addFnAttr(A);
    for (const FloatControl &Row : FloatControls)
      if (F && Row.Kind == D.Kind && Row.Operand == D[1] &&
          (!Row.Width || Row.Width == D[0]))
        setFloatControl(*F, Row);
  }
  if (F)
    describeParameters(R, *F, Result);
}

bool readVendorMode(Reader &R, Function &Kernel, Inst I) {
  auto Mode = ExecutionMode(I[1]);
  LLVMContext &Ctx = R.Ctx;
  if (const auto *Row = findRow(InterfaceModes, &InterfaceMode::Mode, Mode)) {
    Metadata *Words[] = {MDString::get(Ctx, Row->Kind),
                         MDString::get(Ctx, Row->Flag)};
    Kernel.setMetadata("ip_interface",
                       MDNode::get(Ctx, ArrayRef(Words, I[2] ? 2 : 1)));
    return true;
  }
  if (const auto *Row = findRow(AttributeModes,
                                &StringAttribute<ExecutionMode>::Kind, Mode)) {
    Kernel.addFnAttr(Row->Name, utostr(I[2]));
    return true;
  }
  if (Mode == ExecutionMode::NamedSubgroupSizeINTEL) {
    Kernel.setMetadata("intel_reqd_sub_group_size",
                       integersMD(Ctx, {PrimarySubgroupSize}));
    return true;
  }
  for (const FloatControl &Row : FloatControls)
    if (Row.Mode == Mode && (!Row.Width || Row.Width == I[2]) &&
        Kernel.hasFnAttribute("VCFunction"))
      setFloatControl(Kernel, Row);
  return false;
}

MDNode *aliasScopes(Reader &R, Id List) {
  // Makes the node of \p I, which \p Code must declare, if it is not there yet.
  auto Once = [&](Id I, Op Code,
                  function_ref<MDNode *(Inst)> Make) -> MDNode * {
    Inst Declaration = R.In.definition(I);
    if (!R.check(Declaration.op() == Code,
                 "an alias scope or domain is not declared"))
      return nullptr;
    if (MDNode *Known = R.MetadataNodes.lookup(I))
      return Known;
    MDNode *Made = Make(Declaration);
    return R.MetadataNodes[I] = Made;
  };
  MDBuilder Builder(R.Ctx);
  auto MakeScope = [&](Inst Scope) {
    MDNode *Domain = Once(Scope[1], Op::AliasDomainDeclINTEL, [&](Inst) {
      return Builder.createAnonymousAliasScopeDomain();
    });
    return Builder.createAnonymousAliasScope(Domain);
  };
  return Once(List, Op::AliasScopeListDeclINTEL, [&](Inst Declaration) {
    SmallVector<Metadata *, 4> Scopes;
    for (Id Scope : Declaration.from(1))
      Scopes.push_back(Once(Scope, Op::AliasScopeDeclINTEL, MakeScope));
    return MDNode::get(R.Ctx, Scopes);
  });
}

void decorateForVendors(Reader &R, Instruction &I, const Decorated &D) {
  if (const auto *Row = findRow(AliasingRows, &AliasingRow::Kind, D.Kind);
      Row && I.mayReadOrWriteMemory())
    I.setMetadata(Row->Metadata, aliasScopes(R, D[0]));
  if (D.Kind != Decoration::FPMaxErrorDecorationINTEL)
    return;
  std::string Ulps;
  raw_string_ostream(Ulps) << format("%f", bit_cast<float>(D[0]));
  if (auto *Call = dyn_cast<CallInst>(&I))
    Call->addFnAttr(Attribute::get(R.Ctx, MaxErrorAttribute, Ulps));
  else
    I.setMetadata(MaxErrorAttribute,
                  MDNode::get(R.Ctx, MDString::get(R.Ctx, Ulps)));
}

void markIndependentArrays(Reader &R, const Loop &L, ArrayRef<Word> Pairs,
                           SmallVectorImpl<Metadata *> &Properties) {
  unsigned Kind = R.Ctx.getMDKindID(IndexGroupMD);
  std::map<Word, SmallVector<Metadata *, 2>> ByLength;
  DenseMap<std::pair<Value *, uint64_t>, MDNode *> Groups;
  auto Spend = [&] { return R.spend(1, "loops' lists of arrays"); };
  for (size_t At = 0; At + 1 < Pairs.size(); At += 2) {
    Value *Array = R.pointer(Pairs[At]);
    if (isa<ConstantData>(Array))
      continue;
    // A closure's member is one array, however often its address is taken.
    const DataLayout &Layout = R.M.getDataLayout();
    APInt Offset(Layout.getIndexTypeSizeInBits(Array->getType()), 0);
    Value *Owner = withoutCasts(Array);
    for (GEPOperator *GEP;
         (GEP = dyn_cast<GEPOperator>(Owner)) && GEP->isInBounds() &&
         GEP->hasAllConstantIndices() && Spend();
         Owner = withoutCasts(GEP->getPointerOperand()))
      GEP->accumulateConstantOffset(Layout, Offset);
    MDNode *&Group = Groups[{Owner, Offset.getLimitedValue()}];
    if (!Group)
      ByLength[Pairs[At + 1]].push_back(Group = MDNode::getDistinct(R.Ctx, {}));
    auto Mark = [&](User *U, Value *Base) {
      auto *GEP = dyn_cast<GetElementPtrInst>(U);
      if (!GEP || GEP->getPointerOperand() != Base || !L.contains(GEP))
        return;
      // An access in nested loops is in a group for each.
      MDNode *Has = GEP->getMetadata(Kind);
      SmallVector<Metadata *, 4> All{Has};
      if (Has && Has->getNumOperands())
        All.assign(Has->op_begin(), Has->op_end());
      All.push_back(Group);
      GEP->setMetadata(Kind, Has ? MDNode::get(R.Ctx, All) : Group);
    };
    // The array may be behind one load, and casts.
    SmallVector<std::pair<Value *, bool>> Bases{{Array, false}};
    while (!Bases.empty()) {
      auto [Base, Loaded] = Bases.pop_back_val();
      for (User *U : Base->users()) {
        if (!Spend())
          return;
        Mark(U, Base);
        if (isa<BitCastInst>(U) || (isa<LoadInst>(U) && !Loaded))
          Bases.push_back({U, Loaded || isa<LoadInst>(U)});
      }
    }
  }
  for (auto &[Length, Nodes] : ByLength) {
    Nodes.insert(Nodes.begin(), MDString::get(R.Ctx, ParallelAccessIndices));
    if (Length)
      Nodes.push_back(integerMD(R.Ctx, Length));
    Properties.push_back(MDNode::get(R.Ctx, Nodes));
  }
}

} // namespace spirv
