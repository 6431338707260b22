//! Certificates of title norms, national norms and categories.

use flagfall_pairing::norms::{self, Verdict};
use flagfall_pairing::{PlayerIndex, Score, Title, national};

use super::SheetBuilder;
use super::words::text;
use crate::Sheet;
use crate::sheet::Block;

fn score(made: Score, games: usize, required: Score) -> String {
    format!("{made} of {games}, where {required} was required")
}

impl SheetBuilder<'_> {
    pub(super) fn certificates(&self, only: Option<PlayerIndex>) -> Vec<Sheet> {
        let wanted = |player| only.is_none_or(|only| only == player);
        let verdicts = self.norms().verdicts().iter().filter(|verdict| wanted(verdict.player));
        let mut sheets: Vec<_> = verdicts.filter_map(|verdict| self.title_norm(verdict)).collect();
        let classed = self.classification().into_iter().flat_map(|classes| classes.rows());
        for row in classed.filter(|row| wanted(row.player)) {
            sheets.extend(row.norms.iter().filter_map(|(class, status)| match status {
                national::Status::Made(norm) => Some(self.national_norm(row, *class, norm)),
                _ => None,
            }));
            sheets.extend((row.final_class != row.class).then(|| self.category(row)));
        }
        if sheets.is_empty() {
            let none = "No norm or category has been earned.".to_owned();
            sheets.push(Sheet::new("Certificates").with_text([none]));
        }
        sheets
    }

    /// The event and the player. A certificate goes to the federation, so it has the birth date.
    fn certificate(
        &self,
        title: String,
        index: PlayerIndex,
        figures: Vec<(&str, String)>,
    ) -> Sheet {
        let player = &self.tournament[index];
        let who = [
            ("Player", player.name.clone()),
            ("FIDE id", text(player.fide_id)),
            ("Federation", player.federation.clone()),
            ("Born", text(player.born)),
        ];
        Sheet::new(title)
            .with(Block::facts(who.into_iter().chain(self.event_facts())))
            .with(Block::Heading("Result".into()))
            .with(Block::facts(figures))
    }

    fn signed(&self, sheet: Sheet) -> Sheet {
        sheet.with(Block::signatures(["Date".into(), self.chief(), "For the federation".into()]))
    }

    fn title_norm(&self, verdict: &Verdict) -> Option<Sheet> {
        let norms::Status::Made(norm) = &verdict.status else { return None };
        let player = &self.as_rated()[verdict.player];
        let opponents = || {
            let met = norm.rounds.iter().filter_map(|&round| player.entry(round).opponent());
            met.map(|opponent| &self.as_rated()[opponent])
        };
        let title_met = |&round: &usize| {
            self.data.norms.standing(self.as_rated(), player.entry(round).opponent()?, round).1
        };
        let holders = Title::ALL.iter().copied().filter_map(|title| {
            let count = norm.rounds.iter().filter(|round| title_met(round) == Some(title)).count();
            (count > 0).then(|| format!("{count} {title}"))
        });
        let compatriots = opponents().filter(|other| other.federation == player.federation).count();
        let raised = norm.raised.map(|(opponent, floor)| {
            let opponent = &self.as_rated()[opponent];
            let rating = opponent.rating.map_or("unrated".into(), |rating| rating.to_string());
            format!("{}, from {rating} to {floor}", opponent.name)
        });
        let exemption = if norm.exempted { "applied" } else { "not needed" };
        let figures = vec![
            ("Score", score(norm.score, norm.rounds.len(), norm.required)),
            ("Opponents' mean", norm.average.to_string()),
            ("Raised to the floor", raised.unwrap_or_else(|| "nobody".into())),
            ("Performance", norm.performance.to_string()),
            ("Counts for", format!("{} games", norm.length)),
            ("Title holders met", holders.collect::<Vec<_>>().join(", ")),
            ("Compatriots met", compatriots.to_string()),
            ("Federation exemption", exemption.into()),
        ];
        let title = format!("Certificate of title result: {} norm", verdict.title);
        let games = self.norm_games(verdict.player, &norm.rounds);
        let doubt =
            "to confirm before signing: two hours each for 60 moves; the time control is not known";
        let doubt = self.data.norms.sixty_moves.is_none().then(|| doubt.to_owned());
        let is_short = norm.rounds.len() < 9 && norm.length >= 9 && self.data.trf.teams.is_none();
        let concession = "This norm has eight games, and counts for nine by B.01, 1.4.1. A title application may rest on only one such norm.";
        let sheet = self
            .certificate(title, verdict.player, figures)
            .warned(doubt)
            .with_text(is_short.then(|| concession.to_owned()));
        Some(self.signed(sheet.with(Block::Table(games.without(&["total"])))))
    }

    fn national_norm(&self, row: &national::Row, class: usize, norm: &national::Norm) -> Sheet {
        let figures = vec![
            ("Score", score(norm.score, norm.rounds.len(), norm.required)),
            ("The field's mean", norm.average.to_string()),
            ("Counts for", format!("{} games", norm.length)),
        ];
        let title = format!("Certificate of national norm: {}", self.class_name(Some(class)));
        let games = self.norm_games(row.player, &norm.rounds);
        let doubts =
            norm.to_confirm.iter().map(|doubt| format!("to confirm before signing: {doubt}"));
        let sheet = self.certificate(title, row.player, figures).warned(doubts);
        self.signed(sheet.with(Block::Table(games.without(&["total"]))))
    }

    fn category(&self, row: &national::Row) -> Sheet {
        let earned = self.class_name(row.final_class);
        let before = row.class.map_or("none", |_| self.class_name(row.class));
        let figures = vec![
            ("Category before", before.into()),
            ("Category earned", earned.into()),
            ("National rating", row.new_rating.unwrap_or(row.rating).to_string()),
        ];
        let title = format!("Certificate of category: {earned}");
        self.signed(self.certificate(title, row.player, figures).warned(self.provisional()))
    }
}
