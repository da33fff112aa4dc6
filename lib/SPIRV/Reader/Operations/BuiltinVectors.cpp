// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPIR-V loads all three lanes of a builtin such as GlobalInvocationId, and
// OpenCL C has a call for each lane. So the load itself emits nothing, and each
// extracted lane is one call:
//
//   %ids = OpLoad %v3ulong %GlobalInvocationId
//   %y = OpCompositeExtract %ulong %ids 1   =>   %y = call @get_global_id(i32
//   1)
//
// If the whole vector is used, FunctionReader::materialize() builds it.

#include "Builtins/BuiltinBuilder.h"
#include "IR/Values.h"
#include "Reader/Operations/Operations.h"

#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {

std::optional<BuiltIn> findLoadedBuiltin(const IdTable &Ids, Id Result) {
  ReadContext &C = Ids.context();
  Inst Load = C.input().definition(Result);
  if (Load.op() != Op::Load)
    return std::nullopt;
  auto *G = dyn_cast_or_null<GlobalVariable>(Ids.findValue(Load[2]));
  if (!G || C.keepsBuiltinVariables() ||
      G->getValueType() != Ids.findType(Load[0]) ||
      vectorLength(G->getValueType()) != NumDimensions ||
      !G->getValueType()->isIntOrIntVectorTy())
    return std::nullopt;
  std::optional<Decorated> Which =
      C.annotations().find(Load[2], Decoration::BuiltIn);
  return Which ? std::optional(BuiltIn((*Which)[0])) : std::nullopt;
}

Value *readBuiltinLane(Site &At, const Step &S, BuiltIn Which) {
  IRBuilderBase &IR = At.builder();
  bool IsLiteral = S.Code == Op::CompositeExtract;
  assert((IsLiteral || S.Code == Op::VectorExtractDynamic) &&
         "the instruction takes one lane");
  Value *Index = IsLiteral ? At.context().int32(S[1]) : At.integer(S[1]);
  if (!At.check(
          !IsLiteral || (S.Ops.size() == 2 && S[1] < NumDimensions),
          "the index is out of range: a builtin vector has three lanes") ||
      At.failed())
    return nullptr;
  std::optional<uint64_t> Known = constantOf(Index);
  Index = Known ? At.context().int32(Word(*Known))
                : IR.CreateZExtOrTrunc(Index, IR.getInt32Ty());
  return At.builtins().readVariable(
      Which, At.ids().type(At.ids().typeIdOf(S[0])), Index);
}

} // namespace spirv
