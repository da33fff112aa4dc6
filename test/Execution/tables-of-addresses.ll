; Tables of addresses work on a device with no variables in global memory: strings, a cycle, and a table in a table.
; RUN: %execute(%s --spirv-device=opencl1.2) 1 2 | FileCheck %s --match-full-lines
; CHECK: out: 77 14 a 0 1

target triple = "spirv64"

%node = type { i32, ptr }
@one = private constant [4 x i8] c"one\00"
@two = private constant [4 x i8] c"two\00"
@names = private constant [2 x ptr] [ptr @one, ptr getelementptr (i8, ptr @two, i64 1)]
@tables = private constant [2 x ptr] [ptr null, ptr @names]
@first = private constant %node { i32 10, ptr @second }
@second = private constant %node { i32 20, ptr @first }, align 64

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %i = load i32, ptr addrspace(1) %in
  %table.slot = getelementptr ptr, ptr @tables, i32 %i
  %table = load ptr, ptr %table.slot
  %name.slot = getelementptr ptr, ptr %table, i32 %i
  %name = load ptr, ptr %name.slot
  %letter = load i8, ptr %name
  %code = zext i8 %letter to i32
  store i32 %code, ptr addrspace(1) %out

  %next.slot = getelementptr ptr, ptr @first, i32 %i
  %next = load volatile ptr, ptr %next.slot
  %a = load i32, ptr %next
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %a, ptr addrspace(1) %out1
  %back.slot = getelementptr ptr, ptr %next, i32 %i
  %back = load ptr, ptr %back.slot
  %b = load i32, ptr %back
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %b, ptr addrspace(1) %out2

  ; An address keeps its variable's alignment, and equals that variable's own.
  %bits = ptrtoint ptr %next to i32
  %low = and i32 %bits, 63
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %low, ptr addrspace(1) %out3
  %same = icmp eq ptr %back, @first
  %same32 = zext i1 %same to i32
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %same32, ptr addrspace(1) %out4
  ret void
}
