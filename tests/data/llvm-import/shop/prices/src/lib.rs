pub mod bulk {
    #[inline(never)]
    pub fn total(count: u32) -> u32 {
        count * 8
    }
}

#[inline(never)]
pub fn nth(prices: &[u32], at: usize) -> u32 {
    prices[at]
}
