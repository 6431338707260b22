//! The registration desk: who has come, who has paid, and who has vanished.

use flagfall_model::{Player, PlayerId};
use flagfall_pairing::prizes::Money;
use flagfall_proto::v1::day_action::Action;
use flagfall_proto::v1::{CheckIn, Pay, Withdraw};
use flagfall_text::{Cell, Table};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{CommandError, Desk, Report};

verbs! {
    /// Mark players as present; once anyone is, a Swiss pairs only those who are
    #[example("check-in Rookery --pay")]
    #[facts(Kind::Change, Scope::Player)]
    CheckIn {
        /// A start number, or the first letters of a name
        #[arg(required_unless_present = "all")]
        player: Option<String>,
        /// Others who have come
        #[arg(conflicts_with = "all")]
        more: Vec<String>,
        /// They also pay what they owe
        #[arg(long)]
        pay: bool,
        /// Take the check-in back
        #[arg(long, conflicts_with = "pay")]
        undo: bool,
        /// Everybody in the section who has not withdrawn
        #[arg(long, conflicts_with = "player")]
        all: bool,
    },
    /// Take a player's entry fee
    #[example("pay Rookery 25")]
    #[facts(Kind::Change, Scope::Player)]
    Pay {
        /// A start number, or the first letters of a name
        player: String,
        /// How much, if not all that they owe
        amount: Option<Money>,
    },
    /// Show the treasurer's totals, and how many have checked in
    #[example("fees")]
    #[facts(Kind::Report, Scope::Event)]
    Fees,
    /// Show who lost the latest round by forfeit, and withdraw them if asked
    #[example("no-shows --drop --keep Rookery")]
    #[facts(Kind::Report, Scope::Round, changes_with("drop"))]
    NoShows {
        /// Withdraw them
        #[arg(long)]
        drop: bool,
        /// Who stays in all the same
        #[arg(long, value_name = "PLAYER", requires = "drop")]
        keep: Vec<String>,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let action = match self {
            Self::CheckIn { player, more, pay, undo, .. } => {
                let players: Vec<_> = match player {
                    Some(typed) => desk.player_ids(&[vec![typed], more].concat())?,
                    None => {
                        let all = desk.records.players_of(desk.section()?);
                        all.filter(|player| !player.withdrawn).map(|player| player.id).collect()
                    }
                };
                Action::CheckIn(CheckIn {
                    players: PlayerId::numbers(&players),
                    present: !undo,
                    pay,
                })
            }
            Self::Pay { player, amount } => Action::Pay(Pay {
                player: desk.player(&player)?.id.0,
                amount: amount.map(Money::hundredths),
            }),
            Self::Fees => return Ok(fees(desk).into()),
            Self::NoShows { drop: false, .. } => return Ok(no_shows(desk).into()),
            Self::NoShows { keep, .. } => {
                let absent = desk.sections().flat_map(|section| desk.records.no_shows(section));
                let mut players: Vec<_> = absent.map(|player| player.id).collect();
                let kept = desk.player_ids(&keep)?;
                if let Some(&came) = kept.iter().find(|id| !players.contains(id)) {
                    return Err(CommandError::input(format!(
                        "{} did not forfeit the latest round",
                        desk.records.name(came)
                    )));
                }
                players.retain(|id| !kept.contains(id));
                Action::Withdraw(Withdraw { players: PlayerId::numbers(&players), forfeit: false })
            }
        };
        desk.execute(action.into()).await
    }
}

fn fees(desk: &Desk) -> Report {
    let records = &desk.records;
    let mut table = Table::new(["section", "players", "checked_in", "fees", "paid", "to_pay"]);
    let mut push = |name: &str, players: Vec<&Player>| {
        let total = |amount: &dyn Fn(&Player) -> u64| {
            Cell::number(Money::from_hundredths(players.iter().map(|it| amount(it)).sum()))
        };
        table.push([
            Cell::text(name),
            Cell::number(players.len()),
            Cell::number(players.iter().filter(|player| player.checked_in).count()),
            total(&|player| records.fee_due(player)),
            total(&|player| player.record.paid),
            total(&|player| records.fee_owed(player)),
        ]);
    };
    desk.sections().for_each(|it| push(it.name(), records.players_of(it).collect()));
    if desk.sections().count() > 1 {
        push("All", records.players.iter().collect());
    }
    Report::table("Fees", table)
}

fn no_shows(desk: &Desk) -> Report {
    let mut table = Table::new(["section", "start", "name"]);
    for section in desk.sections() {
        let absent = desk.records.no_shows(section);
        let numbered = desk.records.players_of(section).zip(1..);
        for (player, number) in numbered.filter(|(it, _)| absent.iter().any(|a| a.id == it.id)) {
            let section = Cell::text(section.name());
            table.push([section, Cell::number(number), Cell::text(player.name())]);
        }
    }
    let note = match table.rows() {
        [] => "Nobody who is still in lost the latest round by forfeit.",
        _ => "They are paired again unless you drop them.",
    };
    Report::table("No-shows", table).with_notes([note.to_owned()])
}
