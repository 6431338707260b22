//! What the hall knows of a section's teams beyond their results. No line-up leaves it here.

use flagfall_event::crosstable::teams::TeamCrosstable;
use flagfall_event::state::State;
use flagfall_model::{Section, convert};

use flagfall_reports::{MatchPlace, TeamData};

use super::papers::day_and_minute;

pub(super) fn team_data(state: &State, crosstable: &TeamCrosstable) -> TeamData {
    let section = crosstable.players.section;
    let mut data = TeamData {
        standings: crosstable.rules(state),
        board_prizes: convert::board_prizes(
            section.reckoning.rules.board_prizes.unwrap_or_default(),
        ),
        ..TeamData::default()
    };
    for (team, index) in state.records.teams_of(section).zip(crosstable.tournament.indices()) {
        let known = |text: &String| (!text.is_empty()).then(|| (index, text.clone()));
        data.federations.extend(known(&team.details.federation));
        data.venues.extend(known(&team.details.venue));
        data.handed_in.extend(team.line_ups.keys().map(|&round| (round as usize, index)));
    }
    take_places(&mut data, state, section, crosstable);
    data
}

fn take_places(data: &mut TeamData, state: &State, section: &Section, crosstable: &TeamCrosstable) {
    let mut put = |round: usize, first_named, place| {
        data.places.extend(crosstable.index(first_named).map(|team| ((round, team), place)));
    };
    for round in state.records.published_rounds(section.id) {
        for of in round.team_matches() {
            let place = MatchPlace {
                number: of.number,
                first_table: of.first_table,
                day: convert::text_or_empty(of.date),
                postponed: of.is_postponed(),
            };
            put(round.number as usize, of.teams[0], place);
        }
        let due = round.line_ups_due_at_ms().map(day_and_minute);
        data.line_ups_due.extend(due.map(|due| (round.number as usize, due)));
    }
    let to_come =
        section.team_list.fixtures.iter().zip(1..).skip(crosstable.tournament.rounds.len());
    for (fixtures, round) in to_come {
        for (fixture, number) in fixtures.iter().zip(1..) {
            let day = convert::text_or_empty(fixture.date);
            put(round, fixture.teams[0], MatchPlace { number, day, ..MatchPlace::default() });
        }
    }
}
