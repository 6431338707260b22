//! A game of a published round, and its result.

use crate::knockout::GameStage;
use flagfall_rules::{Award, Color};

use crate::{Day, GameId, Pairing, PlayerId, SectionId};

/// A game of a published round.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Its id.
    pub id: GameId,
    /// The last entry that changed its players or its result.
    pub revision: u64,
    /// Its section.
    pub section: SectionId,
    /// Its round's number.
    pub round: u32,
    /// Its match's place in the pairing, from 1.
    pub board: u32,
    /// Its place in a match of several games, from 1.
    pub leg: Option<u32>,
    /// What it is played under, in a knockout.
    pub stage: Option<Box<GameStage>>,
    /// Who has White.
    pub white: PlayerId,
    /// Who has Black.
    pub black: PlayerId,
    /// Its place in the hall. Absent while it is postponed.
    pub table: Option<u32>,
    /// The revision at which it came to that table.
    pub seated_revision: u64,
    /// The day of play, if it is not its round's.
    pub date: Option<Day>,
    /// How it ended, once an arbiter has confirmed that.
    pub finish: Option<Finish>,
    /// Who last entered or cleared its result. Empty: nobody has.
    pub entered_by: String,
    /// The result as a second person entered it.
    pub second_result: Option<Award>,
    /// Who that was.
    pub second_by: String,
}

/// A confirmed result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// What counts for the standings and for pairing.
    pub scored: Scored,
    /// A correction that came too late for those, and counts for ratings and norms alone.
    pub correction: Option<Scored>,
    /// The result is a forfeit that follows from a withdrawal.
    pub by_leaving: bool,
}

/// A result, and whether it is rated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scored {
    /// The result.
    pub result: Award,
    /// It is scored but not rated, because the players did not both move.
    pub unrated: bool,
}

impl Game {
    /// Game `leg` of a match, yet to be played. The colours alternate from the pairing's.
    pub fn new(
        id: GameId,
        (section, round): (SectionId, u32),
        board: u32,
        pairing: Pairing,
        leg: Option<u32>,
    ) -> Self {
        let [white, black] = Self::colours(pairing.players(), leg);
        Self {
            id,
            revision: 0,
            section,
            round,
            board,
            leg,
            stage: None,
            white,
            black,
            table: pairing.table,
            seated_revision: 0,
            date: None,
            finish: None,
            entered_by: String::new(),
            second_result: None,
            second_by: String::new(),
        }
    }

    /// White and Black in game `leg` of a match between these sides.
    pub fn colours([first, second]: [PlayerId; 2], leg: Option<u32>) -> [PlayerId; 2] {
        if leg.is_some_and(|leg| leg.is_multiple_of(2)) { [second, first] } else { [first, second] }
    }

    /// White and Black.
    pub fn players(&self) -> [PlayerId; 2] {
        [self.white, self.black]
    }

    /// The player of one colour.
    pub fn player(&self, side: Color) -> PlayerId {
        side.fold_wb(self.white, self.black)
    }

    /// Whether this player is one of its two.
    pub fn has_player(&self, player: PlayerId) -> bool {
        self.players().contains(&player)
    }

    /// Whether it is its match's first game, or the only one.
    pub fn opens_match(&self) -> bool {
        self.leg.is_none_or(|leg| leg == 1)
    }

    /// Whether it is to be played on another day, and has no table.
    pub fn is_postponed(&self) -> bool {
        self.table.is_none()
    }

    /// Whether it has a confirmed result.
    pub fn is_finished(&self) -> bool {
        self.finish.is_some()
    }

    /// What counts for the standings.
    pub fn scored(&self) -> Option<Scored> {
        Some(self.finish?.scored)
    }

    /// The result in the standings.
    pub fn result(&self) -> Option<Award> {
        Some(self.scored()?.result)
    }

    /// What counts for ratings and norms.
    pub fn as_rated(&self) -> Option<Scored> {
        self.correction().or(self.scored())
    }

    /// The result that counts for ratings and norms.
    pub fn rated_result(&self) -> Option<Award> {
        Some(self.as_rated()?.result)
    }

    /// A correction that counts for ratings and norms alone.
    pub fn correction(&self) -> Option<Scored> {
        self.finish?.correction
    }

    /// Whether its result was reached over the board.
    pub fn was_played(&self) -> bool {
        self.result().is_some_and(Award::is_played)
    }

    /// Whether its result is a forfeit.
    pub fn was_forfeited(&self) -> bool {
        self.is_finished() && !self.was_played()
    }

    /// Whether its result is a forfeit that follows from a withdrawal.
    pub fn was_forfeited_by_leaving(&self) -> bool {
        self.finish.is_some_and(|finish| finish.by_leaving)
    }

    /// The sides that lost it by forfeit, White first.
    pub fn forfeiters(&self) -> impl Iterator<Item = Color> + use<> {
        let result = self.result();
        [Color::White, Color::Black]
            .into_iter()
            .filter(move |&side| result.is_some_and(|it| it.is_forfeit_of(side)))
    }
}

impl From<Scored> for Finish {
    fn from(scored: Scored) -> Self {
        Self { scored, correction: None, by_leaving: false }
    }
}

impl Scored {
    /// A result. Only one that was played can be unrated.
    pub fn new(result: Award, unrated: bool) -> Self {
        Self { result, unrated: unrated && result.is_played() }
    }
}

/// A result as it is written, with `*` for none.
pub fn notation(result: Option<Award>) -> &'static str {
    result.map_or("*", Award::name)
}
