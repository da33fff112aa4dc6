// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Module/OperandRules.h"
#include "Module/Queries.h"

namespace spirv {
namespace {

/// One instruction, with ways to ask about its operands.
class Subject {
public:
  Subject(const ParsedModule &M, Inst I, const Summary &Header)
      : M(M), I(I), Header(Header) {}

  Word operator[](size_t At) const { return I[At]; }
  Inst definition(size_t At) const { return M.definition(I[At]); }
  Inst result() const { return definition(0); }
  /// The type of the value at \p At.
  Inst type(size_t At) const {
    return definition(At) ? M.definition(definition(At)[0]) : Inst();
  }

  bool hasLanes(Inst Type, Op Code, Word Bits) const {
    if (Type.op() == Op::TypeVector ||
        Type.op() == Op::TypeCooperativeMatrixKHR)
      Type = M.definition(Type[1]);
    return Type.op() == Code && Type[1] == Bits;
  }
  static bool isInteger(Inst Type, Word Bits) {
    return Type.op() == Op::TypeInt && Type[1] == Bits;
  }
  bool keepsLength() const {
    auto Length = [](Inst Type) {
      return Type.op() == Op::TypeVector ? Type[2] : 1;
    };
    return Length(result()) == Length(type(2));
  }
  bool constantIsAtMost(size_t At, Word Limit) const {
    return definition(At).op() != Op::Constant || definition(At)[2] <= Limit;
  }
  bool declares(Capability C) const {
    return is_contained(Header.Capabilities, Word(C));
  }
  std::string describeAddress() const {
    return ("\nType size: " + Twine(type(2) ? type(2)[1] : 0) +
            "\nAddressing model: " +
            spell(AddressingModel(Header.AddressingModel)))
        .str();
  }
  bool takesAddress() const {
    return isInteger(
        type(2),
        Header.AddressingModel == Word(AddressingModel::Physical32) ? 32 : 64);
  }

private:
  const ParsedModule &M;
  Inst I;
  const Summary &Header;
};

struct Rule {
  Op Code;
  bool (*Holds)(const Subject &);
  /// Scripts match these words.
  StringLiteral Message;
};

using S = const Subject &;
constexpr StringLiteral SameLength =
    "Input type must have the same number of components as result type";
constexpr StringLiteral AddressSized =
    "Parameter value must be a 32-bit scalar in case of Physical32 addressing "
    "model or a 64-bit "
    "scalar in case of Physical64 addressing model";

// clang-format off
constexpr Rule Rules[] = {
    {Op::ConvertFToBF16INTEL, [](S I) { return I.hasLanes(I.result(), Op::TypeInt, 16); }, "Result value must be a scalar or vector of integer 16-bit type"},
    {Op::ConvertFToBF16INTEL, [](S I) { return I.hasLanes(I.type(2), Op::TypeFloat, 32); }, "Input value must be a scalar or vector of floating-point 32-bit type"},
    {Op::ConvertFToBF16INTEL, [](S I) { return I.keepsLength(); }, SameLength},
    {Op::ConvertBF16ToFINTEL, [](S I) { return I.hasLanes(I.result(), Op::TypeFloat, 32); }, "Result value must be a scalar or vector of floating-point 32-bit type"},
    {Op::ConvertBF16ToFINTEL, [](S I) { return I.hasLanes(I.type(2), Op::TypeInt, 16); }, "Input value must be a scalar or vector of integer 16-bit type"},
    {Op::ConvertBF16ToFINTEL, [](S I) { return I.keepsLength(); }, SameLength},

    {Op::RoundFToTF32INTEL, [](S I) { return I.hasLanes(I.result(), Op::TypeFloat, 32); }, "Result value must be a scalar or vector of floating-point 32-bit type"},
    {Op::RoundFToTF32INTEL, [](S I) { return I.hasLanes(I.type(2), Op::TypeFloat, 32); }, "Input value must be a scalar or vector of floating-point 32-bit type"},
    {Op::RoundFToTF32INTEL, [](S I) { return I.keepsLength(); }, SameLength},
    {Op::RoundFToTF32INTEL, [](S I) { return I.result().op() != Op::TypeCooperativeMatrixKHR || I.declares(Capability::CooperativeMatrixTF32ComponentTypeINTEL); },
     "Can be used with cooperative matrices only when SPV_INTEL_joint_matrix is enabled"},

    {Op::ConvertHandleToImageINTEL, [](S I) { return I.takesAddress(); }, AddressSized},
    {Op::ConvertHandleToSamplerINTEL, [](S I) { return I.takesAddress(); }, AddressSized},
    {Op::ConvertHandleToSampledImageINTEL, [](S I) { return I.takesAddress(); }, AddressSized},
    {Op::ConvertHandleToImageINTEL, [](S I) { return I.result().op() == Op::TypeImage; }, "Incorrect return type of the instruction must be image/sampler"},
    {Op::ConvertHandleToSamplerINTEL, [](S I) { return I.result().op() == Op::TypeSampler; }, "Incorrect return type of the instruction must be image/sampler"},

    {Op::SubgroupBlockPrefetchINTEL, [](S I) { return I.type(0) && StorageClass(I.type(0)[1]) == StorageClass::CrossWorkgroup; }, "Ptr must be in CrossWorkgroup storage class"},
    {Op::SubgroupBlockPrefetchINTEL, [](S I) { return Subject::isInteger(I.type(1), 32); }, "NumBytes must be a 32-bit integer scalar"},

    {Op::TaskSequenceCreateINTEL, [](S I) { return int32_t(I[3]) >= -1; }, "Pipeline must be a 32 bit integer with the value bigger or equal to -1."},
    {Op::TaskSequenceCreateINTEL, [](S I) { return I[4] + 1 <= 2; }, "ClusterMode valid values are -1, 0, 1."},
    {Op::TaskSequenceCreateINTEL, [](S I) { return int32_t(I[5]) >= 0; }, "GetCapacity must be an unsigned 32-bit integer."},
    {Op::TaskSequenceCreateINTEL, [](S I) { return int32_t(I[6]) >= 0; }, "AsyncCapacity must be an unsigned 32-bit integer."},

    {Op::TypeCooperativeMatrixKHR, [](S I) { return I.constantIsAtMost(2, Word(Scope::Invocation)); }, "Unsupported Scope parameter"},
    {Op::TypeCooperativeMatrixKHR, [](S I) { return I.constantIsAtMost(5, Word(CooperativeMatrixUse::MatrixAccumulatorKHR)); }, "Incorrect Use parameter, should be MatrixA, MatrixB or Accumulator"},

    {Op::BitwiseFunctionINTEL, [](S I) { return I.definition(5).op() == Op::Constant && I.constantIsAtMost(5, 0xFF); }, "LUTIndex must be a constant of at most eight bits"},
};
// clang-format on

} // namespace

bool hasOperandRules(ArrayRef<Capability> Declared) {
  return any_of(Rules, [&](const Rule &R) {
    return is_contained(
        Declared, findEntry(R.Code)->requirement().capabilities().front());
  });
}

Error checkOperandRules(const ParsedModule &M) {
  Summary Header = summaryOf(M);
  if (!hasOperandRules(to_vector(map_range(
          Header.Capabilities, [](Word C) { return Capability(C); }))))
    return Error::success();
  for (Inst I : M.instructions()) {
    // Every rule is about an extension's instruction.
    if (I.op() <= Op::PtrDiff)
      continue;
    for (const Rule &R : Rules)
      if (R.Code == I.op() && !R.Holds(Subject(M, I, Header)))
        return makeError(ErrorKind::InvalidInstruction,
                         "Op" + spell(R.Code) + "\n" + R.Message +
                             (R.Message == AddressSized
                                  ? Subject(M, I, Header).describeAddress()
                                  : ""));
  }
  return Error::success();
}

} // namespace spirv
