// A kernel that is read alone has its debug information, and no other's.

// RUN: %opencl -g -gdwarf-4 -cl-std=CL2.0
// DEFINE: %{check} = %read(--entry-point=kept) | FileCheck %s --implicit-check-not=other
// RUN: %write(%t.bc) > /dev/null && %{check}
// RUN: %write(%t.bc --spirv-debug-info-version=nonsemantic-shader-100) > /dev/null && %{check}

// CHECK: @total = {{.*}} !dbg
// CHECK: define spir_kernel void @kept({{.*}} !dbg
// CHECK-DAG: !DIGlobalVariable(name: "total"
// CHECK-DAG: !DISubprogram(name: "kept"
// CHECK-DAG: !DISubprogram(name: "inlined"
// CHECK-DAG: !DILocalVariable(name: "p"
// CHECK-DAG: !DIDerivedType(tag: DW_TAG_member, name: "x"

struct point { int x; };
struct other_type { int y; };
global int total, other_total;

int inlined(int v) { return total += v; }
kernel void kept(global struct point *p) { p->x = inlined(p->x); }
kernel void other(global struct other_type *q) { other_total = inlined(q->y); }
