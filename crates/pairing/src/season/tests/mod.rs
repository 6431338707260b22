mod people;
mod table;

use super::*;
use crate::{BirthDate, Player, Score, Sex};

/// An event of one section, whose lines are `RANK SCORE Name` out of four rounds, with any of
/// `; fide=1`, `national`, `born`, `club`, `fed`, `rating` and `sex` after the name.
fn event(lines: &[&str]) -> Event {
    let entrants = lines.iter().zip(1..).map(|(line, id)| entrant(line, id)).collect();
    let section = Section { name: "Open".into(), is_over: true, ranks_by_score: true, entrants };
    Event { name: "Example".into(), year: Some(2027), weight: Score::ONE, sections: vec![section] }
}

fn entrant(line: &str, id: u32) -> Entrant {
    let mut parts = line.split("; ");
    let [rank, score, name] = parts.next().unwrap().splitn(3, ' ').collect::<Vec<_>>()[..] else {
        panic!("{line}")
    };
    let (rank, score) = (rank.parse().unwrap(), score.parse().unwrap());
    let finish = Finish { rank, score, out_of: Score::from_hundredths(400) };
    let player = Player { start_number: id, name: name.into(), ..Player::default() };
    let mut new = Entrant { player, id, finish, ..Entrant::default() };
    for (key, value) in parts.map(|part| part.split_once('=').unwrap()) {
        let player = &mut new.player;
        match key {
            "fide" => player.fide_id = value.parse().ok(),
            "national" => new.national_id = value.into(),
            "born" => {
                player.born = Some(BirthDate { year: value.parse().unwrap(), month_and_day: None })
            }
            "club" => player.club = value.into(),
            "fed" => player.federation = value.into(),
            "rating" => player.rating = crate::Rating::new(value.parse().unwrap()),
            _ => player.sex = Some(if value == "w" { Sex::Female } else { Sex::Male }),
        }
    }
    new
}
