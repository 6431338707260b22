//! What the figures are reckoned from: a section's result rules, its ties, and players' records.

use std::path::Path;

use clap::{Args, Subcommand};
use flagfall_formats::{ReadError, prizes, scheme};
use flagfall_pairing::Score;
use flagfall_pairing::prizes::Money;
use flagfall_proto::v1::results_action::Action;
use flagfall_proto::v1::{
    BreakTies, EarlierNorm, NormEvent, PlayerRecord, RatingList, ResultRules, SetPlayerRecord,
    SetResultRules,
};

use crate::answer::Outcome;
use crate::values::{YesNo, blank_if_zero, number_or_blank, set, yes_no};
use crate::verbs::{Prefill, example, files};
use crate::{Desk, DeskError, Report};

/// In place of a file's name.
const NO_FILE: &str = "none";
const SHIPPED_SCHEME: &str = "romania-2005";

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    /// Set how a section is ranked and rated, its scheme, prizes, schedule and fee
    ///
    /// With no option it shows them.
    #[command(after_help = example!("result-rules --prizes prizes.txt --rating-rules 2012"))]
    ResultRules(Rules),
    /// Record a play-off's result, which breaks what the other tie-breaks leave level
    #[command(after_help = example!("play-off Rookery Zugzwang"))]
    PlayOff {
        /// Those who played, by start number or name, the winner first
        players: Vec<String>,
        /// First forget every earlier play-off
        #[arg(long)]
        clear: bool,
    },
    /// Draw lots, once, for the ties that nothing else breaks
    #[command(after_help = example!("tie-lots 12 7 31"))]
    TieLots {
        /// The players in the order drawn in public; if none, the hall draws for everybody
        players: Vec<String>,
        /// Forget the lots drawn before
        #[arg(long)]
        clear: bool,
    },
    /// Set a player's K, national rating and category, and fee
    ///
    /// With no option it shows them.
    #[command(after_help = example!("player-record Rookery --k 40 --paid 25"))]
    PlayerRecord {
        /// A start number, or the first letters of a name
        player: String,
        #[command(flatten)]
        record: Record,
    },
}

#[derive(Clone, Args, Default, PartialEq)]
pub(crate) struct Rules {
    /// The edition of FIDE's tie-break rules
    #[arg(long, value_name = "EDITION", value_parser = ["by-date", "2026", "2024"])]
    tie_break_edition: Option<String>,
    /// The rating regulations
    #[arg(long, value_name = "RULES", value_parser = ["current", "2012"])]
    rating_rules: Option<String>,
    /// The rating list that the games count for
    #[arg(long, value_name = "LIST", value_parser = ["by-time-control", "standard", "rapid", "blitz"])]
    rating_list: Option<String>,
    /// K for players who have none of their own; empty to go by the regulations
    #[arg(long, value_parser = number_or_blank::<u32>)]
    k: Option<u32>,
    /// Under the rules of 2012, what a half point above 50% adds to a first rating; 15 if empty
    #[arg(long, value_name = "POINTS")]
    bonus: Option<String>,
    /// The kind of event, where the title regulations make concessions to it
    #[arg(long, value_name = "KIND", value_parser = ["ordinary", "national", "zonal", "team-championship", "world-cup"])]
    norm_event: Option<String>,
    /// A national scheme file to take in; or romania-2005, or none
    #[arg(long, value_name = "FILE")]
    scheme: Option<String>,
    /// A prize file to take in, or none
    #[arg(long, value_name = "FILE")]
    prizes: Option<String>,
    /// The prizes typed in, in place of a file, like 1000 + Cup; 600; 400 | U1800: 150; 100
    #[arg(long, value_name = "PRIZES", conflicts_with = "prizes")]
    prize_list: Option<String>,
    /// How players level on points share the prizes typed in; by tie-break unless you choose
    #[arg(long, requires = "prize_list", value_parser = ["tie-break", "equal", "hort"])]
    sharing: Option<String>,
    /// When the rounds start, like 2027-01-09 10:00, 2027-01-09 16:00
    #[arg(long, value_name = "STARTS")]
    schedule: Option<String>,
    /// The entry fee
    #[arg(long, value_name = "AMOUNT")]
    fee: Option<String>,
}

