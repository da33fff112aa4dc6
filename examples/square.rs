// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The square of each number.

#![no_std]

extern "C" {
    // OpenCL C's function, by the name that clang gives it.
    #[link_name = "_Z13get_global_idj"]
    fn get_global_id(dimension: u32) -> usize;
}

#[no_mangle]
pub unsafe extern "C" fn k(input: *const f32, output: *mut f32) {
    let at = get_global_id(0);
    *output.add(at) = *input.add(at) * *input.add(at);
}
