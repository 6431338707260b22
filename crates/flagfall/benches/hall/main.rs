//! The hall under load, through `flagfall serve` and `flagfall sim --report`.
//!
//! `cargo bench --bench hall [-- paced[=SECONDS] flat-out restart[=SECTIONS]]`

mod disk;
mod load;
mod restart;
mod served;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const PARTS: [&str; 3] = ["paced=300", "flat-out", "restart=10"];

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    let mut parts: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    if parts.is_empty() {
        parts = PARTS.map(String::from).into();
    }
    for part in parts {
        match part.split_once('=').unwrap_or((&part, "")) {
            ("paced", seconds) => load::paced(seconds.parse().unwrap_or(300)).await?,
            ("flat-out", _) => load::flat_out().await?,
            ("restart", sections) => restart::at_two_sizes(sections.parse().unwrap_or(10)).await?,
            _ => return Err(format!("{part} is none of {PARTS:?}").into()),
        }
    }
    Ok(())
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