#[derive(Clone, Args, Default, PartialEq)]
pub(crate) struct Record {
    /// The K in the rating list; empty to go by the regulations
    #[arg(long, value_parser = number_or_blank::<u32>)]
    k: Option<u32>,
    /// For an unrated player, a guess that sets the start number and counts for nothing else
    #[arg(long, value_name = "RATING", value_parser = number_or_blank::<u32>)]
    estimated_rating: Option<u32>,
    /// The name for the rating report, if the player's own is not in Latin letters
    #[arg(long, value_name = "NAME")]
    latin_name: Option<String>,
    /// The id in the national list
    #[arg(long, value_name = "ID")]
    national_id: Option<String>,
    /// The national rating
    #[arg(long, value_name = "RATING", value_parser = number_or_blank::<u32>)]
    national_rating: Option<u32>,
    /// The category held, as the scheme calls it
    #[arg(long)]
    class: Option<String>,
    /// National norms made before, each a class and its games, like CM:9, I:7
    #[arg(long, value_name = "NORMS")]
    earlier_norms: Option<String>,
    /// Whether forfeit losses are excused, and so void no national norm
    #[arg(long, value_name = "YES|NO")]
    excused: Option<YesNo>,
    /// Whether the player may win no prize
    #[arg(long, value_name = "YES|NO")]
    ineligible: Option<YesNo>,
    /// The player's entry fee, if not the section's
    #[arg(long, value_name = "AMOUNT")]
    fee: Option<String>,
    /// What has been paid
    #[arg(long, value_name = "AMOUNT")]
    paid: Option<String>,
}

fn money_text(hundredths: Option<u64>) -> String {
    hundredths.map(|amount| Money::from_hundredths(amount).to_string()).unwrap_or_default()
}

fn money(typed: &str) -> Outcome<Option<u64>> {
    let amount = Some(typed.trim()).filter(|typed| !typed.is_empty()).map(str::parse::<Money>);
    Ok(amount.transpose().map_err(DeskError::input)?.map(Money::hundredths))
}

pub(super) fn present(rules: &ResultRules) -> Prefill {
    let edition = |year: u32, usual: &str| if year == 0 { usual.into() } else { year.to_string() };
    let bonus = rules.half_point_bonus.map(|bonus| Score::from_hundredths(bonus).to_string());
    vec![
        ("tie_break_edition", edition(rules.tie_break_edition, "by-date")),
        ("rating_rules", edition(rules.rating_edition, "current")),
        ("rating_list", rules.rating_list().to_string()),
        ("k", blank_if_zero(rules.k)),
        ("bonus", bonus.unwrap_or_default()),
        ("norm_event", rules.norm_event().to_string()),
        ("schedule", rules.schedule.join(", ")),
        ("fee", money_text(Some(rules.fee).filter(|&fee| fee != 0))),
    ]
}

pub(super) fn present_record(record: &PlayerRecord) -> Prefill {
    vec![
        ("k", blank_if_zero(record.k)),
        ("estimated_rating", blank_if_zero(record.estimated_rating)),
        ("latin_name", record.latin_name.clone()),
        ("national_id", record.national_id.clone()),
        ("national_rating", blank_if_zero(record.national_rating)),
        ("class", record.national_class.clone()),
        ("earlier_norms", record.earlier_norms_text()),
        ("excused", yes_no(record.excused).into()),
        ("ineligible", yes_no(record.ineligible).into()),
        ("fee", money_text(record.fee)),
        ("paid", money_text(Some(record.paid).filter(|&paid| paid != 0))),
    ]
}

fn listed(title: &str, values: Prefill) -> Report {
    let line = |(name, value): (&str, String)| format!("{}: {value}", name.replace('_', " "));
    Report::prose(title, values.into_iter().map(line).collect())
}

fn rules_report(rules: &ResultRules) -> Report {
    let mut report = listed("Result rules", present(rules));
    for (name, bytes) in [("Scheme:", &rules.scheme), ("Prize file:", &rules.prizes)] {
        if !bytes.is_empty() {
            let text = String::from_utf8_lossy(bytes);
            let lines = ["", name].into_iter().chain(text.lines());
            report = report.with_notes(lines.map(|line| line.replace(char::is_control, " ")));
        }
    }
    report
}

/// The number of the enum's value that is shown as `word`.
fn number_of<T: TryFrom<i32> + ToString>(word: String) -> Option<i32> {
    let mut values = (0..).map_while(|number| Some((number, T::try_from(number).ok()?)));
    values.find(|(_, value)| value.to_string() == word).map(|(number, _)| number)
}

impl Verb {
    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        let ties = |players: &[String], clear| -> Outcome<BreakTies> {
            Ok(BreakTies { section: desk.section()?.id, order: desk.player_ids(players)?, clear })
        };
        let action = match self {
            Self::PlayOff { players, clear } => Action::RecordPlayOff(ties(&players, clear)?),
            Self::TieLots { players, clear } => Action::DrawTieLots(ties(&players, clear)?),
            Self::ResultRules(given) => {
                let section = desk.section()?;
                let rules = section.reckoning().rules();
                if given == Rules::default() {
                    return Ok(rules_report(rules).into());
                }
                let rules = Some(given.over(rules.clone())?);
                Action::SetRules(SetResultRules { section: section.id, rules })
            }
            Self::PlayerRecord { player, record } => {
                let player = desk.player(&player)?;
                if record == Record::default() {
                    return Ok(
                        listed(&player.details().name, present_record(player.record())).into()
                    );
                }
                let record = Some(record.over(player.record().clone())?);
                Action::SetRecord(SetPlayerRecord { player: player.id, record })
            }
        };
        desk.execute(action.into()).await
    }
}

