// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Global variables, and functions as seen from outside.

#include "Writer/Writer.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv {

static std::optional<BuiltIn> builtinVariableOf(const GlobalValue &G) {
  std::optional<FriendlyName> Name = decodeFriendlyName(G.getName());
  if (Name && Name->Code.Set == Kind::BuiltIn && G.isDeclaration())
    return BuiltIn(Name->Code.Code);
  return std::nullopt;
}

void Writer::declareVariable(const GlobalVariable &G, Global &Record) {
  unsigned Space = G.getAddressSpace();
  if (Space == PrivateSpace &&
      !Features.prefer(Capability::VectorComputeINTEL)) {
    return Diags.error(ErrorKind::InvalidInstruction,
                       "Global variable cannot have Function storage class. "
                       "Consider setting a proper address space.\n"
                       "Original LLVM value:\n" +
                           printed(G));
  }

  Id Pointee = pointee(Pointers.of(&G));
  Record.IsInput = Space == InputSpace || Space == OutputSpace;

  const Constant *Initial = G.hasInitializer() ? G.getInitializer() : nullptr;
  // A variable with no initializer reads back as common, so zeros are implied.
  Id Initializer = 0;
  if (Initial && !isa<UndefValue>(Initial) && !G.hasCommonLinkage()) {
    Initializer = constant(Initial, Pointee).Value;
  } else if (Initial && isa<UndefValue>(Initial) &&
             G.getValueType()->isStructTy() &&
             (G.isConstant() ||
              !(isa<PoisonValue>(Initial) || G.hasGlobalUnnamedAddr()))) {
    // OpUndef cannot initialize a variable, but a composite of them can.
    Operands Members;
    for (Type *Member : G.getValueType()->subtypes())
      Members.push_back(constant(UndefValue::get(Member)).Value);
    Initializer =
        declareLong(Op::ConstantComposite, Pointee, Members, /*Shared=*/true);
  }
  Id Type =
      Space == PrivateSpace
          ? Out.type(Op::TypePointer, {Word(StorageClass::Private), Pointee})
          : pointerType(Space, Pointee);
  Record.As = variable(Type, Pointee, Initializer);
  Out.name(Record.As.Value, G.getName());
  decorateVariable(G, Record.As.Value);
  if (std::optional<BuiltIn> Which = builtinVariableOf(G)) {
    Out.decorate(Record.As.Value, Decoration::BuiltIn, {Word(*Which)});
    BuiltinVariables.try_emplace(Word(*Which), &G);
  }
}

/// The declaration \p F stands in for the variable that its calls load.
void Writer::declareBuiltinVariable(const Function &F, BuiltIn Which) {
  if (F.use_empty() || !BuiltinVariables.try_emplace(Word(Which), &F).second)
    return;
  Type *Ty = F.getReturnType();
  if (!F.arg_empty() && VectorType::isValidElementType(Ty))
    Ty = FixedVectorType::get(Ty, 3);
  Global &Record = Globals[&F];
  Record.Signature = type(Ty);
  Record.As =
      variable(pointerType(InputSpace, Record.Signature), Record.Signature);
  Record.IsInput = true;

  Id Variable = Record.As.Value;
  std::string Name = "__spirv_BuiltIn" + spell(Which);
  Operands Linkage = encodeString(Name);
  Linkage.push_back(Word(LinkageType::Import));
  Out.name(Variable, Name);
  Out.decorate(Variable, Decoration::LinkageAttributes, Linkage);
  Out.decorate(Variable, Decoration::Constant);
  Out.decorate(Variable, Decoration::BuiltIn, {Word(Which)});
}

void Writer::declareFunction(const Function &F, Global &Record) {
  if (F.isVarArg())
    return Diags.error(ErrorKind::UnsupportedVarArgFunction,
                       " '" + F.getName() + "' is variadic.");
  auto TypeOf = [&](Type *Ty, PointerTypes::Node N, bool InMemory) {
    if (!Ty->isPointerTy())
      return type(Ty);
    // ByVal and Sret need to know the pointee.
    unsigned Space = Ty->getPointerAddressSpace();
    if (InMemory)
      return typedPointerType(Space, pointee(N));
    return pointerType(Space, pointee(N));
  };
  Operands Signature{TypeOf(F.getReturnType(), Pointers.result(F), false)};
  for (const Argument &A : F.args())
    Signature.push_back(TypeOf(A.getType(), Pointers.parameter(F, A.getArgNo()),
                               A.hasByValAttr() || A.hasStructRetAttr()));
  Record.Signature = Out.type(Op::TypeFunction, Signature);
  Record.As = {Out.newId(), Signature[0]};
  for (const Argument &A : F.args())
    Out.name(Out.newId(), A.getName());
  if (F.getCallingConv() != CallingConv::SPIR_KERNEL || F.isDeclaration())
    Out.name(Record.As.Value, F.getName());
  Record.ForbidsContraction = F.isDeclaration() && !F.isIntrinsic();
  decorateFunction(F, Record.As.Value);
}

