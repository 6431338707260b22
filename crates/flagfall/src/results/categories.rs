//! `flagfall categories`.

use std::path::{Path, PathBuf};

use clap::Args;
use flagfall_formats::{entries, scheme};
use flagfall_pairing::national::{Classification, Rules, Scheme, Status};

use super::event::{Common, Event, sixty_moves};
use super::{print, warn};
use crate::exit::{Exit, Outcome};
use crate::input;
use crate::output::{Cell, Rows};
use crate::pairing::refusal;

/// Work out national ratings, norms and categories from a TRF and a federation's scheme
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall categories club.trf --clubs entries.csv
  flagfall categories --print-scheme > ours.txt
  flagfall categories club.trf --scheme ours.txt --earlier-norm 4:CM:9 --explain 4")]
pub(crate) struct Arguments {
    #[command(flatten)]
    common: Option<Common>,
    /// The scheme file [default: Romania's of 2005]
    #[arg(long, value_name = "FILE")]
    scheme: Option<PathBuf>,
    /// Print Romania's scheme file, to complete or to adapt
    #[arg(long, exclusive = true)]
    print_scheme: bool,
    /// An entry list with the players' clubs, which a TRF does not have
    #[arg(long, value_name = "FILE")]
    clubs: Option<PathBuf>,
    /// A norm made in another event; may be repeated
    #[arg(long, value_name = "START:CLASS:GAMES")]
    earlier_norm: Vec<String>,
    /// Start numbers of those whose forfeit losses are excused
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    excused: Vec<u32>,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let Some(common) = self.common.filter(|_| !self.print_scheme) else {
            return print(scheme::ROMANIA_2005);
        };
        let mut event = common.open()?;
        if let Some(path) = &self.clubs {
            take_clubs(&mut event, path)?;
        }
        let mut rules = rules(&event, read_scheme(self.scheme.as_deref())?);
        for player in event.players(&self.excused)? {
            rules.records.entry(player).or_default().excused = true;
        }
        for norm in &self.earlier_norm {
            add_earlier_norm(&event, norm, &mut rules)?;
        }
        let classification = Classification::of(&event.trf.tournament, &rules);
        match event.explain {
            Some(player) => print(classification.explain(&event.trf.tournament, player)),
            None => rows(&event, &rules.scheme, &classification).print(event.format),
        }
    }
}

fn read_scheme(path: Option<&Path>) -> Outcome<Scheme> {
    let bytes = path.map_or_else(|| Ok(scheme::ROMANIA_2005.into()), input::read)?;
    let scheme = scheme::read(&bytes)
        .map_err(|error| refusal(path.unwrap_or(Path::new("the built-in scheme")), &error))?;
    if !scheme.missing.is_empty() {
        warn(format!("the federation has yet to supply: {}", scheme.missing.join(", ")));
    }
    Ok(scheme)
}

fn rules(event: &Event, scheme: Scheme) -> Rules {
    let mut rules = Rules::new(scheme);
    rules.minutes = event.time_control().map(|control| sixty_moves(&control).as_secs() / 60);
    rules.rounds_a_day = event.most_rounds_a_day();
    for listed in &event.trf.national {
        let record = rules.records.entry(listed.player).or_default();
        (record.rating, record.class) = (listed.rating, rules.scheme.class(&listed.class));
        if record.class.is_none() && !listed.class.is_empty() {
            let name = &event.trf.tournament[listed.player].name;
            warn(format!("{name} has the class {:?}, which is not in the scheme", listed.class));
        }
    }
    rules
}

/// Matches by FIDE id where both have one, and otherwise by name.
fn take_clubs(event: &mut Event, path: &Path) -> Outcome {
    let list = entries::read(&input::read(path)?, &entries::Options::default())
        .map_err(|error| refusal(path, &error))?;
    let listed: Vec<_> =
        list.entrants.iter().map(|e| (entries::name_key(&e.player.name), &e.player)).collect();
    for player in &mut event.trf.tournament.players {
        let key = entries::name_key(&player.name);
        let mut same =
            listed.iter().filter(|(name, other)| match (player.fide_id, other.fide_id) {
                (Some(id), Some(other)) => id == other,
                _ => *name == key,
            });
        match (same.next(), same.next()) {
            (Some((_, only)), None) => player.club.clone_from(&only.club),
            _ => warn(format!("{}: no single line is {}'s", path.display(), player.name)),
        }
    }
    Ok(())
}

fn add_earlier_norm(event: &Event, text: &str, rules: &mut Rules) -> Outcome {
    let refuse = |cause: &str| Exit::BadInput.because(format!("--earlier-norm {text:?}: {cause}"));
    let [start, class, games] = text.split(':').collect::<Vec<_>>()[..] else {
        return Err(refuse("write the start number, the class and the games, like 4:CM:9"));
    };
    let class = rules.scheme.class(class).ok_or_else(|| refuse("the scheme has no such class"))?;
    let games = games.trim().parse().map_err(|_| refuse("the games are not a number"))?;
    rules.records.entry(event.player(start)?).or_default().norms.push((class, games));
    Ok(())
}

fn rows(event: &Event, scheme: &Scheme, classification: &Classification) -> Rows {
    let name = |class: usize| &scheme.classes[class].name;
    let mut rows =
        Rows::new(["start", "name", "rating", "new_rating", "class", "final_class", "norms"]);
    for row in classification.rows() {
        let norms = row.norms.iter().filter_map(|(class, status)| match status {
            Status::Made(norm) if norm.to_confirm.is_empty() => Some(name(*class).clone()),
            Status::Made(_) => Some(format!("{} (to confirm)", name(*class))),
            Status::Undecided(_) => Some(format!("{} (undecided)", name(*class))),
            _ => None,
        });
        rows.push(event.cells(row.player).into_iter().chain([
            Cell::number(row.rating),
            Cell::optional_number(row.new_rating),
            row.class.map(name).map_or(Cell::Empty, Cell::text),
            row.final_class.map(name).map_or(Cell::Empty, Cell::text),
            Cell::text(norms.collect::<Vec<_>>().join("; ")),
        ]));
    }
    rows
}
