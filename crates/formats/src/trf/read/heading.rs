//! The records that describe the event, and name no players.

use crate::trf::decisions::label;
use flagfall_pairing::{Colour, System};

use super::player::{CELL_WIDTH, FIRST_CELL};
use super::record::Record;
use super::scoring;
use crate::trf::EventInfo;
use crate::{Problem, text};

#[derive(Default)]
pub(super) struct Heading {
    pub(super) info: EventInfo,
    pub(super) scoring: scoring::Values,
    pub(super) planned_rounds: Option<usize>,
    pub(super) initial_colour: Option<Colour>,
    /// `XXC rank`: the order of the lines is the pairing order.
    pub(super) in_line_order: bool,
    has_teams: bool,
    /// Without them nobody can tell how a Keizer club scores.
    has_keizer_settings: bool,
    /// `092`, in capitals.
    pub(super) description: String,
    /// `192`, in capitals.
    pub(super) type_code: String,
}

impl Heading {
    /// Takes in a record. One with an unknown code is passed over.
    pub(super) fn read(&mut self, line: &Record) -> Result<(), Problem> {
        let value = text::one_line(line.rest(4));
        let info = &mut self.info;
        match &line.code() {
            b"013" | b"310" if !value.is_empty() => self.has_teams = true,
            // A ruler or a legend can start like a record, but has no space after the code.
            _ if value.is_empty() || !line.field(4..=4).is_empty() => {}
            b"012" => info.name = value,
            b"022" => info.city = value,
            b"032" => info.federation = value,
            b"042" => info.start_date = value,
            b"052" => info.end_date = value,
            b"092" => self.description = value.to_uppercase(),
            b"102" => info.chief_arbiter = value,
            b"112" => info.deputy_arbiters.push(value),
            b"122" => info.time_control = value,
            b"132" => info.round_dates = round_dates(line),
            b"142" => self.planned_rounds = rounds(line)?.or(self.planned_rounds),
            b"XXR" => self.planned_rounds = self.planned_rounds.or(rounds(line)?),
            b"152" | b"XXC" => self.read_colour(line)?,
            b"162" => self.scoring.read_letters(line)?,
            b"XXS" => self.scoring.read_javafo(line)?,
            b"BBW" | b"BBD" | b"BBL" | b"BBZ" | b"BBF" | b"BBU" => self.scoring.read_bbp(line)?,
            b"172" => info.ranking_method = line.words(4).last().unwrap_or_default().into(),
            b"182" => info.paired_by = value,
            b"192" => self.type_code = value.to_uppercase(),
            b"202" if info.tie_breaks.is_empty() => {
                let after_points = line.words(4).skip_while(|w| w.eq_ignore_ascii_case("PTS"));
                info.tie_breaks = ["PTS"].into_iter().chain(after_points).map(Into::into).collect();
            }
            b"212" => info.tie_breaks = line.words(4).map(Into::into).collect(),
            b"###" => self.has_keizer_settings |= value.starts_with(label::KEIZER),
            b"222" => info.time_control_code = value,

            _ => {}
        }
        Ok(())
    }

    fn read_colour(&mut self, line: &Record) -> Result<(), Problem> {
        for word in line.words(4) {
            match &*word.to_ascii_lowercase() {
                "w" | "white" | "white1" => self.initial_colour = Some(Colour::White),
                "b" | "black" | "black1" => self.initial_colour = Some(Colour::Black),
                "rank" => self.in_line_order = true,
                _ => {
                    let cure = "write 152 W, 152 B, XXC white1 or XXC black1";
                    return Err(line.problem(format!("{word:?} is no initial colour; {cure}")));
                }
            }
        }
        Ok(())
    }

