//! `flagfall categories`.

use std::path::{Path, PathBuf};

use clap::Args;
use flagfall_formats::{entries, scheme};
use flagfall_pairing::national::Rules;
use flagfall_reports::{Printout, Request};
use flagfall_text::Table;

use super::event::{Event, Showing, Source};
use super::{print, warn};
use crate::exit::{Exit, Outcome};
use crate::input;
use crate::pairing::refusal;

/// Work out national ratings, norms and categories from a TRF and a federation's scheme
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall categories club.trf --clubs entries.csv
  flagfall categories --print-scheme > ours.txt
  flagfall categories club.trf --scheme ours.txt --earlier-norm 4:CM:9")]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Option<Source>,
    #[command(flatten)]
    showing: Showing,
    /// Print Romania's scheme file, to complete or to adapt
    #[arg(long, exclusive = true)]
    print_scheme: bool,
    /// The scheme file [default: Romania's of 2005]
    #[arg(long, value_name = "FILE")]
    scheme: Option<PathBuf>,
    #[command(flatten)]
    clubs: Clubs,
    #[command(flatten)]
    records: Records,
}

#[derive(Args)]
pub(super) struct Clubs {
    /// An entry list with the players' clubs, which a TRF does not have
    #[arg(long, value_name = "FILE")]
    clubs: Option<PathBuf>,
}

impl Clubs {
    pub(super) fn apply(&self, event: &mut Event) -> Outcome {
        self.clubs.as_ref().map_or(Ok(()), |path| take_clubs(event, path))
    }
}

#[derive(Args)]
pub(super) struct Records {
    /// A norm made in another event; may be repeated
    #[arg(long, value_name = "START:CLASS:GAMES")]
    earlier_norm: Vec<String>,
    /// Start numbers of those whose forfeit losses are excused
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    excused: Vec<u32>,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let Some(source) = self.source.filter(|_| !self.print_scheme) else {
            return print(scheme::ROMANIA_2005);
        };
        let mut event = source.open()?;
        self.clubs.apply(&mut event)?;
        self.records.apply(&mut event, self.scheme.as_deref())?;
        self.showing.show(&event, Request::new(Printout::Categories), Table::clone)
    }
}

impl Records {
    /// Under the scheme in that file, or else the one that is shipped.
    pub(super) fn apply(&self, event: &mut Event, path: Option<&Path>) -> Outcome {
        let bytes = path.map_or_else(|| Ok(scheme::ROMANIA_2005.into()), input::read)?;
        let scheme = scheme::read(&bytes)
            .map_err(|error| refusal(path.unwrap_or(Path::new("the built-in scheme")), &error))?;
        let mut rules = event.data.use_scheme(scheme).clone();
        for player in event.players(&self.excused)? {
            rules.records.entry(player).or_default().excused = true;
        }
        for norm in &self.earlier_norm {
            add_earlier_norm(event, norm, &mut rules)?;
        }
        event.data.national = Some(rules);
        Ok(())
    }
}

/// Matches by FIDE id where both have one, and otherwise by name.
fn take_clubs(event: &mut Event, path: &Path) -> Outcome {
    let list = entries::read(&input::read(path)?, &entries::Options::default())
        .map_err(|error| refusal(path, &error))?;
    let listed: Vec<_> =
        list.entrants.iter().map(|e| (entries::name_key(&e.player.name), &e.player)).collect();
    for player in &mut event.data.trf.tournament.players {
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
    let trf = &mut event.data.trf;
    trf.teams.iter_mut().for_each(|teams| teams.games.players.clone_from(&trf.tournament.players));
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
