// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Global variables, and functions as their callers see them.

#include "Writer/Declarations.h"
#include "Builtins/BuiltinBuilder.h"
#include "IR/Functions.h"
#include "Writer/Constants.h"
#include "Writer/DeviceChecks.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::writer {

std::pair<Op, Operands> encodeVariable(Inst PointerType, Id Pointee,
                                       Id Initializer) {
  bool IsUntyped = PointerType.op() == Op::TypeUntypedPointerKHR;
  assert((IsUntyped || PointerType.op() == Op::TypePointer) &&
         "a variable is a pointer");
  Operands Ops{PointerType[1]};
  if (IsUntyped)
    Ops.push_back(Pointee);
  if (Initializer)
    Ops.push_back(Initializer);
  return {IsUntyped ? Op::UntypedVariableKHR : Op::Variable, Ops};
}

Declarations::Declarations(const Context &C, const Families &Hooks,
                           Callees &Functions, PointerTypes &Pointers,
                           TypeTable &Types)
    : Context(C), Hooks(Hooks), Functions(Functions), Pointers(Pointers),
      Types(Types), Kinds(M), Decorations(C, *this),
      StandardSet(Out.importSet(OpenCLStdSet)),
      Globals(M.size() + M.global_size()),
      Initializers(std::make_unique<ConstantWriter>(C, *this)) {
  for (const Function &F : M)
    Globals[&F];
  for (const GlobalVariable &G : M.globals())
    Globals[&G];
}

Declarations::~Declarations() = default;

Declarations::Global &Declarations::recordOf(const GlobalValue &G) {
  assert(Globals.contains(&G) && "only variables and functions are declared");
  return *Globals.find(&G);
}

Id Declarations::constantId(const Constant *C) {
  return ConstantWriter(*this, *this).id(C);
}

/// A builtin variable is declared as a variable or a function of its name.
static std::optional<BuiltIn> builtinVariableOf(const GlobalValue &G) {
  std::optional<FriendlyName> Name = decodeBuiltin(G);
  if (Name && Name->Code.Set == Kind::BuiltIn)
    return BuiltIn(Name->Code.Code);
  return std::nullopt;
}

/// Zero if the variable is written without an initializer.
Id Declarations::writeInitializer(const GlobalVariable &G,
                                  const Global &Record) {
  if (!G.hasInitializer())
    return 0;
  const Constant *Initial = G.getInitializer();
  ConstantWriter &Constants = *Initializers;
  // The reader gives an input this form, since its value comes from outside.
  if (G.getAddressSpace() == InputSpace && G.isExternallyInitialized() &&
      Initial->isNullValue())
    return 0;
  if (!isa<UndefValue>(Initial)) {
    if (G.getAddressSpace() == InputSpace)
      Diags.error(
          ErrorKind::InvalidLlvmModule,
          "'" + G.getName() +
              "' is an Input variable, which cannot have an initializer",
          "make it a declaration");
    // A variable with no initializer reads back as common, so zeros are
    // implied.
    if (G.hasCommonLinkage())
      return 0;
    return Constants.idAs(Initial, Record.ValueType);
  }
  // OpUndef cannot be an initializer, but zero or a composite can.
  if (!G.isConstant() || !Features.avoids(Quirk::UninitializedConstants) ||
      G.getAddressSpace() == LocalSpace || G.getAddressSpace() == InputSpace)
    return 0;
  if (innermostElement(G.getValueType())->isTargetExtTy())
    return 0;
  // Mesa takes a composite of nothing but OpUndef for no initializer.
  if (!G.getValueType()->isStructTy() || G.getAddressSpace() == ConstantSpace)
    return Constants.idAs(Constant::getNullValue(G.getValueType()),
                          Record.ValueType);
  Operands Members;
  for (Type *Member : G.getValueType()->subtypes())
    Members.push_back(Constants.id(UndefValue::get(Member)));
  return Out.internComposite(Op::ConstantComposite, Record.ValueType, Members);
}

