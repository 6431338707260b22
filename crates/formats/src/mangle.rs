//! Damaged copies of a file, for tests.

/// How many cases a property test tries: `usual`, unless `FLAGFALL_CASES` says more.
pub(crate) fn cases(usual: u64) -> u64 {
    std::env::var("FLAGFALL_CASES").map_or(usual, |count| usual.max(count.parse().unwrap()))
}

/// At least `count` seeded copies of `original`, each with a few bytes changed, added, moved or cut.
pub(crate) fn variations(original: &[u8], count: u64) -> impl Iterator<Item = Vec<u8>> {
    const PIECES: [&str; 16] = [
        "0",
        "9",
        " ",
        "\n",
        "\r",
        "\t",
        "é",
        "王",
        "\"",
        ",",
        "-",
        "{",
        "(",
        "[",
        "\\",
        "99999999999999999999",
    ];
    (0..cases(count)).map(move |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut bytes = original.to_vec();
        for _ in 0..rng.usize(1..5) {
            let at = rng.usize(..=bytes.len());
            let end = (at + rng.usize(..3).pow(3)).min(bytes.len());
            let from = rng.usize(..original.len());
            let insert = match rng.u8(..8) {
                0 => vec![rng.u8(..)],
                1 => original[from..(from + 40).min(original.len())].to_vec(),
                2 => Vec::new(),
                _ => PIECES[rng.usize(..PIECES.len())].into(),
            };
            bytes.splice(at..end, insert);
        }
        if rng.u8(..10) == 0 {
            bytes.truncate(rng.usize(..=bytes.len()));
        }
        bytes
    })
}
