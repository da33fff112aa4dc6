target triple = "spir64"

@left = addrspace(1) global i32 1
@right = addrspace(1) global i32 2
@table = addrspace(1) constant [2 x ptr addrspace(1)] [ptr addrspace(1) @left, ptr addrspace(1) @right]

define spir_kernel void @count(ptr addrspace(1) dereferenceable(8) %total, i64 %which) {
  %slot = getelementptr [2 x ptr addrspace(1)], ptr addrspace(1) @table, i64 0, i64 %which
  %counter = load ptr addrspace(1), ptr addrspace(1) %slot
  %old = atomicrmw add ptr addrspace(1) %counter, i32 5 seq_cst
  fence release
  %swapped = cmpxchg ptr addrspace(1) %total, i32 0, i32 %old acquire monotonic
  ret void
}
