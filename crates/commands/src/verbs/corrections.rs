//! Putting right what has been published or entered.

use flagfall_model::{Pairing, PlayerId, Round, SectionId, convert};
use flagfall_pairing::Score;
use flagfall_proto::v1::day_action::Action;
use flagfall_proto::v1::{AdjustPoints, RePair, RecordPlayed, Undo};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{BoardNumber, CommandError, Desk};

verbs! {
    /// Seat latecomers in the published round, with the bye or each other; no other board changes
    #[example("pair-late Tempo Gambit")]
    #[facts(Kind::AsksFirst, Scope::Round)]
    PairLate {
        /// Those who have just been entered or brought back, by start number or name
        #[arg(required = true)]
        players: Vec<String>,
    },
    /// Change the published round on the fewest boards, and list who must be told
    ///
    /// With nobody named, it mends rematches and forbidden pairs.
    #[example("re-pair --split 12 --reason 'same family'")]
    #[facts(Kind::AsksFirst, Scope::Round)]
    RePair {
        /// Players who must meet, two by two
        players: Vec<String>,
        /// A board whose two players must not meet
        #[arg(long, value_name = "BOARD")]
        split: Vec<u32>,
    },
    /// Record who really played whom, where players sat at the wrong board
    #[example("played Rookery Tempo --reason 'wrong board'")]
    #[facts(Kind::AsksFirst, Scope::Round)]
    Played {
        /// White and then Black, for each game
        #[arg(required = true)]
        players: Vec<String>,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Record that a board was played with the colours reversed; each player keeps their score
    #[example("colours-played 12 --reason 'noticed at move 20'")]
    #[facts(Kind::AsksFirst, Scope::Game)]
    ColoursPlayed {
        /// The board's number, or in a team section like 3.2
        board: BoardNumber,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Give a player a bonus or a penalty, which counts for standings and pairings
    #[example("adjust-points Rookery -0.5 --reason appeal")]
    #[facts(Kind::AsksFirst, Scope::Player)]
    AdjustPoints {
        /// A start number, or the first letters of a name
        player: String,
        /// Like 1 or -0.5; 0 takes it back
        #[arg(allow_hyphen_values = true)]
        points: Score,
        /// The round that it goes with, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Take back your last change, in the section if one is named, or any entry of the history
    #[example("undo 57")]
    #[facts(Kind::AsksFirst, Scope::Event)]
    Undo {
        /// The entry's revision, as history shows it
        revision: Option<u64>,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let played = |round: &Round, pairs: Vec<[PlayerId; 2]>| {
            let pairings = pairs.into_iter().map(|sides| (&Pairing::unseated(sides)).into());
            let (section, round) = (round.section.0, round.number);
            Action::RecordPlayed(RecordPlayed { section, round, pairings: pairings.collect() })
        };
        let action = match self {
            Self::PairLate { players } => {
                let of_round = latest(desk)?;
                let latecomers = PlayerId::numbers(&desk.player_ids(&players)?);
                Action::RePair(RePair { latecomers, ..of_round })
            }
            Self::RePair { players, split } => {
                let of_round = latest(desk)?;
                let forced = desk.pairs(&players)?.into_iter();
                let forced = forced.map(convert::written_pair).collect();
                Action::RePair(RePair { forced, split, ..of_round })
            }
            Self::Played { players, round } => {
                played(desk.published_round(round)?, desk.pairs(&players)?)
            }
            Self::ColoursPlayed { board, round } => {
                if desk.section()?.has_teams() {
                    board.in_its_match("record-match")?;
                }
                // In a knockout it is the latest game that has begun.
                let games = desk
                    .records
                    .games_in(desk.board(round, board)?)
                    .filter(|it| it.stage.is_some());
                let begun =
                    games.filter(|it| it.is_finished() || desk.records.has_moves(it)).last();
                let game = begun.map_or_else(|| desk.leg(round, board, Some(1)), Ok)?;
                played(desk.published_round(round)?, vec![[game.black, game.white]])
            }
            Self::AdjustPoints { player, points, round } => {
                let player = desk.player(&player)?;
                let latest = desk.records.rounds_published(player.section);
                let round = round.unwrap_or(latest.max(1));
                Action::AdjustPoints(AdjustPoints {
                    player: player.id.0,
                    round,
                    points: points.hundredths(),
                })
            }
            Self::Undo { revision: Some(0) } => {
                return Err(CommandError::input("revisions start at 1"));
            }
            Self::Undo { revision } => Action::Undo(Undo {
                revision: revision.unwrap_or(0),
                request_prefix: desk.request_prefix.clone(),
                section: SectionId::or_zero(desk.section),
            }),
        };
        desk.execute(action.into()).await
    }
}

fn latest(desk: &Desk) -> Outcome<RePair> {
    if desk.section()?.has_teams() {
        return Err(CommandError::input(
            "a team section's published round is changed with record-match, or taken back with retract",
        ));
    }
    let round = desk.published_round(None)?;
    Ok(RePair { section: round.section.0, round: round.number, ..Default::default() })
}