void Declarations::declareVariable(const GlobalVariable &G) {
  unsigned Space = G.getAddressSpace();
  if (Space == PrivateSpace &&
      none_of(Hooks.at(Moment::UnusualVariable), [&](FamilyWriter *Family) {
        return Family->acceptsPrivateVariable(G);
      }))
    return Diags.error(ErrorKind::InvalidInstruction,
                       "the global variable '" + G.getName() +
                           "' is in address space 0, which holds only the "
                           "variables of a function",
                       "put it in address space 1 (global), 2 (constant) or 3 "
                       "(local)");

  Global &Record = recordOf(G);
  Record.ValueType = Types.ofPointee(Pointers.of(&G));
  Record.IsInterface = Space == InputSpace || Space == OutputSpace;
  Id Initializer = writeInitializer(G, Record);
  Id Type = Space == PrivateSpace
                ? Out.type(Op::TypePointer,
                           {Word(StorageClass::Private), Record.ValueType})
                : Types.pointer(Space, Record.ValueType);
  auto [Code, Ops] =
      encodeVariable(Out.declaration(Type), Record.ValueType, Initializer);
  Id Variable = Out.declare(Code, Type, Ops);
  Record.As = {Variable, Type};

  Out.name(Variable, G.getName());
  Decorations.decorateVariable(G, Variable);
  if (std::optional<BuiltIn> Which = builtinVariableOf(G)) {
    if (!G.use_empty())
      checkBuiltinVariable(Features, Diags, *Which);
    Out.decorate(Variable, Decoration::BuiltIn, {Word(*Which)});
    BuiltinVariables.try_emplace(Word(*Which), &G);
  }
}

/// The variables that \p C names, at any depth, outside the parts that have
/// been written.
SmallVector<const GlobalVariable *>
Declarations::findUnwrittenVariables(const Constant *C) const {
  SmallVector<const GlobalVariable *> Found;
  SmallVector<const Constant *> Work{C};
  SmallPtrSet<const Constant *, 8> Seen;
  while (!Work.empty()) {
    const Constant *Next = Work.pop_back_val();
    if (isa<ConstantData>(Next) || SharedConstants.contains(Next) ||
        Initializers->lookupAddress(Next).Value || !Seen.insert(Next).second)
      continue;
    if (const auto *G = dyn_cast<GlobalVariable>(Next))
      Found.push_back(G);
    if (!isa<GlobalValue>(Next))
      for (const Value *Operand : Next->operand_values())
        if (const auto *Part = dyn_cast<Constant>(Operand))
          Work.push_back(Part);
  }
  return Found;
}

/// A variable must follow those that its initializer names. A chain of them can
/// be as long as the module, so this keeps a stack of its own.
void Declarations::declareAfterItsInitializer(const GlobalVariable &G) {
  SmallVector<const GlobalVariable *> Stack{&G};
  SmallPtrSet<const GlobalVariable *, 4> Waiting;
  while (!Stack.empty() && !Diags.failed()) {
    const GlobalVariable *Top = Stack.back();
    bool IsDeclared = recordOf(*Top).As.Value;
    if (!IsDeclared && Top->hasInitializer() && Waiting.insert(Top).second) {
      for (const GlobalVariable *Named :
           findUnwrittenVariables(Top->getInitializer())) {
        if (Waiting.contains(Named))
          Diags.error(ErrorKind::InvalidLlvmModule,
                      "the initializer of '" + Named->getName() +
                          "' depends on its own address",
                      "store the address from a kernel");
        Stack.push_back(Named);
      }
      continue;
    }
    if (!IsDeclared) {
      declareVariable(*Top);
      Diags.locate("in variable '" + Top->getName() + "'");
    }
    Waiting.erase(Stack.pop_back_val());
  }
}

/// The declaration \p F stands in for the variable that its calls load. If it
/// takes an index, the variable is a vector of three.
void Declarations::declareBuiltinVariable(const Function &F, BuiltIn Which) {
  if (F.use_empty() || !BuiltinVariables.try_emplace(Word(Which), &F).second)
    return;
  Type *Ty = F.getReturnType();
  if (!F.arg_empty() && VectorType::isValidElementType(Ty))
    Ty = FixedVectorType::get(Ty, 3);
  Global &Record = recordOf(F);
  Record.ValueType = Types.of(Ty);
  Record.IsInterface = true;
  Id Type = Types.pointer(InputSpace, Record.ValueType);
  auto [Code, Ops] = encodeVariable(Out.declaration(Type), Record.ValueType, 0);
  Id Variable = Out.declare(Code, Type, Ops);
  Record.As = {Variable, Type};

  std::string Name = "__spirv_BuiltIn" + spell(Which);
  Out.name(Variable, Name);
  Decorations.addLinkage(Variable, Name, LinkageType::Import);
  Out.decorate(Variable, Decoration::Constant);
  Out.decorate(Variable, Decoration::BuiltIn, {Word(Which)});
}

