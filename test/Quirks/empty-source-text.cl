// A DebugSource has a text, which may be empty.

// RUN: %opencl -g -gdwarf-4
// RUN: %write(%t.bc) | FileCheck %s
// RUN: %write(%t.bc --spirv-disable-quirk=empty-source-text) | FileCheck %s --check-prefix=OFF
// CHECK: DebugSource [[#]] [[#]]
// OFF: DebugSource [[#]] {{$}}

kernel void k() {}
