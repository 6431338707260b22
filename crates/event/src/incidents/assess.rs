//! From a situation at a board to the incident that an arbiter sees.

use std::borrow::Cow;
use std::time::Duration;

use flagfall_model::{GameId, convert};
use flagfall_proto::v1::{self, GameResult, Incident, IncidentKind, SituationKind as Kind};
use flagfall_rules as rules;
use flagfall_rules::{
    ByColor, Dispute, Game, Input, Language, MateQuestion, Order, Situation, Urgency,
};

use crate::Refusal;
use crate::laws::situations::{self, side_of};
use crate::laws::{rulings, terms};
use crate::state::State;

const PLAYED_ON: &str = "The board has shown moves since, which do not count for this. If they were played before it, dismiss this and report it again.";

/// A game with the reading that the Laws make of it.
pub struct Board<'a> {
    /// The event that the game belongs to.
    pub state: &'a State,
    /// The game's record.
    pub game: &'a flagfall_model::Game,
    /// The game under the Laws, as far as it has been reported.
    pub read: Cow<'a, Game>,
}

impl<'a> Board<'a> {
    /// The board of a game. One of which nothing has been reported is at its start.
    pub fn of(state: &'a State, game: impl Into<GameId>) -> Result<Self, Refusal> {
        let game = state.game(game)?;
        let settings = &state.section(game.section)?.settings;
        let mut read = match state.recordings.get(game.id).and_then(|play| play.game()) {
            Some(read) => Cow::Borrowed(read),
            None => Cow::Owned(Game::new(settings.terms_of(game))),
        };
        let language = settings.terms.language;
        if read.terms().language != language {
            read.to_mut().set_language(language);
        }
        Ok(Self { state, game, read })
    }

    /// The game's table as an incident has it: 0 while it is postponed.
    pub fn table(&self) -> u32 {
        self.game.table.unwrap_or(0)
    }

    /// The language of that name, or else the section's.
    pub(crate) fn language(&self, name: &str) -> Result<Language, Refusal> {
        if name.is_empty() { Ok(self.read.terms().language) } else { terms::language(name) }
    }

    /// Why the regulations would bar an agreed draw at this point of the record, if they would.
    pub(crate) fn bar_to_a_draw(&self) -> Option<String> {
        let agreed = |kind| kind == rules::EndingKind::Agreement;
        let is_open = self.read.ending().is_none_or(|it| agreed(it.kind) && !it.is_ruled());
        let may_be_barred = match self.read.terms().regulations.draw_offers {
            rules::DrawOffers::Free => false,
            rules::DrawOffers::Never => true,
            // An empty record says nothing of how many moves were played.
            _ => !self.read.plies().is_empty(),
        };
        if !is_open || !may_be_barred {
            return None;
        }
        let mut assessed = self.supposing(Input::Agreement, &Situation::Ending);
        assessed.proposed.filter(|it| it.result.is_none()).and(assessed.evidence.pop())
    }

    /// The incident, without an id.
    pub fn incident(&self, situation: &v1::Situation) -> Result<Incident, Refusal> {
        if let Some(then) = self.at_the_moment_of(situation) {
            let mut incident = then.incident(situation)?;
            incident.evidence.push(PLAYED_ON.into());
            return Ok(incident);
        }
        let assessed = self.assess(situation)?;
        let mut evidence = assessed.evidence;
        let headline = if evidence.is_empty() { String::new() } else { evidence.remove(0) };
        Ok(Incident {
            kind: match assessed.kind {
                rules::IncidentKind::Flag | rules::IncidentKind::BothFlags => {
                    IncidentKind::FlagFall
                }
                rules::IncidentKind::IllegalMove => IncidentKind::IllegalMove,
                _ => IncidentKind::Other,
            }
            .into(),
            game: self.game.id.0,
            table: self.table(),
            summary: headline.trim_end_matches('.').to_owned(),
            article: assessed.article.into(),
            evidence,
            subject: assessed.kind.to_string(),
            urgency: match assessed.urgency {
                Urgency::Now => v1::Urgency::Now,
                Urgency::Routine => v1::Urgency::Routine,
                _ => v1::Urgency::Soon,
            }
            .into(),
            situation: Some(situation.clone()),
            proposed: assessed.proposed.as_ref().map(rulings::write),
            alternatives: assessed
                .alternatives
                .iter()
                .map(rulings::write)
                .map(|ruling| self.with_remedy(ruling, situation))
                .collect(),
            searching: assessed.question.is_some(),
            fen: self.read.fen(),
            clocks: Some(convert::times(self.read.clocks())),
            ..Default::default()
        })
    }