const GlobalValue &Declarations::builtinVariable(BuiltIn Which) const {
  const GlobalValue *G = BuiltinVariables.lookup(Word(Which));
  assert(G && "declareGlobals() declares each builtin that is called");
  return *G;
}

void Declarations::declareFunction(const Function &F) {
  if (F.isVarArg())
    return Diags.error(ErrorKind::UnsupportedVarArgFunction,
                       "'" + F.getName() +
                           "' is variadic, which in SPIR-V only printf can be",
                       "give it a fixed list of parameters");
  auto TypeOf = [&](Type *Ty, PointeeNode N, bool NeedsPointee) {
    if (!Ty->isPointerTy())
      return Types.of(Ty);
    unsigned Space = Ty->getPointerAddressSpace();
    return NeedsPointee ? Types.typedPointer(Space, Types.ofPointee(N))
                        : Types.inferredPointer(Space, N);
  };
  Operands Signature{TypeOf(F.getReturnType(), Pointers.result(F), false)};
  // ByVal and Sret say how much to copy only through their pointee.
  for (const Argument &A : F.args())
    Signature.push_back(TypeOf(A.getType(), Pointers.parameter(F, A.getArgNo()),
                               Types.prefersUntyped() &&
                                   (A.hasByValAttr() || A.hasStructRetAttr())));

  Global &Record = recordOf(F);
  Record.ValueType = Out.type(Op::TypeFunction, Signature);
  Record.As = {Out.newId(), Signature[0]};
  for (const Argument &A : F.args()) {
    Id Parameter = Out.newId();
    assert(Parameter == parameterId(Record.As.Value, A.getArgNo()));
    Out.name(Parameter, nameIfAny(A));
  }
  // A kernel's name is in its OpEntryPoint.
  if (!isEntryPoint(F))
    Out.name(Record.As.Value, F.getName());
  // An import may have any arithmetic in it.
  Record.Uses.Computes.StrictSum = F.isDeclaration();
  Decorations.decorateFunction(F, Record.As.Value);
}

const Declarations::Global &Declarations::declare(const GlobalValue &G) {
  const Global &Record = recordOf(G);
  if (Record.As.Value || Diags.failed())
    return Record;
  if (const auto *F = dyn_cast<Function>(&G))
    declareFunction(*F);
  else
    declareAfterItsInitializer(cast<GlobalVariable>(G));
  return Record;
}

void Declarations::recordNeeds(const Function &F, Needs Found) {
  recordOf(F).Uses = std::move(Found);
}

Id Declarations::idIfWritten(const GlobalValue &G) const {
  const Global *Record = Globals.find(&G);
  // A function that stands for a builtin variable has that variable's id.
  if (!Record || (isa<Function>(G) && Record->IsInterface))
    return 0;
  return Record->As.Value;
}

/// LLVM's own lists and strings are for the compiler, and not for the device.
bool Declarations::isWritten(const GlobalVariable &G) const {
  if (!G.getName().starts_with("llvm."))
    return G.getSection() != "llvm.metadata";
  return any_of(Hooks.at(Moment::UnusualVariable),
                [&](FamilyWriter *Family) { return Family->keepsList(G); });
}

bool Declarations::isWritten(const Function &F) const {
  if (!F.isDeclaration())
    return true;
  // An intrinsic is imported only if a call to it had no other translation.
  if (F.isIntrinsic())
    return idIfWritten(F);
  const Callee &Target = Functions.of(F);
  return !Target.builtin() && !Target.claimant() && !Target.makesSampler() &&
         !F.use_empty();
}

void Declarations::declareGlobals() {
  for (const GlobalVariable &G : M.globals())
    if (isWritten(G))
      declare(G);
  for (const Function &F : M)
    if (const auto &Builtin = Functions.of(F).builtin();
        Builtin && Builtin->Code.Set == Kind::BuiltIn)
      declareBuiltinVariable(F, BuiltIn(Builtin->Code.Code));
  for (const Function &F : M)
    if (F.isDeclaration() && isWritten(F))
      declare(F);
}

} // namespace spirv::writer
