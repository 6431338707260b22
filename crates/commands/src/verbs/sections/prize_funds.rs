//! A section's prizes, one fund at a time.

use std::collections::BTreeSet;

use flagfall_formats::prizes;
use flagfall_pairing::prizes::Rules;
use flagfall_proto::v1::results_action::Action;
use flagfall_proto::v1::{ResultRules, SetResultRules};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{CommandError, Desk};

/// In place of a fund's name, it gives every group of the entries a fund of its own.
pub const EACH_GROUP: &str = "Each group";

verbs! {
    /// Set the prizes of everybody or of one category, from first place down
    #[example("prize-fund U1600 '£50 + Cup; £25'")]
    #[facts(Kind::Change, Scope::Section)]
    PrizeFund {
        /// Main, a category like U1600 or 'women U18', 'each group', or any name together with who may win
        fund: String,
        /// From first place down, like £300 + Cup; £150; £75. With none, these prizes are taken away
        prizes: Option<String>,
        /// Who may win, if the name does not say: all, or like women, U18 or 'group:Year 5'
        #[arg(long)]
                who: Option<String>,
    },
    /// Give a section the same prizes as another, in place of its own
    #[example("copy-prizes Open --section Minor")]
    #[facts(Kind::Change, Scope::Section)]
    CopyPrizes {
        /// The section whose prizes are copied
        other: String,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let section = desk.section()?;
        let own = section.prizes().unwrap_or(Rules::new(Vec::new()));
        let all = match self {
            Self::PrizeFund { fund, prizes, .. }
                if fund.trim().eq_ignore_ascii_case(EACH_GROUP) =>
            {
                let groups = desk.records.players_of(section).map(|it| &it.details.group);
                let groups: BTreeSet<_> = groups.filter(|group| !group.is_empty()).collect();
                if groups.is_empty() {
                    return Err(CommandError::input(format!(
                        "nobody in {} is in a group yet",
                        section.name()
                    )));
                }
                groups.into_iter().try_fold(own, |all, group| {
                    with_fund(all, group, prizes.clone(), Some(format!("group:{group}")))
                })?
            }
            Self::PrizeFund { fund, prizes, who } => with_fund(own, &fund, prizes, who)?,
            Self::CopyPrizes { other } => {
                let other = crate::find::section(&desk.records, &other)?;
                other
                    .prizes()
                    .ok_or_else(|| CommandError::input(format!("{} has no prizes", other.name())))?
            }
        };
        let rules = Some(with_prizes(section.reckoning.rules.clone(), all));
        desk.execute(Action::SetRules(SetResultRules { section: section.id.0, rules }).into()).await
    }
}

/// The prizes, with one fund added, changed or taken away.
fn with_fund(
    mut all: Rules,
    fund: &str,
    typed: Option<String>,
    who: Option<String>,
) -> Outcome<Rules> {
    let place =
        all.funds.iter().position(|it| it.name.to_lowercase() == fund.trim().to_lowercase());
    match (typed.filter(|typed| !typed.trim().is_empty()), place) {
        (None, None) => {
            return Err(CommandError::input(format!(
                "type the prizes of {fund}, like 100 + Cup; 50"
            )));
        }
        (None, Some(place)) => drop(all.funds.remove(place)),
        (Some(typed), _) => {
            let is_kept = place.is_some() && who.is_none();
            let new = read(&fund_text(fund, who.as_deref().or(is_kept.then_some("all")), &typed))?;
            if all.currency.is_empty() {
                all.currency = new.currency;
            } else if !new.currency.is_empty() && new.currency != all.currency {
                return Err(CommandError::input(format!(
                    "these are in {}, and the section's money is in {}",
                    new.currency, all.currency
                )));
            }
            match place {
                Some(place) if is_kept => all.funds[place].prizes.clone_from(&new.funds[0].prizes),
                Some(place) => drop(all.funds.splice(place..=place, new.funds)),
                None => all.funds.extend(new.funds),
            }
        }
    }
    Ok(all)
}

/// The currency is the section's, and stands in the prize file only if the fees are in another.
pub(super) fn with_prizes(mut rules: ResultRules, mut all: Rules) -> ResultRules {
    if rules.currency.is_empty() || rules.currency == all.currency {
        rules.currency = std::mem::take(&mut all.currency);
    }
    ResultRules { prizes: prizes::write(&all), ..rules }
}

/// A fund as a prize file has it. Between prizes a comma will do, if a space follows it.
pub(super) fn fund_text(name: &str, who: Option<&str>, places: &str) -> String {
    let one_line = |text: &str| text.replace(char::is_control, " ").trim().to_owned();
    let places = one_line(places).replace(" / ", ";");
    let has_amounts_after_commas = places
        .split(", ")
        .skip(1)
        .all(|part| part.contains(char::is_numeric) && !part.starts_with('0'));
    let places = if has_amounts_after_commas && !places.contains(';') {
        places.replace(", ", ";")
    } else {
        places
    };
    let places = places
        .trim_end_matches(';')
        .split(';')
        .zip(1..)
        .map(|(prize, place)| format!("{place} = {}\n", prize.trim()));
    let who = who.map(|who| format!("who = {}\n", one_line(who)));
    format!("[{}]\n{}", one_line(name), who.into_iter().chain(places).collect::<String>())
}

/// The faults of a file that nobody has seen have no lines.
pub(super) fn read(file: &str) -> Outcome<Rules> {
    prizes::read(file.as_bytes()).map_err(|error| {
        let causes: Vec<_> = error.problems().iter().map(|it| it.message.as_str()).collect();
        CommandError::input(format!("{}; type the prizes like 1000 + Cup; 600", causes.join("; ")))
    })
}