    /// The game as it was, if the board has moved on. Playing on makes no wrong claim right, and
    /// undoes no resignation (5.1.2).
    fn at_the_moment_of(&self, situation: &v1::Situation) -> Option<Self> {
        let to_ply =
            situation.ply.filter(|_| situations::is_of_a_moment(situation.kind()))? as usize;
        (to_ply < self.read.plies().len()).then(|| {
            let mut read = Game::clone(&self.read);
            read.apply(Input::TakeBack { to_ply });
            Self { read: Cow::Owned(read), ..*self }
        })
    }

    /// An open incident as things now stand. It keeps the position and times of its raising.
    pub(crate) fn revised(&self, old: &Incident, now: &v1::Situation) -> Result<Incident, Refusal> {
        // A correct claim has drawn the game, whatever is played before the arbiter says so (9.5.2).
        let is_claim = matches!(now.kind(), Kind::RepetitionClaim | Kind::FiftyMoveClaim);
        if let Some(ruling) = old.proposed.as_ref().filter(|it| it.result() == GameResult::Draw)
            && is_claim
            && self
                .read
                .position_at(ruling.ply as usize)
                .is_some_and(|it| it.to_string() == old.fen)
        {
            return Ok(old.clone());
        }
        // A position that was set there since is not the one in which the move was made.
        if now.kind() == Kind::IllegalMove && self.was_set_at(now.ply() as usize) {
            return Ok(old.clone());
        }
        let Incident { id, revision, raised_at_ms, clocks, .. } = *old;
        let fen = old.fen.clone();
        let new = self.incident(now)?;
        let stands =
            |first: &&v1::Ruling| new.proposed.as_ref().is_some_and(|it| rulings::agree(it, first));
        let first = old.first_proposed.as_ref().or(old.proposed.as_ref());
        let first_proposed = first.filter(|first| !stands(first)).cloned();
        Ok(Incident { id, revision, raised_at_ms, fen, clocks, first_proposed, ..new })
    }

    fn was_set_at(&self, ply: usize) -> bool {
        self.read.set_positions().iter().any(|&(at, _)| at == ply)
    }

    /// Whether the moves before an illegal one have been corrected, so that it was none.
    pub fn has_outdated(&self, incident: &Incident, illegal: &v1::Situation) -> bool {
        let ply = illegal.ply() as usize;
        let before = self.read.position_at(ply).filter(|it| it.to_string() != incident.fen);
        let offence = illegal.text.parse().ok().zip(convert::color(illegal.side));
        !self.was_set_at(ply)
            && before.zip(offence).is_some_and(|(before, (uci, by))| {
                situations::check_offence(uci, by, &before).is_err()
            })
    }

    /// Whether someone can mate, if the ruling on this situation hangs on that.
    pub fn question(&self, situation: &v1::Situation) -> Option<MateQuestion> {
        self.at_the_moment_of(situation).as_ref().unwrap_or(self).assess(situation).ok()?.question
    }

