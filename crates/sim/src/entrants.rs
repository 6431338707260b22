//! Players who plainly do not exist.

use flagfall_proto::v1::PlayerDetails;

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
    }
}
