//! Knockouts: their matches, their bracket, and the sections that are made from standings.

pub(crate) mod finals;
pub(crate) mod listings;
pub(crate) mod results;

use flagfall_model::{Match, Player, Round, Section};
use flagfall_proto::v1::knockout_action::Action;
use flagfall_proto::v1::{AwardMatch, ChooseColours, EnterBids};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{CommandError, Desk};

verbs! {
    /// Draw a knockout's bracket; as CSV or JSON it has a row for each match
    #[example("bracket --from-round 3")]
    #[facts(Kind::Report, Scope::Section)]
    Bracket {
        /// Leave out the rounds before this one
        #[arg(long, value_name = "ROUND", value_parser = clap::value_parser!(u32).range(1..))]
        from_round: Option<u32>,
    },
    /// Open both sealed bids for Armageddon; the lower takes Black, with that time
    #[example("bids Rookery 3:10 Tempo 2:45")]
    #[facts(Kind::Change, Scope::Player)]
    Bids {
        /// A start number, or the first letters of a name
        player: String,
        /// Their bid, in minutes and seconds like 3:10
        #[arg(value_parser = bid)]
        bid: u32,
        /// Their opponent
        other: String,
        /// The opponent's bid
        #[arg(value_parser = bid)]
        other_bid: u32,
    },
    /// Give a player White in their match's next game, as a lot drawn at the board says
    #[example("colours Rookery")]
    #[facts(Kind::Change, Scope::Player)]
    Colours {
        /// A start number, or the first letters of a name
        player: String,
        /// Give them Black instead
        #[arg(long)]
        black: bool,
    },
    /// Name the winner of a knockout's match, whatever its games say
    #[example("award-match Rookery --reason expulsion")]
    #[facts(Kind::AsksFirst, Scope::Player)]
    AwardMatch {
        /// The winner, by start number or name
        player: String,
        /// The round, if not their latest
        #[arg(long)]
        round: Option<u32>,
        /// Leave this player's match to its games again
        #[arg(long)]
        undo: bool,
    },
}

/// In seconds.
fn bid(typed: &str) -> Result<u32, String> {
    super::incidents::time(typed).map(|ms| ms / 1000)
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let action = match self {
            Self::Bracket { from_round } => {
                return listings::bracket(desk, from_round.unwrap_or(1) as usize);
            }
            Self::Bids { player, bid, other, other_bid } => {
                let (player, other) = (desk.player(&player)?, desk.player(&other)?);
                let (round, of) = match_of(desk, player, None)?;
                if player.id == other.id || !of.sides.contains(&other.id) {
                    let [first, second] = of.sides.map(|id| desk.records.name(id));
                    return Err(CommandError::input(format!(
                        "that match is {first} - {second}; name each of them with their bid"
                    )));
                }
                Action::EnterBids(EnterBids {
                    section: round.section.0,
                    round: round.number,
                    board: of.board,
                    bids_s: [(player.id.0, bid), (other.id.0, other_bid)].into(),
                })
            }
            Self::Colours { player, black } => {
                let player = desk.player(&player)?;
                let (_, of) = match_of(desk, player, None)?;
                let game = desk.records.game_in_turn(of).map_or(of.first_game(), |game| game.id);
                let white = of.sides[usize::from((of.sides[0] == player.id) == black)];
                Action::ChooseColours(ChooseColours { game: game.0, white: white.0 })
            }
            Self::AwardMatch { player, round, undo } => {
                let player = desk.player(&player)?;
                let (round, of) = match_of(desk, player, round)?;
                Action::AwardMatch(AwardMatch {
                    section: round.section.0,
                    round: round.number,
                    board: of.board,
                    winner: if undo { 0 } else { player.id.0 },
                })
            }
        };
        desk.execute(action.into()).await
    }
}

fn need_knockout(section: &Section) -> Outcome<()> {
    match section.traits().eliminates {
        true => Ok(()),
        false => Err(CommandError::input(format!("{} is not a knockout", section.name()))),
    }
}

/// A player's match in that round, or their latest.
fn match_of<'a>(
    desk: &'a Desk,
    player: &Player,
    number: Option<u32>,
) -> Outcome<(&'a Round, &'a Match)> {
    desk.records.sections.get(player.section).map(need_knockout).transpose()?;
    let rounds = desk.records.published_rounds(player.section).rev();
    let mut rounds = rounds.filter(|round| number.is_none_or(|number| number == round.number));
    rounds.find_map(|round| Some((round, round.match_of(player.id)?))).ok_or_else(|| match number {
        Some(number) => {
            CommandError::input(format!("{} has no match in round {number}", player.name()))
        }
        None => CommandError::NotNow(format!("{} has no published match yet", player.name())),
    })
}
