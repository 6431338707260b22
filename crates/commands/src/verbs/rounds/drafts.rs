//! Making a round's draft, and changing it by hand.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use clap::Args;
use flagfall_model::{PlayerId, TeamId, convert};
use flagfall_pairing::varma;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::edit_draft::Edit;
use flagfall_proto::v1::edit_team_draft::Edit as TeamEdit;
use flagfall_proto::v1::{
    DrawLots, EditDraft, EditTeamDraft, NumberTeams, PairRound, teams_action,
};
use flagfall_text::{Cell, Table};

use super::wishes::Wishes;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::desk::reference;
use crate::{BoardNumber, CommandError, Desk, Report};

verbs! {
    /// Number a round robin's players, or seed a knockout, by lot or in the order given
    ///
    /// In a team section, name teams.
    #[example("draw-lots Rookery Zugzwang Gambit Tempo")]
    #[facts(Kind::Change, Scope::Section, takes_teams())]
    DrawLots {
        /// Every player in the order drawn; none to let the hall draw
        players: Vec<String>,
        /// A number that makes the hall's draw repeatable
        #[arg(long, conflicts_with = "players")]
        seed: Option<u64>,
        /// Draw by the Varma tables, which keep compatriots apart in the last three rounds
        #[arg(long, conflicts_with = "players")]
        varma: bool,
    },
    /// Show the Varma groups of numbers for a public drawing of lots, and who draws first
    #[example("varma-groups")]
    #[facts(Kind::Report, Scope::Section)]
    VarmaGroups,
    /// Make the next round's draft, which players do not see
    #[example("pair")]
    #[facts(Kind::Change, Scope::Round)]
    Pair {
        /// Pair although results are missing, counting those games as draws
        #[arg(long)]
        unfinished_as_draws: bool,
        /// Forget the forced and forbidden pairs and the bye of the earlier draft
        #[arg(long)]
        afresh: bool,
    },
    /// Make two players meet in the next round, and pair the rest again
    ///
    /// In a team section, name teams. Naming all of them pairs the round by hand.
    #[example("force 12 Gambit --reason 'no legal pairing'")]
    #[facts(Kind::Change, Scope::Player, takes_teams())]
    Force {
        #[command(flatten)]
        two: TwoPlayers,
        /// Further players to be forced, two by two
        more: Vec<String>,
    },
    /// Keep two players apart in the next round, and pair the rest again
    ///
    /// In a team section, name teams.
    #[example("forbid 12 Gambit --reason 'same family'")]
    #[facts(Kind::Change, Scope::Player, takes_teams())]
    Forbid(TwoPlayers),
    /// Give the bye of an odd field to this player, and pair the rest again
    ///
    /// In a team section, name teams.
    #[example("give-bye Tempo --reason 'arrives late'")]
    #[facts(Kind::Change, Scope::Player, takes_teams())]
    GiveBye {
        /// A start number, or the first letters of a name
        player: String,
    },
    /// Let two players of the draft change places; one may have the bye
    ///
    /// In a team section, name teams.
    #[example("swap 12 Gambit --reason 'same family'")]
    #[facts(Kind::Change, Scope::Player, takes_teams())]
    Swap(TwoPlayers),
    /// Reverse the colours on a board of the draft
    #[example("swap-colours 4 --reason 'fixed seat'")]
    #[facts(Kind::Change, Scope::Game, takes_teams())]
    SwapColours {
        /// The board's number, or in a team section the match's
        board: BoardNumber,
    },
    /// Throw the draft away
    #[example("discard")]
    #[facts(Kind::AsksFirst, Scope::Round)]
    Discard,
}

#[derive(Clone, Args)]
pub(crate) struct TwoPlayers {
    /// A start number, or the first letters of a name
    player: String,
    /// The other player
    other: String,
}

