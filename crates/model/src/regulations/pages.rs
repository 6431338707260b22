//! What each page says.

use super::club;
use flagfall_pairing::prizes::{Prize, Sharing};
use flagfall_pairing::{Score, Scoring};
use flagfall_proto::v1::{ApartWhen, Grouping};
use flagfall_text::{plural, points_text, yes_no};
use jiff::civil::{Date, DateTime};

use super::{Page, Regulation, Subject, choice_in_words, ordinal, tie_breaks};
use crate::{BoardOrder, IneligiblePenalty, Records, Section, TeamSettings, convert};

const NOT_SET: &str = "Not set";

fn line(subject: Subject, label: impl ToString, value: impl ToString) -> Regulation {
    let value = Some(value.to_string()).filter(|value| !value.is_empty());
    let is_announced = value.is_some();
    Regulation {
        subject,
        label: label.to_string(),
        value: value.unwrap_or(NOT_SET.into()),
        is_announced,
    }
}

pub(super) fn setting(option: &'static str, label: &str, value: impl ToString) -> Regulation {
    line(Subject::Setting(option), label, value)
}

pub(super) fn choice(option: &'static str, label: &str, chosen: impl ToString) -> Regulation {
    setting(option, label, choice_in_words(option, &chosen.to_string()))
}

impl Regulation {
    pub(super) fn announced_if(self, is_announced: bool) -> Self {
        Self { is_announced, ..self }
    }
}

pub(super) fn or(value: Option<impl ToString>, otherwise: &str) -> String {
    value.map_or_else(|| otherwise.to_owned(), |value| value.to_string())
}

fn points(score: Score) -> String {
    points_text(score.hundredths())
}

fn minutes(minutes: impl Into<u64>) -> String {
    let minutes = minutes.into();
    plural!(minutes, "1 minute", "{minutes} minutes").to_string()
}

/// `Sat 9 Jan 2027, 10:00`, from a day with or without a time.
fn moment(stored: &str) -> String {
    match (DateTime::strptime("%Y-%m-%d %H:%M", stored), stored.parse::<Date>()) {
        (Ok(moment), _) => moment.strftime("%a %-d %b %Y, %H:%M").to_string(),
        (_, Ok(day)) => day.strftime("%a %-d %b %Y").to_string(),
        _ => stored.to_owned(),
    }
}

pub(super) fn lines(page: Page, records: &Records, section: &Section) -> Vec<Regulation> {
    match page {
        Page::Format => format(records, section),
        Page::Schedule => schedule(records, section),
        Page::Byes => byes(section),
        Page::TieBreaks => order_of_ties(section),
        Page::Prizes => prizes(section),
        Page::Fees => fees(section),
        Page::Laws => laws(section),
        Page::Broadcast => broadcast(records, section),
    }
}

