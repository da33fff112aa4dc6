// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPIR-V loads all three lanes of a builtin such as GlobalInvocationId, and
// OpenCL C has a call for each. So such a load gives no IR itself. A lane that
// is taken from it is one call, and the whole is made only if it is used.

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
  Value *Index = IsLiteral ? At.context().int32(S[1]) : At.value(S[1]);
  if (!At.check(!IsLiteral || (S.Ops.size() == 2 && S[1] < NumDimensions),
                "an index leads nowhere") ||
      !At.check(Index->getType()->isIntegerTy()))
    return nullptr;
  std::optional<uint64_t> Known = constantOf(Index);
  Index = Known ? At.context().int32(Word(*Known))
                : IR.CreateZExtOrTrunc(Index, IR.getInt32Ty());
  return At.builtins().readVariable(
      Which, At.ids().type(At.ids().typeIdOf(S[0])), Index);
}

} // namespace spirv
