//! What a rating officer would object to in a report.

use std::collections::HashMap;

use flagfall_pairing::teams::TeamTournament;
use flagfall_pairing::{Entry, Player, Tournament};

use super::{Edition, EventInfo, Trf};
use crate::date::{self, Date};

/// The lowest rating that FIDE has published since March 2024.
const RATING_FLOOR: u16 = 1400;
const NAME_COLUMNS: usize = 33;
const LARGEST_TEAM_NUMBER: u32 = 999;

/// One finding of [`objections`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objection {
    /// True if the report would be sent back; false if it only deserves a second look.
    pub rejects: bool,
    /// What is wrong, in an arbiter's words.
    pub message: String,
}

#[derive(Default)]
struct Findings(Vec<Objection>);

impl Findings {
    fn reject(&mut self, message: String) {
        self.0.push(Objection { rejects: true, message });
    }

    fn doubt(&mut self, message: String) {
        self.0.push(Objection { rejects: false, message });
    }
}

/// Everything that stands in the way of rating the event, rejections first.
pub fn objections(trf: &Trf, edition: Edition) -> Vec<Objection> {
    let mut findings = Findings::default();
    if let Err(error) = super::write(trf, edition) {
        findings.reject(error.to_string());
    }
    heading(&trf.info, edition, &mut findings);
    dates(trf, &mut findings);
    games(&trf.tournament, &mut findings);
    players(trf, &mut findings);
    if let Some(event) = &trf.teams {
        teams(event, &mut findings);
    } else if let Some(system) = &trf.foreign_system {
        findings.doubt(format!("the event is paired by {system}; only its games are written"));
    }
    if let Some(problem) = &trf.foreign_scoring {
        findings.doubt(format!("the totals are not the event's own: {}", problem.message));
    }
    for player in trf.left_early.iter().map(|&player| &trf.tournament[player]) {
        findings.doubt(format!(
            "player {} ({}) left early: those games are rated and are in the points column, but the ranks leave them out",
            player.start_number, player.name
        ));
    }
    trf.notes.iter().for_each(|note| findings.doubt(note.clone()));
    findings.0.sort_by_key(|objection| !objection.rejects);
    findings.0
}

fn heading(info: &EventInfo, edition: Edition, findings: &mut Findings) {
    let required = [
        (&info.name, "event's name (012)"),
        (&info.city, "city (022)"),
        (&info.federation, "host federation (032)"),
        (&info.start_date, "start date (042)"),
        (&info.end_date, "end date (052)"),
        (&info.chief_arbiter, "chief arbiter (102)"),
    ];
    for (_, what) in required.iter().filter(|(value, _)| value.trim().is_empty()) {
        findings.reject(format!("the {what} is missing"));
    }
    if edition == Edition::Trf16 && info.time_control.trim().is_empty() {
        findings.reject("the time control (122) is missing".into());
    }
    if !info.federation.is_empty() && !is_federation(&info.federation) {
        let found = &info.federation;
        findings.reject(format!("the host federation {found:?} is not three capitals (032)"));
    }
    if edition == Edition::Trf2026 {
        let code = &info.time_control_code;
        if code.trim().is_empty() {
            findings.reject(
                "the time control in seconds (222) is missing; give a file a line like \
                 \"222 5400+30\" for 90 min + 30 s, and a hall's section change-section --time-control"
                    .into(),
            );
        } else if !is_time_control(code) {
            findings
                .reject(format!("the time control {code:?} is not like 40/5400+30:1800+30 (222)"));
        }
        if info.paired_by.is_empty() || info.tie_breaks.len() < 2 {
            findings.doubt("for title norms, say who paired (182) and the tie-breaks (202)".into());
        }
    }
}

fn is_federation(code: &str) -> bool {
    code.len() == 3 && code.bytes().all(|letter| letter.is_ascii_uppercase())
}

