// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Applies the extension families' rules to a module of SPIR-V. The rules speak
// of LLVM's types, so each operand's type is first given as one.

#include "Builtins/Family.h"
#include "Builtins/Rule.h"
#include "Module/Queries.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/LLVMContext.h"

namespace spirv {
namespace {

/// Describes instructions as far as the rules can tell them apart. Whatever is
/// unknown or damaged is void, which no rule on a type accepts.
class Describer {
public:
  Describer(const ParsedModule &M, const Summary &Header)
      : M(M), Header(Header) {}

  TypedInstruction describe(Inst I) {
    const Entry &E = *findEntry(I.op());
    bool IsNarrow = Header.AddressingModel == Word(AddressingModel::Physical32);
    TypedInstruction Typed{E.is(Entry::HasType) ? describeType(I[0])
                                                : unknown(),
                           {},
                           Type::getIntNTy(Ctx, IsNarrow ? 32 : 64),
                           Header.Capabilities};
    walkOperands(E.operands(), I.from(E.resultWords()),
                 [&](Kind K, ArrayRef<Word> Words) {
                   if (categoryOf(K) == Category::Id)
                     Typed.Operands.push_back(describeValue(Words[0]));
                   else
                     Typed.Operands.push_back(
                         {Type::getInt32Ty(Ctx), Words[0]});
                 });
    return Typed;
  }

private:
  Type *unknown() { return Type::getVoidTy(Ctx); }

  TypedInstruction::Input describeValue(Id Value) {
    Inst Definition = M.definition(Value);
    if (!Definition || !findEntry(Definition.op())->is(Entry::HasType))
      return {unknown(), std::nullopt};
    Type *Ty = describeType(Definition[0]);
    bool IsKnown = Ty->isIntegerTy() && (Definition.op() == Op::Constant ||
                                         Definition.op() == Op::ConstantNull);
    if (!IsKnown)
      return {Ty, std::nullopt};
    return {Ty, Make_64(Definition[3], Definition[2])};
  }

  Type *describeScalar(Inst Scalar) {
    if (Scalar.op() == Op::TypeBool)
      return Type::getInt1Ty(Ctx);
    if (Scalar.op() == Op::TypeInt && Scalar[1] && Scalar[1] <= MaxIntegerWidth)
      return Type::getIntNTy(Ctx, Scalar[1]);
    if (Scalar.op() != Op::TypeFloat)
      return unknown();
    // No rule tells the narrow floats apart.
    return Scalar[1] == 32   ? Type::getFloatTy(Ctx)
           : Scalar[1] == 64 ? Type::getDoubleTy(Ctx)
                             : Type::getHalfTy(Ctx);
  }

  Type *describeVector(Id Lane, uint64_t Length) {
    Type *Element = describeScalar(M.definition(Lane));
    if (Element->isVoidTy() || !Length || Length > MaxVectorLength)
      return unknown();
    return FixedVectorType::get(Element, Length);
  }

  Type *describeType(Id TypeId) {
    Inst Declaration = M.definition(TypeId);
    switch (Op Code = Declaration.op()) {
    case Op::TypeBool:
    case Op::TypeInt:
    case Op::TypeFloat:
      return describeScalar(Declaration);
    case Op::TypeVector:
      return describeVector(Declaration[1], Declaration[2]);
    case Op::TypeVectorIdEXT: {
      Inst Length = M.definition(Declaration[2]);
      return describeVector(Declaration[1], Length ? Length[2] : 0);
    }
    case Op::TypeCooperativeMatrixKHR:
      return opaqueType(Ctx, Code,
                        {describeScalar(M.definition(Declaration[1]))});
    case Op::TypePointer:
    case Op::TypeUntypedPointerKHR:
      if (std::optional<unsigned> Space =
              addressSpaceOf(StorageClass(Declaration[1])))
        return PointerType::get(Ctx, *Space);
      return unknown();
    default:
      return hasTrait(Code, Trait::DeclaresType) &&
                     !hasTrait(Code, Trait::NativeType)
                 ? opaqueType(Ctx, Code)
                 : unknown();
    }
  }

  const ParsedModule &M;
  const Summary &Header;
  LLVMContext Ctx;
};

/// The checkers for the instructions whose capability a module declares.
SmallDenseMap<Word, TypeChecker, 8> findCheckers(const Summary &Header) {
  auto IsDeclared = [&](Capability C) {
    return is_contained(Header.Capabilities, Word(C));
  };
  SmallDenseMap<Word, TypeChecker, 8> Checkers;
  for (const BuiltinFamily *Family : builtinFamilies())
    for (const TypingRow &Row : Family->Typings)
      for (Opcode Code : Row.Codes)
        if (any_of(Code.entry().requirement().capabilities(), IsDeclared))
          Checkers.try_emplace(Code.Code, Code);
  return Checkers;
}

} // namespace

Error checkExtensionOperands(const ParsedModule &M) {
  Summary Header = summaryOf(M);
  SmallDenseMap<Word, TypeChecker, 8> Checkers = findCheckers(Header);
  if (Checkers.empty())
    return Error::success();

  Describer Types(M, Header);
  Diagnostics Diags;
  for (Inst I : M.instructions()) {
    auto Checker = Checkers.find(Word(I.op()));
    if (Checker == Checkers.end())
      continue;
    std::string Fault = Checker->second.findFault(Types.describe(I));
    if (Fault.empty())
      continue;
    Diags.error(ErrorKind::InvalidInstruction, Fault);
    M.locate(I, Diags);
    break;
  }
  return Diags.takeError();
}

} // namespace spirv
