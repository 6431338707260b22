//! Applying one criterion after another to the teams still tied (C.07, 4.2 and 13).

use super::crosstable::Crosstable;
use super::specifier::TeamKind;
use super::{TeamTieBreak, boards, olympiad};
use crate::standings::ranking::{Groups, Ranking, lowest_first};
use crate::standings::sheet::Sheet;
use crate::standings::specifier::Kind;
use crate::standings::tally::{self, Tally};
use crate::standings::{Rules, TieBreak, Value, encounter, opponents};
use crate::teams::Measure::{self, GamePoints, MatchPoints};
use crate::teams::Points;
use crate::working::Decimal;
use crate::{PlayerIndex, Score};

/// Everything that a team's tie-breaks are worked out from.
pub(super) struct Field<'a> {
    pub(super) table: &'a Crosstable<'a>,
    pub(super) primary: Measure,
    matches: Sheet<'a>,
    games: Sheet<'a>,
    rules: Rules,
}

impl<'a> Field<'a> {
    pub(super) fn new(table: &'a Crosstable<'a>, primary: Measure, rules: Rules) -> Self {
        Self {
            table,
            primary,
            matches: table.sheet(MatchPoints),
            games: table.sheet(GamePoints),
            rules,
        }
    }

    pub(super) fn sheet(&self, measure: Measure) -> &Sheet<'a> {
        match measure {
            MatchPoints => &self.matches,
            GamePoints => &self.games,
        }
    }

    pub(super) fn points(&self, team: PlayerIndex) -> Points {
        Points { matches: self.matches.points(team), games: self.games.points(team) }
    }

    /// Every team that counts, level.
    pub(super) fn unranked(&self) -> Ranking<'_> {
        Ranking::new(&self.matches, &self.rules)
    }

    /// Splits the groups of `ranking` by one more criterion, and returns every team's value.
    pub(super) fn apply(&self, ranking: &mut Ranking, tie_break: TeamTieBreak) -> Vec<Value> {
        let is_board_count = tie_break.kind() == Some(TeamKind::BoardCount);
        match self.measure(tie_break) {
            Some(measure) => {
                let applies = |group: &[_]| !is_board_count || self.are_level(GamePoints, group);
                ranking.by_value(&measure, is_board_count || lowest_first(tie_break.base), applies)
            }
            None => ranking.by_place(|_, group| self.split_among_themselves(group, tie_break)),
        }
    }

    pub(super) fn are_level(&self, measure: Measure, group: &[PlayerIndex]) -> bool {
        let sheet = self.sheet(measure);
        group.windows(2).all(|pair| sheet.points(pair[0]) == sheet.points(pair[1]))
    }

    /// How a tie-break is worked out, unless it depends on who is still tied.
    pub(super) fn measure(&self, tie_break: TeamTieBreak) -> Option<tally::Measure<'_>> {
        let (on, base) = (tie_break.measure(self.primary), tie_break.base);
        let sheet = self.sheet(on);
        Some(match tie_break.kind() {
            None if on == GamePoints && boards::counts_games(base.kind) => {
                Box::new(move |team| boards::games(self.table, sheet, base.kind, team))
            }
            None | Some(TeamKind::Total(_) | TeamKind::Secondary) => {
                Ranking { sheet, rules: &self.rules, groups: Vec::new() }.measure(base)?
            }
            Some(TeamKind::SonnebornBerger(_)) => {
                let made = self.sheet(tie_break.multiplier(self.primary));
                opponents::sonneborn_berger(sheet, made, base, self.rules.edition)
            }
            Some(TeamKind::ScheduleStrength) => self.schedule_strength(tie_break),
            Some(kind @ (TeamKind::BoardCount | TeamKind::Berlin)) => Box::new(move |team| Tally {
                terms: Vec::new(),
                value: Some(boards::count(self.table, kind, team)),
            }),
            Some(TeamKind::OlympiadSonnebornBerger) => olympiad::sum(sheet, Some(&self.games)),
            Some(TeamKind::OlympiadBuchholz) => olympiad::sum(sheet, None),
            Some(TeamKind::Encounter(_) | TeamKind::TopBoard | TeamKind::BottomBoard) => {
                return None;
            }
        })
    }

    /// The secondary score plus a part of Buchholz (13.4). The terms are those of Buchholz.
    fn schedule_strength(&self, tie_break: TeamTieBreak) -> tally::Measure<'_> {
        let (on, divisor) = (tie_break.measure(self.primary), self.divisor(tie_break));
        let kind = if tie_break.base.fore { Kind::ForeBuchholz } else { Kind::Buchholz };
        let base = TieBreak { kind, ..tie_break.base };
        let buchholz = opponents::sum_of_scores(self.sheet(on), base, self.rules.edition);
        Box::new(move |team| {
            let Tally { terms, value } = buchholz(team);
            let parts = [
                value.and_then(|it| it.divided(divisor, 2)),
                Some(self.points(team).of(on.other()).into()),
            ];
            Tally { terms, value: Some(Decimal::sum(parts.into_iter().flatten(), 2)) }
        })
    }

    /// The highest primary total over the highest secondary score of one match, and at least 1.
    pub(super) fn divisor(&self, tie_break: TeamTieBreak) -> usize {
        let on = tie_break.measure(self.primary);
        let win = |measure| {
            self.sheet(measure).tournament.scoring.win.max(Score::ZERO).hundredths() as usize
        };
        let usual = (win(on) * self.table.rounds).checked_div(win(on.other())).unwrap_or(1);
        tie_break.divisor.map_or(usual.max(1), usize::from)
    }

    /// The scores that direct encounter tries, in turn.
    pub(super) fn encounter_scores(&self, tie_break: TeamTieBreak) -> Vec<Measure> {
        let on = tie_break.measure(self.primary);
        if tie_break.kind().is_some() { vec![on, on.other()] } else { vec![on] }
    }

    /// The parts that direct encounter leaves of a tied group.
    pub(super) fn encounters(&self, group: &[PlayerIndex], tie_break: TeamTieBreak) -> Groups {
        let sheets: Vec<_> =
            self.encounter_scores(tie_break).into_iter().map(|on| self.sheet(on)).collect();
        encounter::split(&sheets, group, tie_break.base.forfeits_played, |_, _, _| ())
    }

    /// Whether the boards may part these teams after direct encounter (13.3.2).
    pub(super) fn are_a_level_pair(&self, group: &[PlayerIndex]) -> bool {
        matches!(*group, [a, b] if self.points(a) == self.points(b))
    }

    fn split_among_themselves(&self, group: &[PlayerIndex], tie_break: TeamTieBreak) -> Groups {
        let then = match tie_break.kind() {
            _ if group.len() == 1 => return vec![group.to_vec()],
            Some(TeamKind::Encounter(then)) => then,
            Some(kind) => return boards::split(self.table, kind, group),
            None => &[],
        };
        let by_boards = |level: Groups, &kind: &TeamKind| {
            let split = |part: Vec<_>| match self.are_a_level_pair(&part) {
                true => boards::split(self.table, kind, &part),
                false => vec![part],
            };
            level.into_iter().flat_map(split).collect()
        };
        then.iter().fold(self.encounters(group, tie_break), by_boards)
    }
}
