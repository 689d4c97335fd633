#[inline(never)]
pub fn per_dozen(total: u32) -> u32 {
    total / 4 / 3
}
