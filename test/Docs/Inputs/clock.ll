target triple = "spir64-unknown-unknown"

declare spir_func i64 @_Z27__spirv_ReadClockKHR_Rulongi(i32)

define spir_func i64 @f() {
  %now = call spir_func i64 @_Z27__spirv_ReadClockKHR_Rulongi(i32 1)
  ret i64 %now
}
