// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls to OpenCL C's builtins, to and from the rows of the table.

#include "Builtins/Table.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

namespace {

/// By group operation.
constexpr StringLiteral ReductionNames[] = {
    "reduce_", "scan_inclusive_", "scan_exclusive_", "clustered_reduce_"};

/// A name, split into its row's name and what it says besides.
struct SplitName {
  std::string Key;
  Modifiers Mods;
  std::optional<Scope> GroupScope;
  std::optional<GroupOperation> Reduction;

  explicit SplitName(StringRef Name) : Key(Name) {
    if (Name.consume_front("convert_")) {
      Mods.consumeSuffixes(Name);
      Mods.UnsignedResult = Name.starts_with("u");
      if (is_contained(
              {"char", "short", "int", "long", "half", "float", "double"},
              Name.ltrim('u').rtrim("0123456789")))
        Key = "convert";
    } else if (Name.starts_with("vload") || Name.starts_with("vstore") ||
               Name == "dot_acc_sat") {
      Mods.consumeSuffixes(Name);
      Key = Name.rtrim("0123456789");
    } else if (Name.starts_with("read_image") ||
               Name.starts_with("write_image")) {
      Mods.UnsignedResult = Name.consume_back("ui");
      Key = Name.drop_back(!Mods.UnsignedResult);
    } else if (Name.consume_front("atom_") || Name.consume_front("atomic_")) {
      Name.consume_back("_explicit");
      Key = ("atomic_" + Name).str();
    } else if (Name.starts_with(AvcPrefix)) {
      Key = AvcPrefix;
    } else if (Name.starts_with("intel_convert_")) {
      Key = Name.take_until(isDigit);
    } else if (Name.contains("_block_")) {
      Name = Name.rtrim("0123456789");
      Key = Name.drop_back().ends_with("_u") ? Name.drop_back(3) : Name;
    } else if (!Name.contains("barrier")) {
      splitGroup(Name);
    }
  }

  void splitGroup(StringRef Name) {
    // Intel's extensions repeat these functions for narrower types.
    if (Name.contains("broadcast") || Name.contains("_reduce_") ||
        Name.contains("_scan_"))
      Name.consume_front("intel_");
    if (Name.consume_front("work_group_"))
      GroupScope = Scope::Workgroup;
    else if (Name.consume_front("sub_group_"))
      GroupScope = Scope::Subgroup;
    else
      return;
    bool NonUniform = Name.consume_front("non_uniform_");
    for (auto [How, Prefix] : enumerate(ReductionNames))
      if (Name.consume_front(Prefix))
        Reduction = GroupOperation(How);
    NonUniform |= Reduction == GroupOperation::ClusteredReduce;
    Key = ((NonUniform ? "group_non_uniform_" : "group_") + Name).str();
  }
};

} // namespace

StringRef reductionName(GroupOperation How) {
  return size_t(How) < std::size(ReductionNames)
             ? StringRef(ReductionNames[size_t(How)])
             : StringRef();
}

void BuiltinBuilder::lowerOpenCLCalls(Function &F) {
  StringRef Name = baseName(F.getName());
  bool Mangled = F.getName().starts_with("_Z");
  if (!F.isDeclaration() ||
      !(Mangled || Name.starts_with("__") || Name == "printf"))
    return;
  SplitName Split(Name);
  SmallVector<ParamType, 8> Params =
      demangleParams(M.getContext(), F.getName());
  std::optional<BuiltinRow> Row =
      findBuiltin(Split.Key, Params.empty() ? ParamType() : Params.front());
  if (!Row)
    return;
  if (F.hasStructRetAttr())
    Params.insert(Params.begin(), ParamType());

  for (CallInst *Call : callsTo(F)) {
    OpenCLCall C{
        *Row,           Name, Call->getType(), {}, Split.Mods, Split.GroupScope,
        Split.Reduction};
    for (auto [I, Arg] : enumerate(Call->args())) {
      ParamType P = I < Params.size() ? Params[I] : ParamType();
      Type *Ty = Arg->getType();
      C.Args.push_back(
          {Arg, {Ty->isPointerTy() && P.pointee() ? P.Ty : Ty, P.Flags}});
    }
    if (F.hasStructRetAttr())
      C.Result = F.getParamStructRetType(0);
    IR.SetInsertPoint(Call);
    Value *V = Row->Kin->FromOpenCL(*this, C);
    if (Diags.failed())
      return Diags.locate("in function '" + Call->getFunction()->getName() +
                          "'");
    if (!V)
      continue;
    if (auto *New = dyn_cast<CallInst>(V); New && New->use_empty()) {
      New->copyMetadata(*Call);
      if (isa<FPMathOperator>(New) && isa<FPMathOperator>(Call))
        New->copyFastMathFlags(Call);
    }
    replaceInstruction(*Call, V);
  }
  if (F.use_empty())
    F.eraseFromParent();
}

Value *BuiltinBuilder::spellOpenCL(const Operation &O) {
  auto [It, IsNew] = Rows.try_emplace(uint64_t(O.Code.Set) << 32 | O.Code.Code);
  if (IsNew)
    It->second = rowsFor(O.Code);
  ArrayRef<BuiltinRow> Listed = It->second;
  for (const BuiltinRow &Row : Listed)
    if (Value *V =
            Row.Code == O.Code ? Row.Kin->ToOpenCL(*this, Row, O) : nullptr)
      return V;
  if (O.Code.entry().name().starts_with("SubgroupAvc"))
    return MotionEstimation.ToOpenCL(*this, {AvcPrefix, O.Code, nullptr}, O);
  if (!Listed.empty() || O.Code.Set != Kind::OpenCLStd)
    return nullptr;
  return Direct.ToOpenCL(*this, extendedRow(O.Code.entry()), O);
}

} // namespace spirv
