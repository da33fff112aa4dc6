; Accesses keep their alignment, volatility and temporality.
; RUN: %write(%s) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK
; RUN: %write(%s --spirv-max-version=1.3) | FileCheck %s --check-prefix=OLD

target triple = "spir64-unknown-unknown"

define internal spir_func void @f(ptr addrspace(1) %p, ptr addrspace(3) %q, i64 %n) {
; CHECK: Variable [[#]] [[#]] 7
; BACK: %slot = alloca i32, align 16
  %slot = alloca i32, align 16
; CHECK: Load [[#]] [[#]] [[#]] 3 2
; BACK: load volatile i32, ptr addrspace(1) %p, align 2
  %x = load volatile i32, ptr addrspace(1) %p, align 2
; CHECK: Store [[#]] [[#]] 6 16
; BACK: store i32 %x, ptr %slot, align 16, !nontemporal
  store i32 %x, ptr %slot, align 16, !nontemporal !{i32 1}
; CHECK: CopyMemorySized [[#]] [[#]] [[#]] 2 8 2 4
; OLD: CopyMemorySized [[#]] [[#]] [[#]] 2 4 {{$}}
; BACK: @llvm.memcpy{{.*}} align 8 %p, {{.*}} align 4 %q, i64 %n, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) align 8 %p, ptr addrspace(3) align 4 %q, i64 %n, i1 false)
; CHECK: PtrCastToGeneric
  %wide = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
; CHECK: PtrEqual
; OLD-COUNT-2: ConvertPtrToU
; OLD: IEqual
  %null = icmp eq ptr addrspace(4) %wide, null
  ret void
}

; An internal function has the pointees that its body uses, and is written only if something names it.
!named = !{!99}
!99 = !{ptr @f}
