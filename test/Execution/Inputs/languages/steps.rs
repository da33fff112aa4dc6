// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Trait objects, an enum with payloads, Option, iterators and 128-bit arithmetic.

#![no_std]

trait Step {
    fn apply(&mut self, x: u32) -> Option<u32>;
}

struct Total(u32);
impl Step for Total {
    fn apply(&mut self, x: u32) -> Option<u32> {
        self.0 = self.0.checked_add(x)?;
        Some(self.0)
    }
}

enum Rule<'a> {
    Divide(u32),
    Lookup(&'a [u32]),
    Call(fn(u32) -> u32),
}
impl Step for Rule<'_> {
    fn apply(&mut self, x: u32) -> Option<u32> {
        match self {
            Rule::Divide(by) => x.checked_div(*by),
            Rule::Lookup(table) => table.get(x as usize).copied(),
            Rule::Call(function) => Some(function(x)),
        }
    }
}

#[inline(never)]
fn fold(step: &mut dyn Step, words: &[u32]) -> u32 {
    words.iter().filter_map(|&word| step.apply(word)).fold(0, |hash, x| hash.rotate_left(5) ^ x)
}

#[no_mangle]
pub extern "C" fn k(input: &[u32; 4], out: &mut [u32; 6]) {
    out[0] = fold(&mut Total(u32::MAX - 12), input);
    out[1] = fold(&mut Rule::Divide(input[0]), input);
    out[2] = fold(&mut Rule::Lookup(&[10, 20, 30, 40, 50, 60]), input);
    out[3] = fold(&mut Rule::Call(if input[0] > 2 { u32::reverse_bits } else { u32::count_ones }), input);
    let wide = input.iter().fold(u128::MAX / 3, |product, &x| product.wrapping_mul(x.into()) ^ 1 << 100);
    out[4] = (wide % 1_000_000_007) as u32;
    out[5] = core::hint::black_box(input[1]) + 1;
}
