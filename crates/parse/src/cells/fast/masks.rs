//! Masks with one bit for each of 64 bytes, the first byte in the lowest bit.

use fearless_simd::{prelude::*, u8x64};

use super::WINDOW;

/// The offsets among the window's first 64 at which the text starts.
#[inline(always)]
pub(super) fn find<S: Simd>(simd: S, window: &[u8; WINDOW], text: &[u8]) -> u64 {
    let mut offsets = u64::MAX;
    for (&byte, bytes) in text.iter().zip(window.windows(64)) {
        offsets &= u8x64::from_slice(simd, bytes).simd_eq(u8x64::splat(simd, byte)).to_bitmask();
    }
    offsets
}

/// [`gather`], in one instruction where there is one.
#[inline(always)]
pub(super) fn gather_with<S: Simd>(simd: S, bits: u64, mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn extract(avx2: Avx2, bits: u64, mask: u64) -> u64 {
                std::arch::x86_64::_pext_u64(bits, mask)
            }
        );
        return extract(avx2, bits, mask);
    }
    let _ = simd;
    gather(bits, mask)
}

/// The bits that lie under the mask, moved together at the low end.
#[inline(always)]
pub(crate) fn gather(bits: u64, mut mask: u64) -> u64 {
    // Each bit falls by the number of holes below it. Round `n` moves the bits for which that number
    // has bit `n` set, as a running parity of every 2^n-th hole tells.
    let (mut bits, mut holes) = (bits & mask, !mask << 1);
    for round in 0..6 {
        let odd = (0..6).fold(holes, |parity, step| parity ^ parity << (1 << step));
        let moving = odd & mask;
        mask = mask & !moving | moving >> (1 << round);
        bits = bits & !moving | (bits & moving) >> (1 << round);
        holes &= !odd;
    }
    bits
}

/// A bit at every multiple of `step`.
#[inline(always)]
pub(super) fn multiples(mut step: usize) -> u64 {
    let mut mask = 1;
    while step < 64 {
        mask |= mask << step;
        step *= 2;
    }
    mask
}
