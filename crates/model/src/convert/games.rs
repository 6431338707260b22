//! Games and their results.

use flagfall_proto::v1::{self, GameResult};

use super::{award, day, result, text_or_empty, unless_zero};
use crate::{Finish, Game, GameId, PlayerId, Scored, SectionId};

/// A result from the schemas, with the field that says whether it is unrated.
pub fn scored(result: GameResult, unrated: bool) -> Option<Scored> {
    Some(Scored::new(award(result)?, unrated))
}

impl Scored {
    /// A result, or none, as the schemas' two fields: the result, and whether it is unrated.
    pub fn fields(scored: Option<Self>) -> (i32, bool) {
        scored.map_or((0, false), |it| (result(it.result).into(), it.unrated))
    }
}

impl From<v1::Game> for Game {
    fn from(written: v1::Game) -> Self {
        Self {
            id: GameId(written.id),
            revision: written.revision,
            section: SectionId(written.section),
            round: written.round,
            board: written.board,
            leg: unless_zero(written.leg),
            stage: written.stage.as_ref().map(|it| Box::new(it.into())),
            white: PlayerId(written.white),
            black: PlayerId(written.black),
            table: unless_zero(written.table),
            seated_revision: written.seated_revision,
            date: day(&written.date),
            finish: scored(written.result(), written.unrated).map(|in_the_standings| Finish {
                scored: in_the_standings,
                correction: scored(written.rating_result(), written.rating_unrated),
                by_leaving: written.forfeited_by_leaving,
            }),
            second_result: award(written.second_result()),
            entered_by: written.entered_by,
            second_by: written.second_by,
        }
    }
}

impl From<&Game> for v1::Game {
    fn from(game: &Game) -> Self {
        let (in_the_standings, unrated) = Scored::fields(game.scored());
        let (rating_result, rating_unrated) = Scored::fields(game.correction());
        Self {
            id: game.id.0,
            revision: game.revision,
            section: game.section.0,
            round: game.round,
            board: game.board,
            leg: game.leg.unwrap_or(0),
            stage: game.stage.as_deref().map(Into::into),
            white: game.white.0,
            black: game.black.0,
            table: game.table.unwrap_or(0),
            postponed: game.is_postponed(),
            seated_revision: game.seated_revision,
            date: text_or_empty(game.date),
            result: in_the_standings,
            unrated,
            rating_result,
            rating_unrated,
            forfeited_by_leaving: game.was_forfeited_by_leaving(),
            entered_by: game.entered_by.clone(),
            second_result: result(game.second_result).into(),
            second_by: game.second_by.clone(),
        }
    }
}
