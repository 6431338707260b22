//! Why a round is paired as it is, and what a round robin's rounds will be.

use flagfall_model::{PlayerId, Step, TeamId, convert};
use flagfall_proto::v1::explain_pairing_request::Question;
use flagfall_proto::v1::{ExplainPairingRequest, GetScheduleRequest};
use flagfall_text::{Cell, Table};

use super::drafts::TwoPlayers;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::verbs::teams::{TeamOrPlayer, fixtures};
use crate::{BoardNumber, Desk, Report};

verbs! {
    /// Explain a Swiss or a Keizer round: its brackets, floats, bye and colours, or why it cannot be paired
    ///
    /// It explains a team Swiss and an Olympiad round too.
    #[example("explain --round 4")]
    #[facts(Kind::Question, Scope::Round)]
    Explain {
        /// The round, if not the latest or the one to be paired
        #[arg(long)]
        round: Option<u32>,
    },
    /// Explain one board: how the two came to meet, and their colours
    #[example("explain-board 12")]
    #[facts(Kind::Question, Scope::Game, takes_teams())]
    ExplainBoard {
        /// The board's number, or in a team section the match's
        board: BoardNumber,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Explain one player's pairing: why me?
    ///
    /// In a team section, name a team or any of its players.
    #[example("explain-player Rookery")]
    #[facts(Kind::Question, Scope::Player, takes_teams())]
    ExplainPlayer {
        /// A start number, or the first letters of a name
        player: String,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Say why two players do not meet in a Swiss or a Keizer round
    ///
    /// In a team section, name teams.
    #[example("why-not Rookery Zugzwang")]
    #[facts(Kind::Question, Scope::Player, takes_teams())]
    WhyNot {
        #[command(flatten)]
        two: TwoPlayers,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Show every round of a round robin
    #[example("schedule")]
    #[facts(Kind::Report, Scope::Section)]
    Schedule,
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let section = desk.section()?;
        let (round, question) = match self {
            Self::Schedule if section.has_teams() => {
                return fixtures::schedule(desk, section, None).await;
            }
            Self::Schedule => return schedule(desk).await,
            Self::Explain { round } => match desk.records.next_step(section) {
                Step::Pair(next @ 2..) => (round.or(Some(next)), None),
                _ => (round, None),
            },
            Self::ExplainBoard { board, round } => {
                (round, Some(Question::Board(board.pairing(section)?)))
            }
            Self::ExplainPlayer { player, round } => match desk.team_or_player(&player)? {
                TeamOrPlayer::Team(team) => (round, Some(Question::Team(team.id.0))),
                TeamOrPlayer::Player(player) => (round, Some(Question::Player(player.id.0))),
            },
            Self::WhyNot { two, round } if section.has_teams() => (
                round,
                Some(Question::WhyNotTeams(convert::written_team_pair(
                    two.find(desk)?.map(TeamId),
                ))),
            ),
            Self::WhyNot { two, round } => (
                round,
                Some(Question::WhyNot(convert::written_pair(two.find(desk)?.map(PlayerId)))),
            ),
        };
        let round = round.map_or_else(|| desk.round(None).map(|latest| latest.number), Ok)?;
        let request = ExplainPairingRequest { section: section.id.0, round, question };
        let sentences =
            desk.session.client().explain_pairing(request).await?.into_inner().sentences;
        Ok(Report::prose(format!("The pairing of {}", section.name()), sentences).into())
    }
}

async fn schedule(desk: &Desk) -> Outcome {
    let request = GetScheduleRequest { section: desk.section()?.id.0 };
    let name = |player: u32| Cell::text(desk.records.name(player));
    let mut table = Table::new(["round", "board", "white", "black"]);
    for (round, number) in
        desk.session.client().get_schedule(request).await?.into_inner().rounds.iter().zip(1..)
    {
        for (pairing, board) in round.pairings.iter().zip(1..) {
            table.push([
                Cell::number(number),
                Cell::number(board),
                name(pairing.white),
                name(pairing.black),
            ]);
        }
        if round.free != 0 {
            table.push([Cell::number(number), Cell::Empty, name(round.free), Cell::code("free")]);
        }
    }
    Ok(Report::table("Schedule", table).into())
}
