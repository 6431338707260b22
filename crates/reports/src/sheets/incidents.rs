//! Papers about one game: incident reports, appeals and the envelope for a sealed move.

use super::words::result_of;
use flagfall_text::clock;

use super::SheetBuilder;
use super::words::{text, titled};
use crate::sheet::Block;
use crate::{Board, Error, Incident, Position, Request, Sheet};

/// A diagram, the move and the clocks. What is not known is left to be written by hand.
fn position_blocks(position: Option<&Position>) -> [Block; 2] {
    let fen = position.map_or("", |position| &position.fen);
    let fields: Vec<_> = fen.split(' ').collect();
    let to_move = fields.get(1).map(|&side| if side == "w" { "White" } else { "Black" });
    let time = |side: usize| text(position.and_then(|position| position.clocks[side]).map(clock));
    let facts = Block::facts([
        ("To move", text(to_move)),
        ("Move number", text(fields.get(5))),
        ("White's time left", time(0)),
        ("Black's time left", time(1)),
    ]);
    [Block::Diagram(fen.to_owned()), facts]
}

impl SheetBuilder<'_> {
    fn game_facts(&self, board: Option<&Board>) -> [(&'static str, String); 3] {
        let teams = self.teams();
        let place = |board: &Board| {
            let number =
                teams.as_ref().map_or(board.number.to_string(), |it| it.board_label(board.number));
            format!("{number}, at table {}", board.table)
        };
        let name = |player| match &teams {
            Some(teams) => {
                format!("{} ({})", titled(&self.tournament[player]), teams.team_name(player))
            }
            None => titled(&self.tournament[player]),
        };
        [
            ("Board", text(board.map(place))),
            ("White", text(board.map(|board| name(board.pair.white)))),
            ("Black", text(board.map(|board| name(board.pair.black)))),
        ]
    }

    pub(super) fn incidents(&self, request: &Request) -> Vec<Sheet> {
        let wanted = |incident: &&Incident| {
            let (round, board) = incident.game.unzip();
            request.round.is_none_or(|only| round.is_some_and(|it| self.legs(only).contains(&it)))
                && request.board.is_none_or(|only| board == Some(only))
        };
        let incidents = self.data.incidents.iter().filter(wanted);
        let mut sheets: Vec<_> = incidents.map(|incident| self.incident(incident)).collect();
        if sheets.is_empty() {
            sheets.push(Sheet::new("Incidents").with_text(["No incident is on record.".into()]));
        }
        sheets
    }

    fn incident(&self, incident: &Incident) -> Sheet {
        let mut board =
            incident.game.and_then(|(round, board)| Some((round, self.board(round, board).ok()?)));
        let game = self.data.knockout.as_ref().zip(incident.game).and_then(
            |(knockout, (round, board))| {
                let of = knockout.matches(round).find(|of| of.board == Some(board))?;
                of.games.iter().find(|game| Some(game.number) == incident.game_of_match)
            },
        );
        if let Some(((_, board), game)) = board.as_mut().zip(game) {
            board.pair = game.pair;
        }
        let result = |(round, board): &(usize, Board)| match self.teams() {
            Some(teams) => text(teams.result_in_words(*round, board.number)),
            None if self.data.knockout.is_some() => text(game.map(|it| result_of(it.entries))),
            None => self.result(*round, board),
        };
        let what = [
            ("Game", text(game.map(|game| format!("{}, {}", game.number, game.stage)))),
            ("Time", incident.at.clone()),
            ("Incident", incident.summary.clone()),
            ("Article", incident.article.clone()),
            ("Result", text(board.as_ref().map(result))),
            ("Dealt with by", incident.closed_by.clone()),
        ];
        let (round, board) = board.unzip();
        let mut sheet =
            Sheet { round, ..Sheet::new(format!("Incident report {}", incident.number)) }
                .with(Block::known(self.game_facts(board.as_ref()).into_iter().chain(what)));
        for (heading, lines) in
            [("What was seen", &incident.evidence), ("Ruling", &incident.ruling)]
        {
            if !lines.is_empty() {
                sheet = sheet.with(Block::Heading(heading.into())).with_text(lines.clone());
            }
        }
        if board.is_some() {
            sheet.blocks.extend(position_blocks(incident.position.as_ref()));
        }
        sheet
            .with(Block::Space("Remarks"))
            .with(Block::signatures(["Arbiter".into(), self.chief()]))
    }

    /// Without a board, a blank form.
    fn form(
        &self,
        title: &str,
        round: usize,
        board: Option<&Board>,
        position: Option<&Position>,
    ) -> Sheet {
        let mut sheet = Sheet::of_round(title, round).with(Block::facts(self.game_facts(board)));
        sheet.blocks.extend(position_blocks(position.or_else(|| board?.position.as_ref())));
        sheet
    }

    pub(super) fn appeal(&self, round: usize, board: Option<u32>) -> Result<Sheet, Error> {
        let board = board.map(|number| self.board(round, number)).transpose()?;
        let blanks = ["Appellant", "Decision appealed", "Time of the decision", "Time handed in"];
        Ok(self
            .form("Appeal", round, board.as_ref(), None)
            .with(Block::facts(blanks.map(|label| (label, String::new()))))
            .with(Block::Space("Grounds"))
            .with(Block::Space("The committee's decision"))
            .with(Block::signatures(["Appellant", "Chair", "Member", "Member"])))
    }

    /// The sealed move itself goes inside, in the player's hand, and is never printed.
    pub(super) fn envelope(&self, round: usize, board: Option<u32>) -> Result<Sheet, Error> {
        let board = board.map(|number| self.board(round, number)).transpose()?;
        let known = board.as_ref().and_then(|board| board.adjournment.as_ref());
        let used = |side: usize| text(known.and_then(|known| known.used[side]).map(clock));
        let offer =
            known.map(|known| known.draw_offer.map_or("none".into(), |by| format!("by {by}")));
        let facts = [
            ("White's time used", used(0)),
            ("Black's time used", used(1)),
            ("Draw offer standing", text(offer)),
            ("Resumption: date, time and place", text(known.map(|known| &known.resumption))),
        ];
        Ok(self
            .form("Adjournment envelope", round, board.as_ref(), known.map(|known| &known.position))
            .with_text(["The player to move has sealed the move of that number.".into()])
            .with(Block::facts(facts))
            .with(Block::signatures(["White", "Black", "Checked by the arbiter"])))
    }
}
