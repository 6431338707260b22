//! From what an arbiter types to the team, the squad's player or the two teams meant.

use flagfall_model::{Player, Records, Section, Team};

use super::{CANDIDATES_SHOWN, best_matches, words};
use crate::CommandError;
use crate::answer::Outcome;

/// A team of one section, by its number or else as [`team_by_name`] finds it.
pub(crate) fn team<'a>(
    records: &'a Records,
    section: &'a Section,
    typed: &str,
) -> Outcome<&'a Team> {
    let by_name = || team_by_name(records, [section].into_iter(), typed);
    let Ok(number) = typed.trim().parse::<usize>() else { return by_name() };
    let by_number = number.checked_sub(1).and_then(|index| records.teams_of(section).nth(index));
    // A team may be called after a year.
    by_number.or_else(|| team_named(records, section, typed)).ok_or_else(|| {
        let (name, teams) = (section.name(), section.team_list.teams.len());
        CommandError::input(format!("{name} has {teams} teams, and none with number {number}"))
    })
}

/// A team by its name, its short name, or the first letters of its name.
pub(crate) fn team_by_name<'a>(
    records: &'a Records,
    sections: impl Iterator<Item = &'a Section>,
    typed: &str,
) -> Outcome<&'a Team> {
    let numbered = sections.flat_map(|section| {
        records.teams_of(section).zip(1..).map(move |(team, number)| (team, section, number))
    });
    let (mut whole, others): (Vec<_>, Vec<_>) = numbered.partition(|it| is_called(it.0, typed));
    if whole.len() != 1 {
        whole = best_matches(whole.into_iter().chain(others), |(team, ..)| team.name(), typed);
    }
    match whole.as_slice() {
        [] => Err(CommandError::input(format!("no team's name matches {typed:?}; see `teams`"))),
        [(team, ..)] => Ok(team),
        several => {
            let shown = several.iter().take(CANDIDATES_SHOWN).map(|(team, section, number)| {
                format!("{} ({} no. {number})", team.name(), section.name())
            });
            let (count, shown) = (several.len(), shown.collect::<Vec<_>>().join("; "));
            Err(CommandError::input(format!(
                "{typed:?} matches {count} teams: {shown}. Type more, or the team's number"
            )))
        }
    }
}

/// The one team that has this name or short name, but for capitals and accents. A file gets no more
/// leeway, since `Ash` is not `Ashford`.
pub(crate) fn team_named<'a>(
    records: &'a Records,
    section: &'a Section,
    name: &str,
) -> Option<&'a Team> {
    let mut alike = records.teams_of(section).filter(|team| is_called(team, name));
    let only = alike.next().filter(|_| alike.next().is_none());
    records.teams_of(section).find(|team| team.name() == name).or(only)
}

fn is_called(team: &Team, typed: &str) -> bool {
    let typed = words(typed);
    !typed.is_empty() && [team.name(), &team.details.short_name].map(words).contains(&typed)
}

/// A player by their place in a squad, or by the first letters of their name. The error is the cause alone.
pub(crate) fn squad_member<'a>(
    records: &'a Records,
    team: &Team,
    typed: &str,
) -> Result<&'a Player, String> {
    let squad: Vec<_> = team.squad.iter().filter_map(|&id| records.players.get(id)).collect();
    if let Ok(place) = typed.trim().parse::<usize>() {
        let found = place.checked_sub(1).and_then(|index| squad.get(index).copied());
        return found.ok_or_else(|| {
            format!("the squad has {} players, and no number {place}", squad.len())
        });
    }
    let listed = |players: &[&Player]| {
        let names: Vec<_> = players.iter().map(|player| player.name()).collect();
        names.join("; ")
    };
    match best_matches(squad.iter().copied(), |player| player.name(), typed)[..] {
        [player] => Ok(player),
        [] => Err(format!("nobody in the squad is called {typed:?}; it has {}", listed(&squad))),
        ref several => Err(format!(
            "{typed:?} matches {}. Type more, or the place in the squad",
            listed(several)
        )),
    }
}

/// Two teams from `Ash - Elm`. A name may have a dash of its own, so each dash is tried.
pub(crate) fn two_teams<'a>(
    records: &'a Records,
    section: &'a Section,
    typed: &str,
) -> Outcome<[&'a Team; 2]> {
    let separators = [" - ", " – ", " v ", " vs ", "-", "–"];
    let cuts = separators.into_iter().flat_map(|separator| typed.match_indices(separator));
    let halves: Vec<_> =
        cuts.map(|(at, cut)| [&typed[..at], &typed[at + cut.len()..]].map(str::trim)).collect();
    let by_whole_names = |&[first, second]: &[&str; 2]| {
        Some([team_named(records, section, first)?, team_named(records, section, second)?])
    };
    let by_any_names = |&[first, second]: &[&str; 2]| -> Outcome<_> {
        Ok([team(records, section, first)?, team(records, section, second)?])
    };
    let Some(likeliest) = halves.first() else {
        return Err(CommandError::input(format!(
            "{typed:?} is not a match; write both teams in one pair of quotes, like \"Ash - Elm\""
        )));
    };
    let found = halves.iter().find_map(by_whole_names);
    let found = found.or_else(|| halves.iter().find_map(|it| by_any_names(it).ok()));
    found.map_or_else(|| by_any_names(likeliest), Ok)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::league;

    #[test]
    fn a_team_is_found_by_its_number_its_name_its_short_name_or_the_start_of_its_name() {
        let records = league();
        let found = |typed| {
            let found = team(&records, records.only_section().unwrap(), typed);
            found.map_or_else(|error| error.to_string(), |team| team.name().to_owned())
        };
        assert_eq!(
            ["2", "ash", "ashf", "eoh", "1860"].map(found),
            ["Ashford", "Ash", "Ashford", "Elm - Old Hall", "1860"]
        );
        assert!(found("as").starts_with("\"as\" matches 2 teams: Ash (Open no. 1); Ashford"));
        assert_eq!(found("9"), "Open has 4 teams, and none with number 9");
    }

    #[test]
    fn a_match_is_cut_at_the_dash_that_leaves_two_teams() {
        let records = league();
        let found = |typed| {
            let found = two_teams(&records, records.only_section().unwrap(), typed);
            found.map(|teams| teams.map(|team| team.id.0)).map_err(|error| error.to_string())
        };
        assert_eq!(found("Elm - Old Hall - Ash"), Ok([3, 1]));
        assert_eq!(found("Ash - Elm - Old Hall"), Ok([1, 3]));
        assert_eq!([found("4-2"), found("1860 v ashf")], [Ok([4, 2]), Ok([4, 2])]);
        assert!(found("Ash - Oak").unwrap_err().starts_with("no team's name matches \"Oak\""));
        assert!(found("Ash").unwrap_err().contains("one pair of quotes"));
    }
}