fn format(records: &Records, section: &Section) -> Vec<Regulation> {
    let (settings, written, rules) =
        (&section.settings, section.settings.written(), &section.reckoning.rules);
    let Scoring { win, draw, loss, .. } = settings.scoring;
    let rounds = match section.traits().has_fixed_schedule || section.traits().eliminates {
        true => format!("{}, which follows from the entries", section.planned_rounds()),
        false => settings.rounds.to_string(),
    };
    let mut lines = vec![
        setting("name", "Section", section.name()),
        setting(
            "open_to",
            "Open to",
            or(
                settings.open_to.as_ref().map(|it| format!("Players: {}", it.in_words())),
                "Everybody",
            ),
        ),
        choice("system", "Pairings", written.system()),
        setting("rounds", "Rounds", rounds),
        setting(
            "time_control",
            "Time control",
            convert::text_or_empty(settings.time_control.as_ref()),
        ),
        setting(
            "points",
            "Points for a game",
            format!("Win {}, draw {}, loss {}", points(win), points(draw), points(loss)),
        ),
        choice("rank_by", "Players are ranked by", settings.rank_by),
        setting(
            "national_list",
            "National rating list",
            or(convert::unless_zero(rules.national_list.clone()), "Whichever has the player"),
        )
        .announced_if(!rules.national_list.is_empty()),
        choice("rating_list", "FIDE rating list", rules.rating_list())
            .announced_if(rules.rating_list != 0),
    ];
    match &settings.teams {
        Some(teams) => lines.extend(of_teams(section, teams)),
        None if section.traits().has_fixed_schedule => {}
        None if section.traits().eliminates => lines.extend(of_a_knockout(section)),
        None if settings.keizer.is_some() => {}
        None => lines.extend(of_a_swiss(section)),
    }
    if settings.is_a_club() || settings.rematch_after.is_some() {
        lines.extend(club::evenings(settings));
    }
    lines.extend(settings.keizer.iter().flat_map(|rules| club::ladder(settings, rules)));
    let event = &records.event;
    lines.extend([
        choice("norm_event", "For title norms", rules.norm_event())
            .announced_if(rules.norm_event != 0),
        line(Subject::Event("name"), "Event", &event.name),
        line(Subject::Event("city"), "Place", &event.city),
        line(Subject::Event("federation"), "Federation", &event.federation),
        line(Subject::Event("chief_arbiter"), "Chief arbiter", &event.chief_arbiter),
    ]);
    lines
}

fn of_a_swiss(section: &Section) -> [Regulation; 4] {
    let written = section.settings.written();
    let apart = written.apart.map(|rule| {
        let (same, number) = (
            if rule.grouping() == Grouping::Federation { "federation" } else { "club" },
            rule.number,
        );
        let when = match rule.when() {
            ApartWhen::FirstRounds => format!("in the first {number} rounds"),
            ApartWhen::AllButLastRounds => format!("but in the last {number} rounds"),
            ApartWhen::UntilBothAtPlus => format!("until they are at plus {number}"),
            ApartWhen::WherePossible => "where that is possible".to_owned(),
            _ => "in any round".to_owned(),
        };
        format!("Players of one {same} do not meet {when}")
    });
    [
        choice("double_rounds", "Games a round", yes_no(written.double_rounds))
            .announced_if(written.double_rounds),
        choice("baku", "Acceleration", yes_no(written.baku)).announced_if(written.baku),
        setting("team_mates_apart", "Club- or schoolmates", or(apart, "May meet"))
            .announced_if(written.apart.is_some()),
        choice("first_colour", "Top seed's first colour", written.initial_colour())
            .announced_if(false),
    ]
}

fn of_a_knockout(section: &Section) -> [Regulation; 3] {
    let written = section.settings.written();
    let third_place = written.knockout.as_ref().is_some_and(|it| it.third_place);
    [
        setting("stages", "A match", crate::knockout::write_stages(written)),
        choice("third_place", "Third place", yes_no(third_place)),
        choice("first_colour", "Top seed's first colour", written.initial_colour())
            .announced_if(false),
    ]
}

fn of_teams(section: &Section, teams: &TeamSettings) -> Vec<Regulation> {
    let scoring = teams.scoring;
    let order = match teams.board_order {
        BoardOrder::Squad => "squad",
        BoardOrder::Rating(_) => "rating",
        BoardOrder::Free => "free",
    };
    let loss = match teams.ineligible_penalty {
        IneligiblePenalty::Board => "board",
        IneligiblePenalty::BoardsBelow => "boards-below",
        IneligiblePenalty::Match => "match",
    };
    let required: Vec<_> = teams
        .required
        .iter()
        .map(|(count, who, _)| format!("{count} ({})", who.in_words()))
        .collect();
    let due = teams.line_up_minutes.map(|it| format!("{} before the round", minutes(it)));
    let mut lines = vec![
        setting("boards", "Boards a match", teams.boards()),
        setting(
            "squad_size",
            "Players in a squad",
            or(teams.squad_size.map(|it| format!("At most {it}")), "Any number"),
        ),
        setting(
            "match_points",
            "Points for a match",
            format!(
                "Win {}, draw {}, loss {}",
                points(scoring.win),
                points(scoring.draw),
                points(scoring.loss)
            ),
        ),
        choice("board_order", "Board order", order),
        setting(
            "required",
            "Every line-up has",
            or(convert::unless_zero(required.join(" and ")), "Any players"),
        )
        .announced_if(!required.is_empty()),
        setting("line_up_minutes", "Line-ups are due", or(due, "When the arbiter says")),
        choice("ineligible_penalty", "An ineligible player loses", loss),
    ];
    if let BoardOrder::Rating(tolerance) = teams.board_order {
        lines.insert(
            4,
            setting(
                "rating_tolerance",
                "Out of order by at most",
                format!("{tolerance} rating points"),
            ),
        );
    }
    if section.traits().has_fixed_schedule {
        let cycles = section.settings.written().teams.as_ref().map_or(1, |it| it.cycles.max(1));
        lines.insert(0, setting("cycles", "Teams meet", plural!(cycles, "Once", "{cycles} times")));
    }
    lines
}