impl Rules {
    fn over(self, mut rules: ResultRules) -> Outcome<ResultRules> {
        let year = |edition: String| edition.parse().unwrap_or(0u32);
        set(&mut rules.tie_break_edition, self.tie_break_edition.map(year));
        set(&mut rules.rating_edition, self.rating_rules.map(year));
        set(&mut rules.rating_list, self.rating_list.and_then(number_of::<RatingList>));
        set(&mut rules.k, self.k);
        set(&mut rules.norm_event, self.norm_event.and_then(number_of::<NormEvent>));
        if let Some(bonus) = self.bonus {
            let bonus = (!bonus.trim().is_empty()).then(|| bonus.parse().map(Score::hundredths));
            rules.half_point_bonus = bonus.transpose().map_err(DeskError::input)?;
        }
        if let Some(starts) = self.schedule {
            let starts = starts.split_terminator([',', ';']).filter(|_| !starts.trim().is_empty());
            rules.schedule = starts.map(|start| start.trim().to_owned()).collect();
        }
        if let Some(fee) = self.fee {
            rules.fee = money(&fee)?.unwrap_or(0);
        }
        match self.scheme.as_deref() {
            Some(SHIPPED_SCHEME) => rules.scheme = scheme::ROMANIA_2005.into(),
            Some(name) => rules.scheme = checked_file(name, scheme::read)?,
            None => {}
        }
        if let Some(name) = self.prizes {
            rules.prizes = checked_file(&name, prizes::read)?;
        }
        if let Some(typed) = self.prize_list {
            rules.prizes = prize_file(&typed, self.sharing.as_deref().unwrap_or("tie-break"))?;
        }
        Ok(rules)
    }
}

/// The prize file that says the same as a typed list.
fn prize_file(typed: &str, sharing: &str) -> Outcome<Vec<u8>> {
    let mut file = format!("sharing = {sharing}\n");
    for fund in typed.replace(char::is_control, " ").split('|') {
        let (who, places) = fund.rsplit_once(':').unwrap_or(("Main", fund));
        file += &format!("[{}]\n", who.trim());
        for (prize, place) in places.trim().trim_end_matches(';').split(';').zip(1..) {
            file += &format!("{place} = {}\n", prize.trim());
        }
    }
    match prizes::read(file.as_bytes()) {
        Ok(_) => Ok(file.into_bytes()),
        Err(error) => {
            let causes: Vec<_> = error.problems().iter().map(|it| it.message.as_str()).collect();
            Err(DeskError::input(format!(
                "{}; type the prizes like 1000 + Cup; 600 | women U18: 150",
                causes.join("; ")
            )))
        }
    }
}

/// The file as it is, once its reader has found no fault in it.
fn checked_file<T>(name: &str, read: impl Fn(&[u8]) -> Result<T, ReadError>) -> Outcome<Vec<u8>> {
    if name == NO_FILE {
        return Ok(Vec::new());
    }
    let bytes = files::read(Path::new(name))?;
    read(&bytes).map_err(files::refusal(Path::new(name)))?;
    Ok(bytes)
}

impl Record {
    fn over(self, mut record: PlayerRecord) -> Outcome<PlayerRecord> {
        set(&mut record.k, self.k);
        set(&mut record.estimated_rating, self.estimated_rating);
        set(&mut record.latin_name, self.latin_name);
        set(&mut record.national_id, self.national_id);
        set(&mut record.national_rating, self.national_rating);
        set(&mut record.national_class, self.class);
        set(&mut record.excused, self.excused);
        set(&mut record.ineligible, self.ineligible);
        if let Some(norms) = self.earlier_norms {
            let norms = norms.split([',', ';']).filter(|norm| !norm.trim().is_empty());
            record.earlier_norms = norms.map(earlier_norm).collect::<Outcome<_>>()?;
        }
        if let Some(fee) = self.fee {
            record.fee = money(&fee)?;
        }
        if let Some(paid) = self.paid {
            record.paid = money(&paid)?.unwrap_or(0);
        }
        Ok(record)
    }
}

fn earlier_norm(typed: &str) -> Outcome<EarlierNorm> {
    let parts =
        typed.rsplit_once(':').and_then(|(class, games)| Some((class, games.trim().parse().ok()?)));
    let (class, games) = parts.ok_or_else(|| {
        DeskError::input(format!("{:?} is not a class and its games, like CM:9", typed.trim()))
    })?;
    Ok(EarlierNorm { class: class.trim().into(), games })
}
