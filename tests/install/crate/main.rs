//! A user's program: prints whether the pack in the first argument hides the second.

use softpedal::{Filter, Pack};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let mut filter = Filter::new();
    filter.add_pack(Pack::from_bytes(&std::fs::read(&arguments[1])?)?);
    println!("{}", filter.decide(arguments[2].as_str())?.hide);
    Ok(())
}