impl TwoPlayers {
    pub(crate) fn find(&self, desk: &Desk) -> Outcome<[u32; 2]> {
        Ok([desk.competitor(&self.player)?, desk.competitor(&self.other)?])
    }
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let of = desk.section()?;
        let (section, round) = (of.id.0, desk.records.rounds_published(of.id) + 1);
        let edit = |of_players, of_teams| -> Outcome<Action> {
            let round = desk.round(None)?.number;
            Ok(match of.has_teams() {
                true => teams_action::Action::EditDraft(EditTeamDraft {
                    section,
                    round,
                    edit: Some(of_teams),
                })
                .into(),
                false => Action::EditDraft(EditDraft { section, round, edit: Some(of_players) }),
            })
        };
        let mut wishes = Wishes::of_draft(&desk.records, of);
        let action = match self {
            Self::DrawLots { varma: true, .. } | Self::VarmaGroups if of.has_teams() => {
                return Err(CommandError::input(
                    "the Varma tables are for players; number-teams draws so that teams of one club meet early",
                ));
            }
            Self::DrawLots { players, seed, .. } if of.has_teams() => {
                let order = desk.competitors(&players)?;
                teams_action::Action::NumberTeams(NumberTeams { section, order, seed }).into()
            }
            Self::DrawLots { players, seed, varma } => Action::DrawLots(DrawLots {
                section,
                order: desk.competitors(&players)?,
                seed,
                varma,
            }),
            Self::VarmaGroups => return varma_groups(desk),
            Self::Pair { unfinished_as_draws, afresh: true } => {
                Wishes::default().pair(of, round, unfinished_as_draws)
            }
            Self::Pair { unfinished_as_draws, .. } => Action::PairRound(PairRound {
                section,
                round,
                unfinished_as_draws,
                constraints: None,
            }),
            Self::Force { two, more } => {
                let more = desk.opponents(&more)?;
                for forced in [two.find(desk)?].into_iter().chain(more) {
                    wishes.force(forced);
                }
                wishes.pair(of, round, false)
            }
            Self::Forbid(two) => {
                wishes.forbid(two.find(desk)?);
                wishes.pair(of, round, false)
            }
            Self::GiveBye { player } => {
                wishes.give_bye(desk.competitor(&player)?);
                wishes.pair(of, round, false)
            }
            Self::Swap(two) => {
                let two = two.find(desk)?;
                edit(
                    Edit::SwapPlayers(convert::written_pair(two.map(PlayerId))),
                    TeamEdit::SwapTeams(convert::written_team_pair(two.map(TeamId))),
                )?
            }
            Self::SwapColours { board } => {
                let number = board.pairing(of)?;
                edit(Edit::SwapColours(number), TeamEdit::SwapColours(number))?
            }
            Self::Discard => Action::DiscardDraft(reference(desk.round(None)?)),
        };
        desk.execute(action).await
    }
}

fn varma_groups(desk: &Desk) -> Outcome {
    let section = desk.section()?;
    let players = section.start_list.len();
    let groups = varma::groups(players).ok_or_else(|| {
        CommandError::NotNow(format!("the Varma tables are for 9 to 24 players, not {players}"))
    })?;
    let mut table = Table::new(["group", "numbers"]);
    for (letter, numbers) in ('A'..).zip(groups) {
        let numbers: Vec<_> = numbers.iter().map(ToString::to_string).collect();
        table.push([Cell::code(letter), Cell::code(numbers.join(" "))]);
    }
    let mut federations = BTreeMap::<_, Vec<_>>::new();
    for details in desk.records.players_of(section).map(|player| &player.details) {
        federations.entry(&details.federation).or_default().push(details.name.as_str());
    }
    let mut contingents: Vec<_> = federations.into_iter().collect();
    contingents.sort_by_key(|(code, names)| (code.is_empty(), Reverse(names.len())));
    let order = contingents.into_iter().map(|(code, mut names)| {
        names.sort_unstable();
        format!("{}: {}", if code.is_empty() { "No federation" } else { code }, names.join("; "))
    });
    let rule = "In this order, each federation draws from one group that holds enough numbers.";
    Ok(Report::table("Varma groups", table).with_notes([rule.to_owned()]).with_notes(order).into())
}
