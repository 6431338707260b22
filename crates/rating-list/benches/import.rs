//! Imports a list of FIDE's size, with invented rows, and searches it.
//!
//! `cargo bench -p flagfall-rating-list`

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use flagfall_rating_list::{Naming, RatingList, import};

const PLAYERS: u64 = 1_900_000;
const HEADINGS: &str =
    "Fed Sex Tit  WTit OTit           FOA SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag";

fn word(rng: &mut fastrand::Rng) -> String {
    let syllables =
        ["ka", "mo", "ri", "sen", "vic", "lu", "ba", "tor", "an", "el", "zé", "dor", "pi"];
    (0..rng.usize(3..6)).map(|_| syllables[rng.usize(..syllables.len())]).collect()
}

fn write_list(path: &Path, xml: bool) -> Result<(), Box<dyn Error>> {
    let mut archive = zip::ZipWriter::new(File::create(path)?);
    archive
        .start_file("list", zip::write::SimpleFileOptions::default().compression_level(Some(1)))?;
    let mut out = BufWriter::with_capacity(1 << 20, &mut archive);
    let mut rng = fastrand::Rng::with_seed(1);
    if xml {
        writeln!(out, "<playerslist>")
    } else {
        writeln!(out, "{:15}{:61}{HEADINGS}", "ID Number", "Name")
    }?;
    for index in 0..PLAYERS {
        let (id, rating) = (100_000 + 37 * index, rng.u16(1400..2800));
        let name = format!("{}, {}", word(&mut rng), word(&mut rng));
        if xml {
            writeln!(
                out,
                "<player>\n<fideid>{id}</fideid>\n<name>{name}</name>\n<country>NZL</country>\n\
                 <sex>F</sex>\n<title></title>\n<w_title></w_title>\n<o_title></o_title>\n\
                 <foa_title></foa_title>\n<rating>{rating}</rating>\n<games>0</games>\n<k>20</k>\n\
                 <rapid_rating>{rating}</rapid_rating>\n<rapid_games>0</rapid_games>\n\
                 <rapid_k>20</rapid_k>\n<blitz_rating>{rating}</blitz_rating>\n\
                 <blitz_games>0</blitz_games>\n<blitz_k>20</blitz_k>\n<birthday>1990</birthday>\n\
                 <flag></flag>\n</player>"
            )?;
        } else {
            let ratings = format!("{rating}  0   20 ").repeat(3);
            writeln!(out, "{id:<15}{name:61}NZL F{:32}{ratings}1990", "")?;
        }
    }
    writeln!(out, "{}", if xml { "</playerslist>" } else { "" })?;
    out.into_inner().map_err(|error| error.into_error())?;
    archive.finish()?;
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let (file, store) = (home.path().join("list.zip"), home.path().join("store"));
    for (form, xml) in [("TXT", false), ("XML", true)] {
        write_list(&file, xml)?;
        let started = Instant::now();
        let players = import(&file, &store, &Naming::default(), |_| {})?.list.players;
        println!("import {players} players from zipped {form}: {:.1?}", started.elapsed());
    }
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory: {}", peak.trim());
    }
    let mut rng = fastrand::Rng::with_seed(2);
    let query = |turn| match turn % 3 {
        0 => (100_000 + 37 * rng.u64(..PLAYERS)).to_string(),
        1 => word(&mut rng),
        _ => format!("{} {}", &word(&mut rng)[..1], word(&mut rng)),
    };
    let queries: Vec<_> = (0..300).map(query).collect();
    let (mut opening, mut both, mut kept) = (Vec::new(), Vec::new(), Vec::new());
    for query in &queries {
        let started = Instant::now();
        let list = RatingList::open(&store)?;
        opening.push(started.elapsed());
        std::hint::black_box(list.search(query, 20)?);
        both.push(started.elapsed());
    }
    let list = RatingList::open(&store)?;
    for query in &queries {
        let started = Instant::now();
        std::hint::black_box(list.search(query, 20)?);
        kept.push(started.elapsed());
    }
    for (what, mut times) in
        [("search the open list", kept), ("open it", opening), ("open it and search", both)]
    {
        times.sort();
        let worst = times.last().unwrap_or(&Duration::ZERO);
        println!("{what}: median {:.1?}, worst {worst:.1?}", times[times.len() / 2]);
    }
    Ok(())
}
