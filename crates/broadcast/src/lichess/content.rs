//! A round's games as Lichess needs them, which is not quite as a PGN file has them.

use flagfall_hall::PublicSnapshot;
use flagfall_proto::v1::GameResult;
use ring::digest::{SHA256, digest};

use super::entries::Entry;
use super::feed::Feed;
use super::teams;

/// Lichess reads a time control of up to this many seconds as minutes.
const READ_AS_MINUTES: u32 = 180;

/// What one push holds.
#[derive(Default)]
pub(super) struct Content {
    pub(super) pgn: String,
    pub(super) games: Vec<Game>,
    /// Of the tags that only a reset takes back. Lichess never removes a tag, adds its own for a
    /// player whom it finds on FIDE's list, and keeps a start position once there are moves.
    pub(super) checksums: Vec<u32>,
}

pub(super) struct Game {
    pub(super) id: u32,
    pub(super) plies: usize,
    pub(super) is_over: bool,
}

impl Content {
    pub(super) fn of(feed: &Feed, public: &PublicSnapshot) -> Self {
        let mut content = Self::default();
        let Ok(round) = public.round_heading(feed.plan.section, feed.round) else { return content };
        let games = feed.entries.iter().filter_map(|&entry| match entry {
            Entry::Game(id) => public.game(id).ok(),
            Entry::EmptyBoard(running_number) => teams::as_a_game(round, running_number),
        });
        for mut game in games {
            let overruling = teams::overruling(round, &game);
            game.set_result(overruling.unwrap_or(game.result()));
            let (id, is_over) = (game.id, game.result() != GameResult::Unspecified);
            content.games.push(Game { id, plies: game.plies.len(), is_over });
            let mut pgn = public.pgn_of(game);
            if overruling.is_some() && !pgn.contains("\n[Termination ") {
                pgn = pgn.replacen("\n\n", "\n[Termination \"adjudication\"]\n\n", 1);
            }
            content.add(id, &pgn);
        }
        content
    }

    fn add(&mut self, game: u32, pgn: &str) {
        let Some((heading, moves)) = pgn.split_once("\n\n") else { return };
        let (mut pairing, mut termination) = (game.to_string(), None);
        for line in heading.lines() {
            let (name, value) = line.trim_matches(['[', ']']).split_once(' ').unwrap_or_default();
            match name.trim_start_matches("White").trim_start_matches("Black") {
                "" | "Elo" | "Title" | "FideId" | "FEN" | "Variant" => pairing += line,
                // Apart from the rest, since adding it to a game needs no reset.
                "Termination" => termination = Some(checksum(&format!("{game}{line}"))),
                // One side's time would be taken for the time of both.
                "TimeControl" if name != "TimeControl" => continue,
                "TimeControl" => {
                    let control = time_control(value.trim_matches('"'));
                    self.pgn.extend(control.map(|it| format!("[TimeControl \"{it}\"]\n")));
                    continue;
                }
                _ => {}
            }
            self.pgn.extend([line, "\n"]);
        }
        // With no id at all, Lichess would show the player as any namesake on FIDE's list.
        for tag in ["[WhiteFideId ", "[BlackFideId "] {
            if !heading.lines().any(|line| line.starts_with(tag)) {
                self.pgn.extend([tag, "\"0\"]\n"]);
            }
        }
        self.pgn.extend(["\n", moves]);
        self.checksums.push(checksum(&pairing));
        self.checksums.extend(termination);
    }
}

/// `None` for a control that Lichess would misread however it is written.
fn time_control(pgn: &str) -> Option<String> {
    let (time, increment) = pgn.split_at(pgn.find('+').unwrap_or(pgn.len()));
    match time.parse::<u32>() {
        Ok(seconds @ ..=READ_AS_MINUTES) => {
            seconds.is_multiple_of(60).then(|| format!("{}{increment}", seconds / 60))
        }
        // It has no way to give the two sides different times.
        _ if pgn.starts_with('W') => None,
        _ => Some(pgn.to_owned()),
    }
}

fn checksum(text: &str) -> u32 {
    let hash = digest(&SHA256, text.as_bytes());
    hash.as_ref().first_chunk().copied().map_or(0, u32::from_be_bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_time_control_is_given_in_minutes_or_not_at_all() {
        for (pgn, sent) in [
            ("180+2", Some("3+2")),
            ("60", Some("1")),
            ("90+1", None),
            ("181", Some("181")),
            ("W300-B240", None),
            ("5400+30", Some("5400+30")),
            ("40/5400+30:1800+30", Some("40/5400+30:1800+30")),
        ] {
            assert_eq!(time_control(pgn).as_deref(), sent, "{pgn}");
        }
    }
}
