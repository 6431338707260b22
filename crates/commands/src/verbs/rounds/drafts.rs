//! Making a round's draft, and changing it by hand.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use clap::Args;
use flagfall_model::{Constraints, PlayerId, Round, convert};
use flagfall_pairing::varma;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::edit_draft::Edit;
use flagfall_proto::v1::{DrawLots, EditDraft, PairRound};
use flagfall_text::{Cell, Table};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::desk::reference;
use crate::{CommandError, Desk, Report};

verbs! {
    /// Number a round robin's players by lot, or as they were drawn
    #[example("draw-lots Rookery Zugzwang Gambit Tempo")]
    #[facts(Kind::Change, Scope::Section)]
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
    #[example("force 12 Gambit --reason 'no legal pairing'")]
    #[facts(Kind::Change, Scope::Player)]
    Force {
        #[command(flatten)]
        two: TwoPlayers,
        /// Further players to be forced, two by two
        more: Vec<String>,
    },
    /// Keep two players apart in the next round, and pair the rest again
    #[example("forbid 12 Gambit --reason 'same family'")]
    #[facts(Kind::Change, Scope::Player)]
    Forbid(TwoPlayers),
    /// Give the bye of an odd field to this player, and pair the rest again
    #[example("give-bye Tempo --reason 'arrives late'")]
    #[facts(Kind::Change, Scope::Player)]
    GiveBye {
        /// A start number, or the first letters of a name
        player: String,
    },
    /// Let two players of the draft change places; one may have the bye
    #[example("swap 12 Gambit --reason 'same family'")]
    #[facts(Kind::Change, Scope::Player)]
    Swap(TwoPlayers),
    /// Reverse the colours on a board of the draft
    #[example("swap-colours 4 --reason 'fixed seat'")]
    #[facts(Kind::Change, Scope::Game)]
    SwapColours {
        /// The board's number
        board: u32,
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
    pub(crate) fn find(&self, desk: &Desk) -> Outcome<[PlayerId; 2]> {
        Ok([desk.player(&self.player)?.id, desk.player(&self.other)?.id])
    }
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let id = desk.section()?.id;
        let (section, round) = (id.0, desk.records.rounds_published(id) + 1);
        let edit = |edit| {
            desk.round(None).map(|round| {
                Action::EditDraft(EditDraft { section, round: round.number, edit: Some(edit) })
            })
        };
        let pair = |unfinished_as_draws, constraints: Option<Constraints>| {
            let constraints = constraints.as_ref().map(Into::into);
            Action::PairRound(PairRound { section, round, unfinished_as_draws, constraints })
        };
        let draft = desk.records.round(id, round).and_then(Round::draft);
        let mut constraints = draft.map(|draft| draft.constraints.clone()).unwrap_or_default();
        let action = match self {
            Self::DrawLots { players, seed, varma } => Action::DrawLots(DrawLots {
                section,
                order: PlayerId::numbers(&desk.player_ids(&players)?),
                seed,
                varma,
            }),
            Self::VarmaGroups => return varma_groups(desk),
            Self::Pair { unfinished_as_draws, afresh } => {
                pair(unfinished_as_draws, afresh.then(Constraints::default))
            }
            Self::Force { two, more } => {
                let more = desk.pairs(&more)?;
                for forced in [two.find(desk)?].into_iter().chain(more) {
                    release(&mut constraints, forced);
                    constraints.forbidden.retain(|pair| !is_same(*pair, forced));
                    constraints.forced.push(forced);
                }
                pair(false, Some(constraints))
            }
            Self::Forbid(two) => {
                let forbidden = two.find(desk)?;
                constraints.forced.retain(|pair| !is_same(*pair, forbidden));
                constraints.forbidden.push(forbidden);
                pair(false, Some(constraints))
            }
            Self::GiveBye { player } => {
                let player = desk.player(&player)?.id;
                release(&mut constraints, [player; 2]);
                pair(false, Some(Constraints { bye: Some(player), ..constraints }))
            }
            Self::Swap(two) => edit(Edit::SwapPlayers(convert::written_pair(two.find(desk)?)))?,
            Self::SwapColours { board } => edit(Edit::SwapColours(board))?,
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

fn is_same([first, second]: [PlayerId; 2], other: [PlayerId; 2]) -> bool {
    [[first, second], [second, first]].contains(&other)
}

/// The latest wish for a player replaces any earlier one.
fn release(constraints: &mut Constraints, players: [PlayerId; 2]) {
    constraints.forced.retain(|pair| !pair.iter().any(|player| players.contains(player)));
    constraints.bye.take_if(|bye| players.contains(bye));
}
