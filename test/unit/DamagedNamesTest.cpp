// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Damaged bitcode can hold a node where a debug node has a string. Text cannot
// say that, so these tests make the change in memory.

#include "Fixtures.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace fixtures;
using namespace llvm;
using namespace SPIRV;

namespace {

constexpr StringLiteral EveryKindOfName = R"(
  target triple = "spir64"
  @g = addrspace(1) global i32 0, !dbg !6
  define spir_kernel void @k(i32 %x) !dbg !2 {
      #dbg_value(i32 %x, !10, !DIExpression(), !4)
      #dbg_label(!11, !4)
    ret void, !dbg !4
  }
  !llvm.dbg.cu = !{!0}
  !llvm.module.flags = !{!3}
  !0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1,
      producer: "p", flags: "f", splitDebugFilename: "s", sysroot: "r", sdk: "k",
      emissionKind: FullDebug, globals: !{!6}, enums: !{!12}, imports: !{!13},
      retainedTypes: !{!DIStringType(name: "text", size: 8)},
      macros: !{!DIMacro(type: DW_MACINFO_define, name: "M", value: "1")})
  !1 = !DIFile(filename: "k.cl", directory: "/", checksumkind: CSK_MD5,
      checksum: "000102030405060708090a0b0c0d0e0f", source: "text")
  !2 = distinct !DISubprogram(name: "k", linkageName: "k", targetFuncName: "t",
      file: !1, unit: !0, type: !DISubroutineType(types: !{null}),
      spFlags: DISPFlagDefinition)
  !3 = !{i32 2, !"Debug Info Version", i32 3}
  !4 = !DILocation(line: 2, scope: !2)
  !5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
  !6 = !DIGlobalVariableExpression(var: !7, expr: !DIExpression())
  !7 = distinct !DIGlobalVariable(name: "g", linkageName: "g", file: !1,
      scope: !DICommonBlock(scope: !2, name: "common"), type: !8)
  !8 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S",
      identifier: "_ZTS1S", scope: !DINamespace(name: "n", scope: null), size: 32,
      elements: !{!9}, templateParams: !{
          !DITemplateTypeParameter(name: "T", type: !5),
          !DITemplateValueParameter(name: "N", type: !5, value: i32 1)})
  !9 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !8, baseType: !5,
      size: 32)
  !10 = !DILocalVariable(name: "x", arg: 1, scope: !2, file: !1, type: !5)
  !11 = !DILabel(scope: !2, name: "end", file: !1, line: 2)
  !12 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "E", size: 32,
      baseType: !5, elements: !{!DIEnumerator(name: "One", value: 1)})
  !13 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "i", scope: !0,
      entity: !DIModule(scope: null, name: "m", configMacros: "c",
                        includePath: "i", apinotes: "a")))";

/// Puts a node in place of string number \p Index of the debug nodes. False if
/// there are not so many.
bool damageString(Module &M, unsigned Index) {
  Function &Kernel = *M.begin();
  SetVector<MDNode *> Nodes;
  Nodes.insert(Kernel.getSubprogram());
  for (DbgRecord &Record : Kernel.front().front().getDbgRecordRange()) {
    auto *Label = dyn_cast<DbgLabelRecord>(&Record);
    Nodes.insert(Label ? Label->getRawLabel()
                       : cast<DbgVariableRecord>(Record).getRawVariable());
  }
  for (size_t Next = 0; Next < Nodes.size(); ++Next) {
    MDNode &N = *Nodes[Next];
    for (unsigned I = 0; I < N.getNumOperands(); ++I) {
      // A variable may repeat its name, where nothing reads it.
      if (isa<DIGlobalVariable>(N) && I == 4)
        continue;
      if (auto *Operand = dyn_cast_or_null<MDNode>(N.getOperand(I))) {
        Nodes.insert(Operand);
      } else if (isa_and_nonnull<MDString>(N.getOperand(I)) && !Index--) {
        N.replaceOperandWith(I, MDTuple::getDistinct(M.getContext(), {}));
        return true;
      }
    }
  }
  return false;
}

TEST(DamagedNames, AreRefusedByTheVerifierAndLeftOutByTheWriter) {
  for (unsigned Index = 0;; ++Index) {
    SCOPED_TRACE(Index);
    WithContext Fresh;
    std::unique_ptr<Module> M = Fresh.parse(EveryKindOfName);
    if (!damageString(*M, Index)) {
      EXPECT_GT(Index, 30U);
      break;
    }
    TranslatorOpts Opts;
    Opts.setVerifyEnabled(true);
    EXPECT_TRUE(contains(toString(toSPIRV(*M, Opts).takeError()),
                         "a name in the debug information is not a string"));
    Opts.setVerifyEnabled(false);
    Opts.enableAllExtensions();
    for (DebugInfoEIS Set : {DebugInfoEIS::OpenCL_DebugInfo_100,
                             DebugInfoEIS::NonSemantic_Shader_DebugInfo_100,
                             DebugInfoEIS::NonSemantic_Shader_DebugInfo_200}) {
      Opts.setDebugInfoEIS(Set);
      EXPECT_EQ(toString(toSPIRV(*M, Opts).takeError()), "");
    }
  }
}

} // namespace