/// The variables that \p C names, at any depth.
static SmallVector<const GlobalVariable *> variablesIn(const Constant *C) {
  SmallVector<const GlobalVariable *> Found;
  SmallVector<const Constant *> Work{C};
  SmallPtrSet<const Constant *, 8> Seen;
  while (!Work.empty()) {
    const Constant *Next = Work.pop_back_val();
    if (isa<ConstantData>(Next) || !Seen.insert(Next).second)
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

Writer::Global &Writer::declare(const GlobalValue &G) {
  Global &Record = Globals.find(&G)->second;
  if (Record.As.Value || Diags.failed())
    return Record;
  if (const auto *F = dyn_cast<Function>(&G)) {
    declareFunction(*F, Record);
    return Record;
  }
  // A variable follows those that its initializer names.
  SmallVector<const GlobalVariable *> Stack{cast<GlobalVariable>(&G)};
  SmallPtrSet<const GlobalVariable *, 4> Open;
  while (!Stack.empty() && !Diags.failed()) {
    const GlobalVariable *Top = Stack.back();
    Global &Its = Globals.find(Top)->second;
    if (!Its.As.Value && Top->hasInitializer() && Open.insert(Top).second) {
      for (const GlobalVariable *Named : variablesIn(Top->getInitializer())) {
        if (Open.contains(Named))
          Diags.error(ErrorKind::InvalidLlvmModule,
                      "the initializer of '" + Named->getName() +
                          "' depends on its own address",
                      "store the address from a kernel");
        Stack.push_back(Named);
      }
      continue;
    }
    if (!Its.As.Value) {
      Global *Outer = std::exchange(Current, &Its);
      declareVariable(*Top, Its);
      Diags.locate("in variable '" + Top->getName() + "'");
      if (!Outer)
        Locals.clear();
      Current = Outer;
    }
    Open.erase(Stack.pop_back_val());
  }
  return Record;
}

Writer::Global &Writer::use(const GlobalValue &G) {
  ++NumUses;
  if (Current && (Current->Uses.empty() || Current->Uses.back() != &G))
    Current->Uses.push_back(&G);
  return declare(G);
}

Id Writer::idIfWritten(const GlobalValue &G) const {
  const Global &Record = Globals.find(&G)->second;
  return isa<Function>(G) && Record.IsInput ? 0 : Record.As.Value;
}

/// LLVM's own lists are written only where SPIR-V can hold what they name.
bool Writer::isWritten(const GlobalVariable &G) const {
  if (G.getName() == "llvm.global_ctors" || G.getName() == "llvm.global_dtors")
    return Features.allows(Op::ConstantFunctionPointerINTEL) &&
           G.getAddressSpace() != PrivateSpace;
  if (G.getName() == "llvm.compiler.used" || G.getName() == "llvm.used")
    return Features.allows(Capability::VectorComputeINTEL) &&
           all_of(G.getInitializer()->operand_values(), [](const Value *V) {
             return isa<GlobalVariable>(V->stripPointerCasts());
           });
  return !G.getName().starts_with("llvm.") && G.getSection() != "llvm.metadata";
}

bool Writer::isWritten(const Function &F) const {
  if (F.isIntrinsic())
    return Globals.find(&F)->second.As.Value;
  const std::optional<FriendlyName> &Builtin = Pointers.callee(F).Builtin;
  return !Builtin && !Pointers.callee(F).Converts &&
         F.getName() != SamplerInitializer &&
         !(F.isVarArg() && F.use_empty() && F.isDeclaration());
}

void Writer::declareGlobals() {
  for (const GlobalVariable &G : M.globals())
    if (isWritten(G))
      declare(G);
  for (const Function &F : M)
    if (std::optional<BuiltIn> Which = builtinVariableOf(F))
      declareBuiltinVariable(F, *Which);
  for (const Function &F : M)
    if (F.isDeclaration() && isWritten(F))
      declare(F);
}

} // namespace spirv
