//! Files named on the command line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::exit::{Exit, Failure, Outcome};

/// Far above any real event: 9,999 players over 30 rounds make a TRF of 4 MB.
const MAX_FILE_MIB: u64 = 256;

/// Reads a whole file, or standard input for `-`.
pub(crate) fn read(path: &Path) -> Outcome<Vec<u8>> {
    let limit = MAX_FILE_MIB << 20;
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        io::stdin().lock().take(limit + 1).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
    };
    if read.map_err(|error| Failure::file(path, &error))? as u64 > limit {
        let message = format!("{}: larger than the limit of {MAX_FILE_MIB} MiB", path.display());
        return Err(Exit::TooLarge.because(message));
    }
    Ok(bytes)
}
