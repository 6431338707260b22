//! Explanations as text or as rows.

use std::io::{self, BufWriter, Write};

use flagfall_pairing::explain::{
    Answer, BoardExplanation, BracketExplanation, RoundExplanation, WhyNot,
};
use flagfall_pairing::{Deadlock, PlayerIndex, Score, Tournament};
use flagfall_text::{Cell, Table};

use crate::exit::Outcome;
use crate::output::Format;

#[derive(Default)]
struct Line {
    kind: &'static str,
    bracket: Option<Score>,
    board: Option<usize>,
    player: Option<PlayerIndex>,
    rule: String,
    sentence: String,
}

pub(super) struct Report<'a> {
    tournament: &'a Tournament,
    round: usize,
    lines: Vec<Line>,
}

impl<'a> Report<'a> {
    pub(super) fn new(tournament: &'a Tournament, round: usize) -> Self {
        Self { tournament, round, lines: Vec::new() }
    }

    pub(super) fn round(&mut self, explanation: &RoundExplanation) {
        for bracket in &explanation.brackets {
            self.bracket(explanation, bracket, |_| true);
        }
    }

    /// The brackets that `players` passed through, with their own floats and boards.
    pub(super) fn players(&mut self, explanation: &RoundExplanation, players: &[PlayerIndex]) {
        for bracket in &explanation.brackets {
            if players.iter().any(|&player| bracket.concerns(player)) {
                self.bracket(explanation, bracket, |player| players.contains(&player));
            }
        }
    }

    fn bracket(
        &mut self,
        explanation: &RoundExplanation,
        bracket: &BracketExplanation,
        is_asked: impl Fn(PlayerIndex) -> bool,
    ) {
        let line = |kind, sentence: &str| Line {
            kind,
            bracket: Some(bracket.score),
            sentence: sentence.to_owned(),
            ..Line::default()
        };
        self.lines.push(line("bracket", &bracket.summary));
        let floaters = bracket.floaters.iter().filter(|floater| is_asked(floater.player));
        let any_floats = floaters.clone().next().is_some();
        let is_bye = |verdict| explanation.bye.as_ref() == Some(verdict);
        let floaters =
            floaters.map(|verdict| (if is_bye(verdict) { "bye" } else { "float" }, verdict));
        let others =
            bracket.passed_over.iter().filter(|other| any_floats || is_asked(other.player));
        for (kind, verdict) in floaters.chain(others.map(|verdict| ("passed-over", verdict))) {
            let (player, rule) = (Some(verdict.player), verdict.criterion.to_string());
            self.lines.push(Line { player, rule, ..line(kind, &verdict.sentence) });
        }
        let is_wanted = |(_, board): &(usize, &BoardExplanation)| {
            (is_asked(board.pair.white) || is_asked(board.pair.black))
                && bracket.pairs.contains(&board.pair)
        };
        for (number, board) in (1..).zip(&explanation.boards).filter(is_wanted) {
            let (player, rule) = (Some(board.pair.white), board.article.to_owned());
            self.lines.push(Line {
                board: Some(number),
                player,
                rule,
                ..line("board", &board.sentence)
            });
        }
    }

    pub(super) fn why_not(&mut self, why_not: &WhyNot) {
        let (rule, bracket) = match why_not.answer {
            Answer::Breaks(criterion) => (criterion.to_string(), None),
            Answer::Loses { criterion, bracket, .. } => (criterion.to_string(), Some(bracket)),
            _ => (String::new(), None),
        };
        let sentence = why_not.sentence.clone();
        self.lines.push(Line { kind: "why-not", bracket, rule, sentence, ..Line::default() });
    }

    pub(super) fn sentences(
        &mut self,
        kind: &'static str,
        sentences: impl IntoIterator<Item = String>,
    ) {
        self.lines.extend(sentences.into_iter().map(|sentence| Line {
            kind,
            sentence,
            ..Line::default()
        }));
    }

    pub(super) fn sits_out(&mut self, kind: &'static str, player: PlayerIndex) {
        let (number, round) = (self.tournament[player].start_number, self.round);
        let sentence = format!("Player {number} sits out round {round}, and so meets nobody.");
        self.lines.push(Line { kind, sentence, ..Line::default() });
    }

    pub(super) fn deadlock(&mut self, deadlock: &Deadlock) {
        let sentence = format!("No legal pairing exists: {deadlock}.");
        self.lines.push(Line { kind: "deadlock", sentence, ..Line::default() });
        for sentence in deadlock.details.iter().cloned() {
            self.lines.push(Line { kind: "obstacle", sentence, ..Line::default() });
        }
    }

    pub(super) fn print(&self, format: Option<Format>) -> Outcome {
        let Some(format) = format else { return Ok(self.print_text()?) };
        let mut rows =
            Table::new(["round", "kind", "bracket", "board", "player", "rule", "sentence"]);
        for line in &self.lines {
            rows.push([
                Cell::number(self.round),
                Cell::code(line.kind),
                Cell::optional_number(line.bracket),
                Cell::optional_number(line.board),
                Cell::optional_number(line.player.map(|one| self.tournament[one].start_number)),
                if line.rule.is_empty() { Cell::Empty } else { Cell::code(&line.rule) },
                Cell::text(&line.sentence),
            ]);
        }
        format.print(&rows)
    }

    fn print_text(&self) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "Round {}", self.round)?;
        for Line { kind, board, sentence, .. } in &self.lines {
            match (*kind, board) {
                (_, Some(board)) => writeln!(out, "  Board {board}. {sentence}")?,
                ("bracket" | "why-not" | "deadlock", _) => writeln!(out, "\n{sentence}")?,
                _ => writeln!(out, "  {sentence}")?,
            }
        }
        out.flush()
    }
}
