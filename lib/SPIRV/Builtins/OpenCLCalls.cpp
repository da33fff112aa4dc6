// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls to OpenCL C's builtins, to and from the rows of the table.

#include "Builtins/Family.h"
#include "Builtins/Table.h"
#include "Mapping/Types.h"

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

  /// Each branch knows one kind of name. Any other name is its row's.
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
    } else if (!mentions(Name, "barrier")) {
      splitGroup(Name);
    }
  }

  void splitGroup(StringRef Name) {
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

StringRef shortenFamilyName(StringRef Name) {
  for (const BuiltinFamily *Family : builtinFamilies())
    if (Family->ShortenName)
      Name = Family->ShortenName(Name);
  return Name;
}

bool haveSameArguments(const CallInst &A, const CallInst &B) {
  return std::equal(A.arg_begin(), A.arg_end(), B.arg_begin(), B.arg_end());
}

/// Makes \p Call a call like \p Model, which is cheaper than making a new one.
void redirectCall(CallInst &Call, const CallInst &Model) {
  Call.setCalledOperand(Model.getCalledOperand());
  Call.setCallingConv(Model.getCallingConv());
  Call.setAttributes(Model.getAttributes());
  Call.setTailCallKind(Model.getTailCallKind());
}

} // namespace

bool isBuiltin(const Function &F) {
  if (F.hasFnAttribute(Attribute::NoBuiltin))
    return false;
  StringRef Name = baseName(F.getName());
  if (F.isIntrinsic() || Name.starts_with("__spirv_") ||
      Name.starts_with("__builtin_spirv_") || Name == SamplerInitializer)
    return true;
  if (!F.getName().starts_with("_Z") && !Name.starts_with("__") &&
      Name != "printf")
    return false;
  SmallVector<ParamType, 8> Params =
      demangleParams(F.getContext(), F.getName());
  return findRowNamed(SplitName(shortenFamilyName(Name)).Key,
                      Params.empty() ? ParamType() : Params.front())
      .has_value();
}

StringRef reductionName(GroupOperation How) {
  return size_t(How) < std::size(ReductionNames)
             ? StringRef(ReductionNames[size_t(How)])
             : StringRef();
}

void BuiltinBuilder::lowerOpenCLCalls(Function &F) {
  if (!F.isDeclaration())
    return;
  StringRef Symbol = F.getName(), Name = baseName(Symbol);
  bool Mangled = Symbol.starts_with("_Z");
  if (F.hasFnAttribute(Attribute::NoBuiltin) || Name.starts_with("__spirv_") ||
      !(Mangled || Name.starts_with("__") || Name == "printf"))
    return;
  SplitName Split(shortenFamilyName(Name));
  SmallVector<ParamType, 8> Params = demangleParams(M.getContext(), Symbol);
  std::optional<BuiltinRow> Row =
      findRowNamed(Split.Key, Params.empty() ? ParamType() : Params.front());
  if (!Row || !isBuiltinOverload(F, *Row, Params))
    return;
  if (F.hasStructRetAttr())
    Params.insert(Params.begin(), ParamType());

  // New calls that differ from the ones that they replaced only in the callee.
  // One serves as the model for all, or for those with the same arguments, as
  // each get_global_id(0) has.
  SmallVector<const CallInst *, 4> Models;
  for (CallInst *Call : callsTo(F)) {
    const auto *Model = find_if(Models, [&](const CallInst *Earlier) {
      return Row->Arguments->GoesByTypes || haveSameArguments(*Earlier, *Call);
    });
    if (Model != Models.end() && !Call->hasOperandBundles()) {
      redirectCall(*Call, **Model);
      continue;
    }
    const Instruction *Previous = Call->getPrevNode();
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
    // An overload that the instruction does not take is the user's own.
    Value *V = emitUnless(Mangled ? WrongTypes : 0,
                          [&] { return Row->Arguments->FromOpenCL(*this, C); });
    if (Diags.failed())
      return Diags.locate("in function '" + Call->getFunction()->getName() +
                          "'");
    if (!V)
      continue;
    // Where one call stands for the other, it keeps its metadata and flags.
    if (auto *New = dyn_cast<CallInst>(V); New && New->use_empty()) {
      New->copyMetadata(*Call);
      if (isa<FPMathOperator>(New) && isa<FPMathOperator>(Call))
        New->copyFastMathFlags(Call);
      if (Models.size() < NumDimensions && New->getPrevNode() == Previous &&
          New->getNextNode() == Call &&
          New->getFunctionType() == F.getFunctionType() &&
          haveSameArguments(*New, *Call))
        Models.push_back(New);
    }
    replaceInstruction(*Call, V);
  }
  if (F.use_empty())
    F.eraseFromParent();
}

/// The list stays where it is until the next call.
ArrayRef<BuiltinRow> BuiltinBuilder::rowsFor(Opcode Code) {
  if (const RowList *Known = Rows.find(&Code.entry()))
    return *Known;
  return Rows.insert(&Code.entry(), findRowsFor(Code)).first;
}

bool isOpenCLNumber(const Type *Ty) {
  const Type *Lane = Ty->getScalarType();
  if (Ty->isVectorTy() && !isStandardLength(vectorLength(Ty)))
    return false;
  return Lane->isIntegerTy()
             ? isStandardWidth(Lane->getIntegerBitWidth())
             : Lane->isHalfTy() || Lane->isFloatTy() || Lane->isDoubleTy();
}

/// Whether \p Ty is a number or a vector that only an extension of SPIR-V has,
/// such as `bfloat`, `i4` or `<5 x float>`. No function of OpenCL C takes one.
static bool isForeignNumber(const Type *Ty) {
  if (Ty->isVectorTy() && !isStandardLength(vectorLength(Ty)))
    return true;
  const Type *Lane = Ty->getScalarType();
  if (const auto *Integer = dyn_cast<IntegerType>(Lane))
    return Integer->getBitWidth() != 1 && !isOpenCLNumber(Lane);
  return (Ty->isVectorTy() || Lane->isFloatingPointTy()) &&
         !isOpenCLNumber(Lane);
}

Value *BuiltinBuilder::spellOpenCL(const Operation &O) {
  // The drivers that compute on bfloat overload OpenCL C's math for it.
  bool IsMath = O.Code.Set == Kind::OpenCLStd || O.Code == Op::Dot ||
                O.Code.has(Trait::Relational);
  auto IsMissing = [&](const Type *Ty) {
    return isForeignNumber(Ty) &&
           !(IsMath && Ty->getScalarType()->isBFloatTy());
  };
  if (IsMissing(O.Result) ||
      any_of(O.Args, [&](const Operand &A) { return IsMissing(A.type()); }))
    return nullptr;

  // No shape asks for rows, so the list outlives the loop.
  for (const BuiltinRow &Row : rowsFor(O.Code))
    if (auto *ToOpenCL = Row.Arguments->ToOpenCL)
      if (Value *V =
              emitUnless(NameIsTaken, [&] { return ToOpenCL(*this, Row, O); }))
        return V;
  return nullptr;
}

} // namespace spirv