fn schedule(records: &Records, section: &Section) -> Vec<Regulation> {
    let starts = &section.reckoning.rules.schedule;
    let rounds = (1..=section.planned_rounds().max(starts.len() as u32)).map(|round| {
        let start = starts.get(round as usize - 1).map(|start| moment(start));
        line(Subject::Round(round), format!("Round {round}"), start.unwrap_or_default())
    });
    let days = [
        line(Subject::Event("start"), "First day", moment(&records.event.start_date)),
        line(Subject::Event("end"), "Last day", moment(&records.event.end_date)),
    ];
    rounds.chain(days).collect()
}

fn byes(section: &Section) -> Vec<Regulation> {
    let settings = &section.settings;
    if section.traits().eliminates {
        return vec![setting(
            "system",
            "Byes",
            "The top seeds skip round 1 if the bracket is not full",
        )];
    }
    if let Some(rules) = &settings.keizer {
        return club::absences(rules);
    }
    if !section.traits().takes_requested_byes {
        return vec![setting("system", "Byes", "None can be asked for, since all play all")];
    }
    let half_byes = match settings.half_byes {
        None => "Any number".to_owned(),
        Some(0) => "None".to_owned(),
        Some(most) => format!("At most {most} each"),
    };
    let last = settings.last_bye_round.map(|last| format!("Up to round {last}"));
    let left_over = match &settings.teams {
        Some(teams) => {
            let own = teams.scoring.pairing_bye.map(|it| {
                format!("{} match points and {} game points", points(it.matches), points(it.games))
            });
            setting("bye_points", "A team left over gets", or(own, "The points of a drawn match"))
        }
        None => setting("points", "A player left over gets", points(settings.scoring.pairing_bye)),
    };
    vec![
        setting("half_byes", "Half-point byes", half_byes),
        setting("last_bye_round", "They can be taken", or(last, "In any round"))
            .announced_if(settings.half_byes != Some(0)),
        left_over,
    ]
}

fn order_of_ties(section: &Section) -> Vec<Regulation> {
    let order = tie_breaks(section).into_iter().enumerate();
    let order =
        order.map(|(place, (_, name))| line(Subject::TieBreak(place), ordinal(place + 1), name));
    let edition = or(convert::unless_zero(section.reckoning.rules.tie_break_edition), "by-date");
    order.chain([choice("tie_break_edition", "Worked out by", edition)]).collect()
}

