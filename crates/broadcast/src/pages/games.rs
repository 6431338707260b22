//! A round's boards, and one game.

use askama::Template;
use flagfall_hall::Refusal;
use flagfall_proto::v1::PublicGame;

use super::teams::TeamLabel;
use super::{Frame, Link, Pages, PlayerLabel, board_text, html, result_text};
use crate::resource::Resource;

#[derive(Template)]
#[template(path = "boards.html")]
struct BoardsPage<'a> {
    frame: Frame<'a>,
    rounds: Vec<Link>,
    section: u32,
    round: u32,
    last_board: u32,
}

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage<'a> {
    frame: Frame<'a>,
    game: &'a PublicGame,
    white: PlayerLabel<'a>,
    black: PlayerLabel<'a>,
    /// The games before and after it in its round.
    previous: Option<u32>,
    next: Option<u32>,
}

impl Pages<'_> {
    pub(crate) fn boards(&self, section: u32, round: u32) -> Result<String, Refusal> {
        if self.public.section(section)?.teams.is_some() {
            return self.live_matches(section, round);
        }
        self.public.round_heading(section, round)?;
        let (about, games) = (self.public.section(section)?, self.public.game_ids(section, round));
        html(&BoardsPage {
            frame: self.frame(format!("Round {round}"), Some(about)),
            rounds: self.rounds(about, |round| Resource::Boards { section, round }),
            last_board: games.last().and_then(|&it| self.public.board_of(it)).map_or(0, |it| it.1),
            section,
            round,
        })
    }

    pub(crate) fn game(&self, game: &PublicGame) -> Result<String, Refusal> {
        let (white, black) =
            (PlayerLabel::of(game.white.as_ref()), PlayerLabel::of(game.black.as_ref()));
        let games = self.public.game_ids(game.section, game.round);
        let place = games.iter().position(|&id| id == game.id).unwrap_or(0);
        let title = format!("{} – {}", white.name, black.name);
        html(&GamePage {
            frame: self.frame(title, Some(self.public.section(game.section)?)),
            previous: place.checked_sub(1).and_then(|place| games.get(place)).copied(),
            next: games.get(place + 1).copied(),
            game,
            white,
            black,
        })
    }
}