    /// Individual events list clubs as teams too, so a team record alone does not settle it.
    pub(super) fn is_team_event(&self) -> bool {
        if self.type_code.is_empty() {
            self.description.contains("TEAM")
                || self.has_teams && !self.description.contains("INDIVIDUAL")
        } else {
            let between_teams =
                ["SCHEVENINGEN", "SCHILLER"].iter().any(|it| self.type_code.contains(it));
            self.type_code.contains("TEAM") || between_teams && self.has_teams
        }
    }

    pub(super) fn is_called_a_team_event(&self) -> bool {
        !self.type_code.is_empty() || self.description.contains("TEAM")
    }

    pub(super) fn names_a_system(&self) -> bool {
        self.is_team_event() || !(self.type_code.is_empty() && self.description.is_empty())
    }

    /// Two games for each pairing of an ordinary Swiss. FIDE's Double-Swiss pairs by other rules.
    pub(super) fn has_double_rounds(&self) -> bool {
        !self.is_team_event()
            && self.description.contains("SWISS")
            && self.description.ends_with("WITH DOUBLE ROUNDS")
    }

    pub(super) fn is_quad(&self) -> bool {
        self.description.ends_with("ROUND ROBIN (US CHESS QUAD)")
    }

    pub(super) fn asks_for_baku(&self) -> bool {
        self.type_code.ends_with("_BAKU")
    }

    /// The nearest system that Flagfall has and, if it is not the same, the file's name for its own.
    pub(super) fn system(&self) -> (System, Option<String>) {
        // The players of a team event do not all play all, even if its teams do.
        if self.is_team_event() {
            return (System::default(), None);
        }
        let named = if self.type_code.is_empty() { &self.description } else { &self.type_code };
        let custom = self.type_code.starts_with("CUSTOM");
        let words = if custom { &self.description } else { "" };
        let letters = format!("{words}{named}").replace(|c: char| !c.is_alphanumeric(), "");
        let has = |part| letters.contains(part);
        let is_lim = self.description.split(|c: char| !c.is_alphabetic()).any(|word| word == "LIM");
        let system = if has("BERGERDOUBLEROUNDROBIN") || has("ROUNDROBING2") {
            System::BergerDoubleRoundRobin
        } else if has("ROUNDROBIN") && has("DOUBLE") {
            System::DoubleRoundRobin
        } else if has("ROUNDROBIN") {
            System::RoundRobin
        } else if has("DUBOV") {
            System::Dubov
        } else if has("BURSTEIN") {
            System::Burstein
        } else if has("KNOCKOUT") {
            System::Knockout
        } else if has("KEIZER") && self.has_keizer_settings {
            System::Keizer
        } else if is_lim && !has("DUTCH") {
            System::Lim
        } else {
            System::Dutch
        };
        let others = ["DOUBLESWISS", "SCHILLER", "SCHEVENINGEN", "DUTCH2017"];
        let more_cycles =
            has("ROUNDROBING") && !letters.ends_with("G1") && !letters.ends_with("G2");
        let has_no_code =
            matches!(system, System::Lim | System::Keizer | System::Knockout) || self.is_quad();
        let foreign = if self.has_double_rounds() {
            None
        } else if has("KEIZER") && system != System::Keizer {
            Some("Keizer settings that the file does not give".into())
        } else {
            (others.into_iter().any(has) || more_cycles || custom && !has_no_code)
                .then(|| named.clone())
        };
        (system, foreign)
    }
}

fn rounds(line: &Record) -> Result<Option<usize>, Problem> {
    Ok(Some(line.whole(line.rest(4), "number of rounds")?).filter(|&rounds| rounds > 0))
}

fn round_dates(line: &Record) -> Vec<String> {
    if !line.field(4..=FIRST_CELL - 2).is_empty() {
        return line.words(4).map(Into::into).collect();
    }
    // A window from the column before each cell also holds a date that is one column late.
    (FIRST_CELL - 1..=line.width())
        .step_by(CELL_WIDTH)
        .map(|column| text::one_line(line.field(column..=column + CELL_WIDTH - 1)))
        .collect()
}