fn prizes(section: &Section) -> Vec<Regulation> {
    let Some(rules) = section.prizes() else { return Vec::new() };
    let worth = |Prize { amount, trophy }: &Prize| {
        let money = (amount.hundredths() > 0 || trophy.is_empty())
            .then(|| amount.in_currency(&rules.currency));
        money
            .into_iter()
            .chain(convert::unless_zero(trophy.clone()))
            .collect::<Vec<_>>()
            .join(" and ")
    };
    let mut lines = Vec::new();
    for (index, fund) in rules.funds.iter().enumerate() {
        for (place, prize) in fund.prizes.iter().enumerate() {
            let who = fund
                .category
                .as_ref()
                .filter(|_| place == 0)
                .map(|it| format!(" ({})", it.in_words()));
            let label = format!("{}, {}", fund.name, ordinal(place + 1));
            lines.push(line(
                Subject::Prize(index, place),
                label,
                worth(prize) + &who.unwrap_or_default(),
            ));
        }
    }
    let sharing = match rules.sharing {
        Sharing::TieBreak => "tie-break",
        Sharing::Equal => "equal",
        Sharing::Hort => "hort",
    };
    lines.extend([
        choice("sharing", "Money on equal points", sharing),
        choice("one_prize_each", "Prizes a player can win", yes_no(rules.one_each)),
    ]);
    lines
}

fn fees(section: &Section) -> Vec<Regulation> {
    let rules = &section.reckoning.rules;
    vec![
        setting(
            "fee",
            "Entry fee",
            or(convert::unless_zero(rules.fee).map(|fee| section.money(fee)), "None"),
        ),
        setting("currency", "Currency", &rules.currency).announced_if(false),
    ]
}

fn laws(section: &Section) -> Vec<Regulation> {
    let (laws, terms) = (&section.settings.laws, &section.settings.terms);
    let late = match terms.default_time().as_secs() / 60 {
        0 => "At once".to_owned(),
        late => format!("After {}", minutes(late)),
    };
    let early =
        convert::unless_zero(laws.moves_before_draw).map(|moves| format!("After move {moves}"));
    let expelled = terms
        .expelling_forfeit()
        .map(|count| format!("At the {} forfeit", ordinal(count as usize)));
    let starts: Vec<_> = laws.chess960.iter().map(u32::to_string).collect();
    let within = |allowed: Option<u32>| format!("Within {}", minutes(allowed.unwrap_or(30)));
    vec![
        choice("edition", "Laws", terms.edition.name()),
        choice("regime", "Played as", terms.regime.name()),
        setting("default_time", "A latecomer loses", late),
        choice("agreed_draws", "Agreed draws", yes_no(!laws.no_agreed_draws)),
        setting("no_draw_before", "A draw can be offered", or(early.as_ref(), "At any move"))
            .announced_if(early.is_some()),
        choice("device_loses", "A phone or other device", yes_no(!laws.mild_device_rule)),
        choice("quickplay", "Quickplay finish", yes_no(laws.quickplay)),
        setting(
            "expel_at_forfeit",
            "A player is expelled",
            or(expelled.as_ref(), "Not for forfeits"),
        )
        .announced_if(expelled.is_some()),
        setting("protest_time", "A protest is due", within(laws.protest_minutes)),
        setting("appeal_time", "An appeal is due", within(laws.appeal_minutes)),
        setting(
            "chess960",
            "Chess960 starts",
            or(convert::unless_zero(starts.join(", ")), "None: ordinary chess"),
        )
        .announced_if(!starts.is_empty()),
        choice(
            "language",
            "Moves are typed in",
            or(convert::unless_zero(laws.language.clone()), "english"),
        )
        .announced_if(false),
    ]
}

fn broadcast(records: &Records, section: &Section) -> Vec<Regulation> {
    let (settings, broadcast) = (&section.settings, &records.broadcast);
    let delay = match broadcast.delay_of(section.id.0) {
        0 => "None".to_owned(),
        seconds if seconds % 60 == 0 => minutes(seconds / 60),
        seconds => format!("{seconds} seconds"),
    };
    let first_table = or(settings.first_table, "The next after the sections before");
    vec![
        line(Subject::Site, "Public site", if broadcast.site_off { "Off" } else { "On" }),
        line(Subject::Delay, "Delay of live games", delay),
        choice("hide_names", "Names in public", yes_no(settings.hide_names)),
        choice("auto_confirm", "Results from e-boards", yes_no(settings.auto_confirm))
            .announced_if(false),
        setting("first_table", "Table of board 1", first_table).announced_if(false),
    ]
}
