; Adding 1.5 * 2^23 and taking it away rounds 2.75 to 3, if the sum is hidden
; from fast math: by a tied operand, a memory operand, or a memory clobber.
; A frozen load of memory that nobody wrote equals itself.

; RUN: %execute(%s) 0x40300000 | FileCheck %s --match-full-lines
; CHECK: out: 40400000 40400000 40400000 2a

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %operand = alloca float
  %escaped = alloca float
  %unset = alloca i32
  %x = load float, ptr addrspace(1) %in, align 4
  %sum = fadd fast float %x, 12582912.0

  %tied = call float asm "", "=r,0"(float %sum)
  %first = fsub fast float %tied, 12582912.0
  store float %first, ptr addrspace(1) %out, align 4

  store float %sum, ptr %operand
  call void asm "", "=*m,*m"(ptr elementtype(float) %operand, ptr elementtype(float) %operand)
  %reloaded = load float, ptr %operand
  %second = fsub fast float %reloaded, 12582912.0
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store float %second, ptr addrspace(1) %out1, align 4

  call void asm sideeffect "", "r"(ptr %escaped)
  store float %sum, ptr %escaped
  call void asm sideeffect "", "~{memory}"()
  %clobbered = load float, ptr %escaped
  %third = fsub fast float %clobbered, 12582912.0
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store float %third, ptr addrspace(1) %out2, align 4

  %raw = load i32, ptr %unset
  %frozen = freeze i32 %raw
  %more = add i32 %frozen, 42
  %difference = sub i32 %more, %frozen
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %difference, ptr addrspace(1) %out3, align 4
  ret void
}