/// Periods of `[moves/]seconds[+increment]` joined by colons, or one such for each colour.
fn is_time_control(code: &str) -> bool {
    let is_period = |period: &str| {
        let (moves, time) = period.split_once('/').unwrap_or(("1", period));
        let (seconds, increment) = time.split_once('+').unwrap_or((time, "0"));
        [moves, seconds, increment].iter().all(|number| number.parse::<u32>().is_ok())
    };
    let (white, black) =
        code.strip_prefix('W').and_then(|both| both.split_once("-B")).unwrap_or((code, code));
    white.split(':').chain(black.split(':')).all(is_period)
}

fn dates(trf: &Trf, findings: &mut Findings) {
    let Trf { info, tournament, .. } = trf;
    let traits =
        trf.teams.as_ref().map_or(tournament.system.traits(), |teams| teams.system.traits());
    let has_games =
        |&round: &usize| tournament.players.iter().any(|it| it.entry(round).was_paired());
    let rounds = (1..=tournament.paired_rounds()).filter(has_games);
    let [start, end] =
        [(&info.start_date, "start"), (&info.end_date, "end")].map(|(text, which)| {
            let day = Date::read(text);
            if day.is_none() && !text.is_empty() {
                findings.reject(format!(
                    "the {which} date {text:?} is unclear; write it like 2027/01/09"
                ));
            }
            day
        });
    if end.is_some() && end < start {
        findings.reject("the event ends before it starts (042, 052)".into());
    }
    let written = |round: usize| info.round_dates.get(round - 1).map_or("", String::as_str);
    let undated: Vec<_> =
        rounds.clone().filter(|&r| written(r).is_empty()).map(|r| r.to_string()).collect();
    if !undated.is_empty() {
        findings.reject(format!("there is no date (132) for round {}", undated.join(", ")));
    }
    let mut earliest = start;
    for (round, text) in rounds.map(|r| (r, written(r))).filter(|(_, text)| !text.is_empty()) {
        // The format's own spelling has a year of two digits, first.
        let century = start.map_or(20, |start| start.year() / 100);
        let in_full =
            if date::read(text).is_some() { text.into() } else { format!("{century}{text}") };
        match Date::read(&in_full) {
            None => findings
                .reject(format!("the date of round {round}, {text:?}, is not like 27/01/09")),
            day if day < earliest || end.is_some() && day > end => findings.reject(format!(
                "the date of round {round}, {text}, is out of order or outside the event's dates"
            )),
            // A round robin's rounds may be played in any order.
            _ if traits.has_fixed_schedule => {}
            day => earliest = day,
        }
    }
}

fn games(tournament: &Tournament, findings: &mut Findings) {
    let paired = tournament.paired_rounds();
    for round in 1..=paired {
        let open =
            tournament.indices().filter_map(|player| match tournament[player].entry(round) {
                Entry::Pending { opponent, .. } if player < opponent => Some(format!(
                    "{}-{}",
                    tournament[player].start_number, tournament[opponent].start_number
                )),
                _ => None,
            });
        let open: Vec<_> = open.collect();
        if !open.is_empty() {
            findings.reject(format!("round {round} has no result for {}", open.join(", ")));
        }
    }
    if !tournament.players.iter().any(has_played) {
        findings.reject("no game has been played".into());
    } else if let Some(planned) = tournament.planned_rounds.filter(|&planned| planned > paired) {
        findings.doubt(format!("only {paired} of {planned} rounds are played"));
    }
}

fn teams(event: &TeamTournament, findings: &mut Findings) {
    match event.teams.last() {
        None => findings.reject("it is a team event, but has no team lines (310)".into()),
        Some(last) if last.number > LARGEST_TEAM_NUMBER => findings.reject(format!(
            "the team numbers go up to {}, but the format ends at {LARGEST_TEAM_NUMBER}",
            last.number
        )),
        Some(_) => {}
    }
    for team in &event.teams {
        if team.name.trim().is_empty() {
            findings.reject(format!("team {} has no name", team.number));
        }
        if team.squad.is_empty() {
            findings.doubt(format!("team {} ({}) has no players", team.number, team.name));
        }
    }
    for (round, paired) in (1..).zip(&event.rounds) {
        let open = paired.matches.iter().filter(|of| !of.is_complete());
        let open: Vec<_> =
            open.map(|of| of.teams.map(|team| event[team].number.to_string()).join("-")).collect();
        if !open.is_empty() {
            findings
                .reject(format!("round {round} is not finished between teams {}", open.join(", ")));
        }
    }
}