    fn assess(&self, stored: &v1::Situation) -> Result<rules::Incident, Refusal> {
        let mut assessed = match stored.kind() {
            Kind::Protest | Kind::Appeal => return self.dispute(stored),
            Kind::Flag => {
                let seen = if stored.qualified { Situation::FlagClaim } else { Situation::Ending };
                self.supposing(Input::Flag(side_of(stored)?), &seen)
            }
            Kind::Resignation => {
                self.supposing(Input::Resignation(side_of(stored)?), &Situation::Ending)
            }
            Kind::Agreement => self.supposing(Input::Agreement, &Situation::Ending),
            _ => self.read.assess(&situations::read(stored, self.count(stored))?),
        };
        if stored.kind() == Kind::Absent && stored.qualified {
            self.add_doubt(&mut assessed, stored);
        }
        let needs_the_position = matches!(
            stored.kind(),
            Kind::Flag | Kind::Resignation | Kind::TouchMove | Kind::QuickplayClaim
        );
        if needs_the_position && self.read.position() == &self.read.terms().start {
            let caution = "The hall has only the starting position. Type the moves or restore the position, and this is worked out again.";
            assessed.evidence.push(caution.into());
        }
        Ok(assessed)
    }

    /// What an arbiter saw counts only once it is ruled on, so it goes into a copy of the game.
    fn supposing(&self, input: Input, ending: &Situation) -> rules::Incident {
        let mut game = Game::clone(&self.read);
        let found = game.apply(input).first().and_then(|finding| game.situation(finding));
        game.assess(found.as_ref().filter(|it| **it != Situation::Ending).unwrap_or(ending))
    }

    /// A board cannot see a chair, and before White's first move it says nothing of Black.
    fn add_doubt(&self, assessed: &mut rules::Incident, stored: &v1::Situation) {
        assessed.evidence.push("The board shows no move; see that the seat is empty.".into());
        if self.read.plies().is_empty() {
            let after = convert::duration(stored.time_ms());
            let both = Situation::Absent { absent: ByColor { white: true, black: true }, after };
            assessed.alternatives.extend(self.read.assess(&both).proposed);
        }
    }

    /// How often the player has done before what the situation is about.
    fn count(&self, stored: &v1::Situation) -> u32 {
        let (records, Some(side)) = (&self.state.records, convert::color(stored.side)) else {
            return 0;
        };
        let player = self.game.player(side);
        let count = match stored.kind() {
            Kind::Misconduct => {
                let offence = stored.text.parse::<rules::Offence>().map_or("", |it| it.name());
                let earlier = records.penalties().map(|(_, penalty)| penalty);
                earlier.filter(|given| given.player == player.0 && given.offence == offence).count()
            }
            Kind::Forfeits => {
                let lost = |game: &&flagfall_model::Game| {
                    game.forfeiters().any(|side| game.player(side) == player)
                };
                records.games.iter().filter(lost).count()
            }
            _ => 0,
        };
        count as u32
    }

    /// The dispute as it was when it was lodged, with time counted from what it contests.
    pub(crate) fn lodged(&self, stored: &v1::Situation) -> Dispute {
        let incident = |id| self.state.records.incidents.get(id);
        let (taken, is_appeal) =
            (convert::duration(stored.time_ms()), stored.kind() == Kind::Appeal);
        let protest = incident(stored.against).and_then(|it| it.situation.as_ref());
        let contested = protest.filter(|_| is_appeal).unwrap_or(stored).against;
        let subject = incident(contested).and_then(|it| it.subject.parse().ok());
        let after = if is_appeal { Duration::ZERO } else { taken };
        let mut dispute =
            Dispute::protest(self.read.terms(), subject.unwrap_or_default(), Duration::ZERO, after);
        if is_appeal {
            let mut decision = rules::Ruling::default();
            decision.orders.push(Order::Dismiss);
            dispute.apply(&decision, Duration::ZERO);
            dispute.appeal(taken);
        }
        dispute
    }

    fn dispute(&self, stored: &v1::Situation) -> Result<rules::Incident, Refusal> {
        let pending = self.lodged(stored).incident();
        let mut assessed = pending.ok_or_else(|| Refusal::invalid("nothing is in dispute"))?;
        let who = convert::color(stored.side).map_or("It", |side| side.fold_wb("White", "Black"));
        assessed.evidence.insert(1, format!("{who} says: “{}”", stored.text));
        Ok(assessed)
    }
}
