//! Players and teams that plainly do not exist.

use std::cmp::Reverse;

use flagfall_proto::v1::{PlayerDetails, SquadMember, TeamDetails, TeamEntrant};

const SURNAMES: &str = "Backrank Battery Blockade Blunder Castling Checkmate Combination Counterplay \
    Decoy Desperado Diagonal Endgame Enpassant Fianchetto Flagg Fork Fortress Gambit Halfpoint Hedgehog \
    Increment Isolani Jadoube Kibitzer Kingside Knightly Luft Middlegame Novelty Opposition Outpost \
    Overload Passer Patzer Pawnstorm Perpetual Pinnock Promotion Queenside Rookery Sacrifice Skewer \
    Stalemate Stonewall Swindle Tabiya Tempo Windmill Zeitnot Zugzwang Zwischenzug";
const GIVEN_NAMES: [(&str, &str); 2] = [
    (
        "w",
        "Ada Bérénice Carmen Dana Elif Freya Gül Hana Ilinca Jia Kaia Leïla Mina Noor Oona Priya Rosa Sóley Tala Uma Vera Wen Yara Zoë",
    ),
    (
        "m",
        "Anders Björn Cem Darius Emeka Farid Goran Hugo Iñaki Jonas Kenji Luca Matei Nikhil Omar Pavel Quentin Rui Søren Tomáš Umar Viktor Wei Yusuf",
    ),
];
const FEDERATIONS: [&str; 12] =
    ["ARG", "CHN", "ESP", "FRA", "GER", "IND", "IRI", "NGR", "NOR", "NZL", "ROU", "TUR"];

const TOWNS: &str = "Bishopsford Checkleigh Darksquare Drawbury Enprise Filesend Forkham Gambitton \
    Kingsmarch Knightfold Lightsquare Matehaven Pawnmouth Pinfield Queensleap Rankmoor Rookhollow \
    Skewerby Tempoville Zugwich";
const NICKNAMES: &str =
    "Badgers Dragons Foxes Hedgehogs Herons Hippos Owls Ravens Rovers Wanderers";

/// `count` different players with the ratings of an open tournament. A seed always gives the same.
pub fn invent_entrants(count: usize, seed: u64) -> Vec<PlayerDetails> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let given = GIVEN_NAMES
        .into_iter()
        .flat_map(|(sex, names)| names.split(' ').map(move |name| (sex, name)));
    let mut given: Vec<_> = given.collect();
    let mut surnames: Vec<_> = SURNAMES.split_whitespace().collect();
    rng.shuffle(&mut given);
    rng.shuffle(&mut surnames);
    let entrant = |index: usize| {
        let (surname, lap) = (index % surnames.len(), index / surnames.len());
        let (sex, given_name) = given[(surname + lap) % given.len()];
        let name = match lap / given.len() {
            0 => format!("{}, {given_name}", surnames[surname]),
            repeat => format!("{}, {given_name} {}", surnames[surname], repeat + 1),
        };
        let rating = 1400 + rng.u32(..650) + rng.u32(..650);
        PlayerDetails {
            name,
            rating,
            title: title(rating, sex).into(),
            federation: FEDERATIONS[rng.usize(..FEDERATIONS.len())].into(),
            sex: sex.into(),
            born: rng.u32(1955..2015).to_string(),
            ..Default::default()
        }
    };
    (0..count).map(entrant).collect()
}

/// `count` different teams, each with a squad of `squad` in order of rating, and no section yet.
pub fn invent_teams(count: usize, squad: usize, seed: u64) -> Vec<TeamEntrant> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let [towns, nicknames] = [TOWNS, NICKNAMES].map(|words| {
        let mut words: Vec<_> = words.split_whitespace().collect();
        rng.shuffle(&mut words);
        words
    });
    let team = |(index, players): (usize, &mut [PlayerDetails])| {
        let (town, lap) = (index % towns.len(), index / towns.len());
        let name = format!("{} {}", towns[town], nicknames[(town + lap) % nicknames.len()]);
        let details = TeamDetails {
            name: match lap / nicknames.len() {
                0 => name,
                repeat => format!("{name} {}", repeat + 1),
            },
            federation: players[0].federation.clone(),
            captain: players[0].name.clone(),
            ..Default::default()
        };
        players.sort_by_key(|player| Reverse(player.rating));
        let member = |player: &PlayerDetails| SquadMember {
            details: Some(PlayerDetails {
                federation: details.federation.clone(),
                ..player.clone()
            }),
            ..Default::default()
        };
        TeamEntrant {
            section: 0,
            squad: players.iter().map(member).collect(),
            details: Some(details),
        }
    };
    invent_entrants(count * squad, seed).chunks_mut(squad.max(1)).enumerate().map(team).collect()
}

fn title(rating: u32, sex: &str) -> &'static str {
    match (rating, sex) {
        (2500.., _) => "GM",
        (2400.., _) => "IM",
        (2300.., "w") => "WGM",
        (2300.., _) => "FM",
        (2200.., "w") => "WIM",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_largest_field_has_no_namesakes() {
        let names: HashSet<_> =
            invent_entrants(9_999, 1).into_iter().map(|player| player.name).collect();
        assert_eq!(names.len(), 9_999);
        let teams = invent_teams(1_000, 5, 1).into_iter();
        let names: HashSet<_> = teams.map(|team| team.details.unwrap().name).collect();
        assert_eq!(names.len(), 1_000);
    }
}