/// A letter of another alphabet, which can only be guessed at in ASCII.
fn is_foreign_letter(letter: char) -> bool {
    letter.is_alphabetic() && !matches!(letter, '\0'..='\u{36f}' | '\u{1e00}'..='\u{1eff}')
}

fn has_played(player: &Player) -> bool {
    player.rounds.iter().any(|entry| matches!(entry, Entry::Played { .. }))
}

/// One finding for all who share a fault: "player 2 (Example, Ada) has …", "3 players have …".
fn of_players(players: &[Player], fault: &str, has_it: impl Fn(&Player) -> bool) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let found: Vec<_> = players.iter().filter(|player| has_it(player)).collect();
    let label = |player: &&Player| match &*player.name {
        name if name.trim().is_empty() || found.len() > MOST_NAMED => {
            player.start_number.to_string()
        }
        name => format!("{} ({name})", player.start_number),
    };
    let list = found.iter().map(label).collect::<Vec<_>>().join(", ");
    match found.len() {
        0 => None,
        1 => Some(format!("player {list} has {fault}")),
        all if all == players.len() => Some(format!("all {all} players have {fault}")),
        some => Some(format!("{some} players have {fault}: {list}")),
    }
}

fn players(trf: &Trf, findings: &mut Findings) {
    // Who never came has nothing to be rated for, and no fault of theirs matters.
    let has_come = |player: &&Player| {
        trf.teams.is_some()
            || trf.tournament.paired_rounds() == 0
            || player.rounds.iter().any(|it| it.was_paired())
    };
    let players = &trf.tournament.players.iter().filter(has_come).cloned().collect::<Vec<_>>();
    // A squad is entered long before anyone knows which reserves will play.
    let is_spare = |player: &Player| trf.teams.is_some() && !has_played(player);
    let rejections = [
        of_players(players, "no FIDE id", |player| player.fide_id.is_none() && !is_spare(player)),
        of_players(players, "no name", |player| player.name.trim().is_empty()),
    ];
    rejections.into_iter().flatten().for_each(|message| findings.reject(message));
    let floor_holds =
        Date::read(&trf.info.start_date).is_none_or(|d| (d.year(), d.month()) >= (2024, 3));
    let is_foreign = |player: &Player| player.name.chars().any(is_foreign_letter);
    let doubts = [
        of_players(players, "no FIDE id, but no game to rate either", |player| {
            player.fide_id.is_none() && is_spare(player)
        }),
        of_players(players, &format!("a name that is cut to {NAME_COLUMNS} letters"), |player| {
            !is_foreign(player) && deunicode::deunicode(&player.name).len() > NAME_COLUMNS
        }),
        of_players(players, "no federation", |player| !is_federation(&player.federation)),
        of_players(players, "no rating and no year of birth", |player| {
            player.rating.is_none() && player.born.is_none() && has_played(player)
        }),
        of_players(players, &format!("a rating below FIDE's floor of {RATING_FLOOR}"), |player| {
            floor_holds && player.rating.is_some_and(|rating| rating.get() < RATING_FLOOR)
        }),
    ];
    doubts.into_iter().flatten().for_each(|message| findings.doubt(message));
    let foreign = of_players(players, "a name in another alphabet", is_foreign);
    if let Some((message, first)) = foreign.zip(players.iter().find(|player| is_foreign(player))) {
        let written = super::write::ascii(&first.name, NAME_COLUMNS);
        findings.doubt(format!(
            "{message}; that comes out like {written:?}, so give the Latin spelling that FIDE has"
        ));
    }
    let mut owners = HashMap::new();
    for Player { start_number, name, fide_id, .. } in players {
        if let Some(id) = fide_id
            && let Some(other) = owners.insert(id, start_number)
        {
            findings.reject(format!(
                "player {start_number} ({name}) has FIDE id {id}, as has player {other}"
            ));
        }
    }
}
