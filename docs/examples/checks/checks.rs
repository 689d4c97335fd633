#[inline(never)]
pub fn gather(table: &[u32], places: &[usize]) -> u32 {
    let mut sum = 0;
    for &place in places {
        sum ^= table[place];
    }
    sum
}
