//! An incident while it is being drawn up.

use std::time::Duration;

use flagfall_text::clock;
use shakmaty::{ByColor, Color};

use super::{Incident, Ruling, Urgency};
use crate::words::{numbered, side, spell};
use crate::{Award, CanMate, Game, IncidentKind, MateQuestion, Ply, Position, Terms};

pub(super) struct IncidentBuilder<'g> {
    pub(super) game: &'g Game,
    pub(super) terms: &'g Terms,
    pub(super) incident: Incident,
    /// The player the rulings concern.
    side: Option<Color>,
}

impl<'g> IncidentBuilder<'g> {
    pub(super) fn new(
        game: &'g Game,
        kind: IncidentKind,
        urgency: Urgency,
        side: Option<Color>,
    ) -> Self {
        let terms = game.terms();
        let (evidence, proposed, alternatives, question) = Default::default();
        let article = kind.article(terms.edition);
        let incident =
            Incident { kind, urgency, article, evidence, proposed, alternatives, question };
        Self { game, terms, incident, side }
    }

    /// Names a closer article than the subject's own, by edition from the newest.
    pub(super) fn cite(&mut self, articles: [&'static str; 3]) {
        self.incident.article = self.terms.edition.cite(articles);
    }

    pub(super) fn note(&mut self, sentence: impl Into<String>) {
        self.incident.evidence.push(sentence.into());
    }

    pub(super) fn note_clocks(&mut self) {
        if let Some(shown) = both_times(self.game.clocks()) {
            self.note(format!("The clock last showed {shown}."));
        }
    }

    pub(super) fn ruling(&self, sentence: impl Into<String>) -> Ruling {
        Ruling { side: self.side, ..self.game.ruling(self.incident.kind, sentence) }
    }

    pub(super) fn propose(&mut self, ruling: Ruling) {
        self.incident.proposed = Some(ruling);
    }

    pub(super) fn offer(&mut self, rulings: impl IntoIterator<Item = Ruling>) {
        self.incident.alternatives.extend(rulings);
    }

    /// Proposes a lone ruling. Between several, the arbiter has to choose.
    pub(super) fn propose_if_one(&mut self, rulings: Vec<Ruling>) {
        match <[Ruling; 1]>::try_from(rulings) {
            Ok([ruling]) => self.propose(ruling),
            Err(rulings) => self.offer(rulings),
        }
    }

    /// Settles a matter that came too late, and returns whether it did.
    pub(super) fn is_too_late(&mut self) -> bool {
        let Some(ending) = self.game.ending() else { return false };
        self.note(format!("The game had already ended: {ending} ({}).", ending.article()));
        self.incident.urgency = Urgency::Routine;
        self.propose(self.ruling("The ending stands."));
        true
    }

    pub(super) fn giving(&self, mut ruling: Ruling, to: Color, time: Duration) -> Ruling {
        ruling.time_added[to] = time;
        self.with_new_time(ruling, to, format!("{} gets {}", side(to), spell(time)))
    }

    pub(super) fn taking(&self, mut ruling: Ruling, from: Color, time: Duration) -> Ruling {
        ruling.time_off[from] = time;
        self.with_new_time(ruling, from, format!("{} is docked {}", side(from), spell(time)))
    }

    fn with_new_time(&self, mut ruling: Ruling, color: Color, change: String) -> Ruling {
        ruling.clocks[color] = self.game.clocks()[color].map(|left| ruling.adjust(color, left));
        let now = ruling.clocks[color].map(|left| format!(" and now has {}", clock(left)));
        ruling.and(format!("{change}{}.", now.unwrap_or_default()))
    }

    /// `loser` loses, but it is a draw if the opponent cannot mate: one ruling, or both while
    /// that is not known.
    pub(super) fn loss(
        &mut self,
        ruling: &Ruling,
        loser: Color,
        position: &Position,
    ) -> Vec<Ruling> {
        self.loss_or(ruling, loser, position, Award::Draw)
    }

    pub(super) fn loss_or(
        &mut self,
        ruling: &Ruling,
        loser: Color,
        position: &Position,
        otherwise: Award,
    ) -> Vec<Ruling> {
        let winner = side(!loser);
        let win = outright_loss(ruling.clone(), loser);
        let no_win =
            ruling.clone().awarding(otherwise).and(format!("{winner} cannot mate: {otherwise}."));
        if self.game.is_position_unknown() {
            self.note(format!("No board has shown the position. See whether {winner} can mate by any series of legal moves."));
            return vec![win, no_win];
        }
        let known = self.game.known_mate(position, !loser);
        self.note(match &known {
            Some(CanMate::Yes(line)) => {
                format!(
                    "{winner} could still mate: {}.",
                    position.write_line(line, self.terms.language)
                )
            }
            Some(CanMate::No) => {
                format!("No series of legal moves lets {winner} mate in {position}.")
            }
            Some(CanMate::Undecided) => {
                format!("The search could not decide whether {winner} can mate in {position}.")
            }
            None => format!("Whether {winner} can still mate is undecided; the search is running."),
        });
        match known {
            Some(CanMate::Yes(_)) => return vec![win],
            Some(CanMate::No) => return vec![no_win],
            Some(CanMate::Undecided) => {}
            None => {
                self.incident.question =
                    Some(MateQuestion { position: position.clone(), side: !loser })
            }
        }
        vec![win, no_win]
    }

    /// The position that counts: the one at the ending, or else the present one.
    pub(super) fn final_position(&self) -> Position {
        let at_ending = self.game.ending().and_then(|ending| self.game.position_at(ending.ply));
        at_ending.unwrap_or_else(|| self.game.position().clone())
    }

    /// `after 4...Ng8`, or `at the start`.
    pub(super) fn moment(&self, ply: usize) -> String {
        let last = self.game.on_the_table().plies.get(..ply).and_then(<[_]>::last);
        last.map_or_else(
            || "at the start".to_owned(),
            |last| format!("after {}", self.written(last)),
        )
    }

    /// `4...Ng8`, in the game's language.
    pub(super) fn written(&self, ply: &Ply) -> String {
        numbered(ply.number, ply.by, self.terms.language.write(ply.san))
    }

    /// The moves that both players have completed.
    pub(super) fn moves_each(&self) -> u32 {
        let line = self.game.on_the_table();
        line.moves_by(Color::White).min(line.moves_by(Color::Black))
    }
}

pub(super) fn outright_loss(ruling: Ruling, loser: Color) -> Ruling {
    let award = Award::win(!loser);
    ruling.awarding(award).and(format!("{} wins: {award}.", side(!loser)))
}

/// `White 0:04:10, Black 0:12:00`, leaving out what is not known.
pub(super) fn both_times(times: ByColor<Option<Duration>>) -> Option<String> {
    let sides = [Color::White, Color::Black].into_iter().map(|color| (color, times[color]));
    let known: Vec<_> = sides
        .filter_map(|(color, left)| Some(format!("{} {}", side(color), clock(left?))))
        .collect();
    (!known.is_empty()).then(|| known.join(", "))
}
