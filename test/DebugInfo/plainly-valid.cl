// What clang gives by default for a type that points to itself passes spirv-val as it is, checksums included.
// RUN: clang --target=spir64 -cl-std=CL1.2 -O0 -g -gdwarf-5 -c -emit-llvm %s -o %t.bc
// RUN: %write(%t.bc) > %t.spt
// RUN: %read() | FileCheck %s
// RUN: %write(%t.bc %shader100) > %t.spt
// RUN: %read() | FileCheck %s

// CHECK: !DIFile(filename: "plainly-valid.cl", {{.*}} checksumkind: CSK_MD5
// CHECK: ![[#POINTER:]] = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: ![[#CELL:]],
// CHECK: ![[#CELL]] = {{.*}}name: "cell",
// CHECK: name: "rest", scope: ![[#CELL]], {{.*}} baseType: ![[#POINTER]],
struct cell {
  float head;
  global struct cell *rest;
};

kernel void drop_second(global struct cell *list) { list->rest = list->rest->rest; }
