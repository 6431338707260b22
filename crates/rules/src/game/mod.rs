//! A game, as a revisable reading of what its board reported.

mod clock_monitor;
mod ending;
mod fold;
mod input;
mod moves;
mod plies;
mod record;
mod rulings;
mod transcript;

use std::sync::Arc;
use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{ByColor, Color, Position as _};

use self::clock_monitor::ClockMonitor;
pub(crate) use self::clock_monitor::{ADDED_INCREMENT, PeriodTime};
pub use self::ending::{Award, Ending, EndingKind, Verdict};
pub use self::input::{Finding, Input};
pub(crate) use self::record::Record;
pub use self::record::{Ply, TakenBack};
pub use self::transcript::Transcript;
use crate::mate::plainly_cannot_mate;
use crate::{CanMate, Language, MateAnswer, MateQuestion, Penalty, Position, Terms, can_mate};

/// One game: a pure, deterministic fold over its [`Input`]s, which never fails.
///
/// The clock on the table is the authority. A game only observes readings, and no flag falls
/// unless one is reported. A clone or a move costs the same however long the game is.
#[derive(Clone, Debug)]
pub struct Game {
    terms: Arc<Terms>,
    pub(crate) record: Record,
    /// The line as it stands on the table after an illegal move, until that is ruled on or undone.
    held: Option<Box<Record>>,
    clocks: ByColor<Option<Duration>>,
    running: Option<Color>,
    /// Whether a reading has shown the clock running.
    started: bool,
    /// As a clock that counts them has reported.
    presses: Option<ByColor<u32>>,
    watches: ByColor<ClockMonitor>,
    ending: Option<Ending>,
    pub(crate) standing: InForce,
}

/// What offers, searches and earlier rulings have left in force.
#[derive(Clone, Debug, Default)]
pub(crate) struct InForce {
    offer: Option<Color>,
    penalties: Vec<Penalty>,
    /// How many of them were given in games that were annulled.
    pub(crate) annulled_penalties: usize,
    /// The searches so far, newest last. None is dropped, or its question would be asked for ever.
    answers: Vec<Arc<MateAnswer>>,
    /// The moves the side to move must choose from. Empty when it is free.
    bound_to: Vec<UciMove>,
    /// A move the arbiter entered, which the board may still report.
    entered: Option<UciMove>,
    paused: bool,
    /// The plies played when the game was adjourned.
    pub(crate) adjourned_at: Option<usize>,
    /// The side whose quickplay claim was postponed.
    pub(crate) postponed: Option<Color>,
    pub(crate) increment_added: bool,
}

impl Game {
    /// A game in which nothing has been reported.
    pub fn new(terms: Terms) -> Self {
        let record = Record::new(&terms.start);
        let (held, clocks, running, started, presses, watches, ending, standing) =
            Default::default();
        let terms = Arc::new(terms);
        let mut game = Self {
            terms,
            record,
            held,
            clocks,
            running,
            started,
            presses,
            watches,
            ending,
            standing,
        };
        game.look_at_the_board();
        game
    }

    /// What the game is played under.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Changes [`Terms::language`], which no result depends on.
    pub fn set_language(&mut self, language: Language) {
        Arc::make_mut(&mut self.terms).language = language;
    }

    /// The line on the board, with any void plies played after the ending.
    pub fn plies(&self) -> &[Ply] {
        &self.record.plies
    }

    /// How many [`Self::plies`] there are, which is cheaper to ask than that.
    pub fn ply_count(&self) -> usize {
        self.record.plies.len()
    }

    /// The last of them, likewise.
    pub fn last_ply(&self) -> Option<&Ply> {
        self.plies_newest_first().next()
    }

    /// [`Self::plies`] backwards. Unlike that, it keeps no second copy of a long game.
    pub fn plies_newest_first(&self) -> impl Iterator<Item = &Ply> {
        self.record.plies.newest_first()
    }

    /// The lines the arbiter took back, oldest first.
    pub fn taken_back(&self) -> &[TakenBack] {
        &self.record.taken_back
    }

    /// The positions the arbiter set, each with the number of plies before it.
    pub fn set_positions(&self) -> &[(usize, Position)] {
        &self.record.set
    }

    /// The position on the board, after any void plies too.
    pub fn position(&self) -> &Position {
        &self.record.position
    }

    /// The position after `ply` plies, if the game is that long.
    pub fn position_at(&self, ply: usize) -> Option<Position> {
        self.record.position_at(ply)
    }

    /// [`Self::position`] as a FEN.
    pub fn fen(&self) -> String {
        self.position().to_string()
    }

    /// [`Self::position_at`] as a FEN.
    pub fn fen_at(&self, ply: usize) -> Option<String> {
        self.position_at(ply).map(|position| position.to_string())
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.position().turn()
    }

