// RUN: clang --target=spir64 -cl-std=CL2.0 -O0 -g -gdwarf-4 -c -emit-llvm %s -o %t.bc
// RUN: %write(%t.bc) | FileCheck %s --check-prefix=SPIRV -DSET=OpenCL.DebugInfo.100
// RUN: %read() | FileCheck %s
// RUN: %write(%t.bc %shader100) | FileCheck %s --check-prefix=SPIRV -DSET=NonSemantic.Shader.DebugInfo.100
// RUN: %read() | FileCheck %s
// RUN: %write-200(%t.bc) | FileCheck %s --check-prefix=SPIRV -DSET=NonSemantic.Shader.DebugInfo.200
// RUN: %read() | FileCheck %s
// SPIRV-Tools does not know the legacy set's name.
// RUN: llvm-spirv %t.bc -spirv-debug-info-version=legacy -o %t.spv
// RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV -DSET=SPIRV.debug
// RUN: %read() | FileCheck %s

// SPIRV: ExtInstImport [[#]] "[[SET]]"

// CHECK: @table = {{.*}} !dbg
// CHECK-DAG: !DIGlobalVariable(name: "table", {{.*}} line: [[#@LINE+4]],
// CHECK-DAG: !DICompositeType(tag: DW_TAG_array_type, baseType: ![[#]], size: 192, elements: ![[#DIMS:]])
// CHECK-DAG: ![[#DIMS]] = !{![[#]], ![[#]]}
// CHECK-DAG: !DISubrange(count: 2)
global int table[2][3];

// CHECK-DAG: !DIEnumerator(name: "Back", value: -1)
enum Way { Back = -1, Forth = 1 };

// CHECK-DAG: !DICompositeType(tag: DW_TAG_union_type, name: "Cell", {{.*}} size: 128,
union Cell { float position[4]; enum Way way; };

// CHECK-DAG: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: ![[#]], size: 64, dwarfAddressSpace: 3)
// CHECK-DAG: !DIDerivedType(tag: DW_TAG_volatile_type,
// CHECK-DAG: !DILocalVariable(name: "cell", arg: 2,
kernel void k(local volatile int *shared, global union Cell *cell) { cell->way = *shared + table[1][2]; }
