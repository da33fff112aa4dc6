// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Mangles a builtin of which only the name and LLVM's types are known. Those
// types have no signs and no qualifiers, so a table supplies them.

#include "Builtins/Operation.h"

#include "llvm/ADT/SmallString.h"

namespace spirv {
namespace {

/// The OpenCL C functions that qualify a parameter in every overload, by the
/// start of their names. The first row that matches is used.
struct QualifiedRow {
  StringLiteral Prefix;
  Signature Params;
};

using namespace param;

constexpr QualifiedRow QualifiedRows[] = {
    {"async_work_group_", {Plain, Const, Unsigned, Unsigned}},
    {"atom_", {Volatile}},
    {"atomic_compare_exchange_",
     {AtomicObject, Plain, Plain, OrderEnum, OrderEnum, ScopeEnum}},
    {"atomic_exchange", {AtomicObject, Plain, OrderEnum, ScopeEnum}},
    {"atomic_fetch_", {AtomicObject, Plain, OrderEnum, ScopeEnum}},
    {"atomic_flag_", {AtomicObject, OrderEnum, ScopeEnum}},
    {"atomic_init", {AtomicObject}},
    {"atomic_load", {AtomicObject, OrderEnum, ScopeEnum}},
    {"atomic_store", {AtomicObject, Plain, OrderEnum, ScopeEnum}},
    {"atomic_work_item_fence", {Unsigned, OrderEnum, ScopeEnum}},
    {"atomic_", {Volatile}},
    {"barrier", {Unsigned}},
    {"get_enqueued_local_size", {Unsigned}},
    {"get_global_", {Unsigned}},
    {"get_group_id", {Unsigned}},
    {"get_local_", {Unsigned}},
    {"get_num_groups", {Unsigned}},
    {"mem_fence", {Unsigned}},
    {"nan", {Unsigned}},
    {"prefetch", {Const, Unsigned}},
    {"read_mem_fence", {Unsigned}},
    {"shuffle2", {Plain, Plain, Unsigned}},
    {"shuffle", {Plain, Unsigned}},
    {"sub_group_barrier", {Unsigned, ScopeEnum}},
    {"sub_group_broadcast", {Plain, Unsigned}},
    {"upsample", {Plain, Unsigned}},
    {"vload", {Unsigned, Const}},
    {"vstore", {Plain, Unsigned}},
    {"work_group_barrier", {Unsigned, ScopeEnum}},
    {"work_group_broadcast", Signature().withFrom(1, Unsigned)},
    {"write_imageui", {Plain, Plain, Unsigned}},
    {"write_mem_fence", {Unsigned}},
};

/// As in OpenCL.std, "s_" or "u_" before a name chooses between its overloads,
/// and is taken off.
Signature takeSignature(StringRef &Name) {
  if (Name.consume_front("u_"))
    return AllUnsigned;
  Name.consume_front("s_");
  for (const QualifiedRow &Row : QualifiedRows)
    if (Name.starts_with(Row.Prefix))
      return Row.Params;
  return {};
}

} // namespace

std::string mangleByName(StringRef Name, ArrayRef<Type *> ArgTypes,
                         SpaceNames Spaces) {
  StringRef Bare = Name;
  std::optional<FriendlyName> Friendly = decodeFriendlyName(Name);
  Signature Qualifiers =
      Friendly ? friendlySignature(Friendly->Code) : takeSignature(Bare);
  SmallVector<ParamType, 8> Params;
  bool Variadic = Name == "printf";
  for (Type *Ty : Variadic ? ArgTypes.take_front() : ArgTypes)
    Params.push_back({Ty, Qualifiers[Params.size()]});
  SmallString<64> Symbol;
  mangle(Symbol, Bare, Params, Friendly ? Dialect::Friendly : Dialect::OpenCL,
         Spaces);
  return (Symbol + (Variadic ? "z" : "")).str();
}

} // namespace spirv