    /// Each side's last reading, if there has been one.
    pub fn clocks(&self) -> ByColor<Option<Duration>> {
        self.clocks
    }

    /// The side whose clock runs: none before the start, in a pause and after the ending.
    pub fn running(&self) -> Option<Color> {
        self.running.filter(|_| self.ending.is_none())
    }

    /// How often the present position has stood on the board, this time included (9.2.3).
    pub fn repetitions(&self) -> usize {
        self.record.times_seen(self.position(), self.ply_count())
    }

    /// The plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.position().halfmoves()
    }

    /// The earliest ending, if there has been one.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The moves a side has completed.
    pub fn moves_by(&self, color: Color) -> u32 {
        self.record.moves_by(color)
    }

    /// How often each side has pressed a clock that counts, if one has reported.
    pub fn presses(&self) -> Option<ByColor<u32>> {
        self.presses
    }

    /// The moves that a side has completed, whether the record has them or only the clock counted them.
    pub fn moves_known(&self, color: Color) -> u32 {
        self.moves_by(color).max(self.presses.map_or(0, |presses| presses[color]))
    }

    /// Whether the clock has counted moves that the record lacks, so that the position is not known.
    pub fn is_position_unknown(&self) -> bool {
        let pressed = self.presses.map_or(0, |it| it.white as usize + it.black as usize);
        let was_set = self.set_positions().last().is_some_and(|&(at, _)| at == self.ply_count());
        pressed > self.ply_count() && !was_set
    }

    /// An illegal move and the plies played on from it. They join [`Self::plies`] if a ruling lets
    /// the move stand, and [`Self::taken_back`] otherwise.
    pub fn held(&self) -> &[Ply] {
        self.held.as_ref().and_then(|line| line.plies.get(self.ply_count()..)).unwrap_or_default()
    }

    /// The side whose draw offer stands.
    pub fn draw_offer(&self) -> Option<Color> {
        self.standing.offer.filter(|_| self.ending.is_none())
    }

    /// The penalties given in this game, oldest first. Going back does not undo them.
    pub fn penalties(&self) -> &[Penalty] {
        &self.standing.penalties
    }

    /// Whether the arbiter has paused the game.
    pub fn is_paused(&self) -> bool {
        self.standing.paused && self.ending.is_none()
    }

    /// Whether the game is adjourned, in which case it is paired as a draw (C.04.2, 3.1).
    pub fn is_adjourned(&self) -> bool {
        self.standing.adjourned_at.is_some() && self.ending.is_none()
    }

    /// The search that the ending's result waits for. Run it away from anything urgent, and feed
    /// the answer back as [`Input::MateAnswer`]. It is not asked again if the search gives up.
    pub fn mate_question(&self) -> Option<MateQuestion> {
        let question = self.undecided()?;
        self.known_mate(&question.position, question.side).is_none().then_some(question)
    }

    /// The earliest ending once the full search has looked for a dead position that the quick
    /// test missed. It blocks as [`crate::can_mate`] does, and changes nothing.
    pub fn searched_ending(&self) -> Option<Ending> {
        let last = self.ending.map_or(self.ply_count(), |ending| ending.ply);
        let positions: Vec<_> = self.record.positions().take(last + 1).collect();
        let is_dead =
            |position| Color::ALL.into_iter().all(|side| can_mate(position, side) == CanMate::No);
        // Every position after a dead one is dead too, so they are all at the end.
        let dead = positions.iter().rev().take_while(|&position| is_dead(position)).count();
        let is_news =
            dead > usize::from(self.ending.is_some_and(|ending| ending.kind.is_on_the_board()));
        let (kind, edition, award) =
            (EndingKind::DeadPosition, self.terms.edition, Some(Award::Draw));
        is_news
            .then(|| Ending { kind, ply: last + 1 - dead, edition, award, ruled: false })
            .or(self.ending)
    }

    fn undecided(&self) -> Option<MateQuestion> {
        let ending =
            self.ending.filter(|ending| ending.award.is_none() && !self.is_position_unknown())?;
        let (EndingKind::Flag(loser) | EndingKind::Resignation(loser)) = ending.kind else {
            return None;
        };
        Some(MateQuestion { position: self.position_at(ending.ply)?, side: !loser })
    }

    /// What the quick test or a finished search says.
    pub(crate) fn known_mate(&self, position: &Position, side: Color) -> Option<CanMate> {
        let fits = |answer: &&Arc<MateAnswer>| (&answer.position, answer.side) == (position, side);
        match self.standing.answers.iter().rfind(fits) {
            Some(answer) => Some(answer.can_mate.clone()),
            None => plainly_cannot_mate(position, side).then_some(CanMate::No),
        }
    }

    /// The line that the players see, held plies included.
    pub(crate) fn on_the_table(&self) -> &Record {
        self.held.as_deref().unwrap_or(&self.record)
    }
}
