fn main() {
    let count = std::env::args().count() as u32;
    println!("{}", tax::added(prices::bulk::total(count)));
}
