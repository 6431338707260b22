//! How a knockout's match stands, in words.

use flagfall_model::knockout::MatchState;
use flagfall_model::{Game, Match, Records, Round};

/// `game 3 (15+10)`, or nothing for a game that belongs to no knockout.
fn game_of_match(game: &Game) -> Option<String> {
    Some(format!("game {} ({})", game.leg?, game.stage_in_words()?))
}

/// Two sentences on a knockout's match: its score, which reads like the game in turn from White's side,
/// and who is through or what comes next.
pub fn match_state(records: &Records, round: &Round, of: &Match) -> Option<[String; 2]> {
    let score = records.knockout_score(round, of)?;
    let name = |player| records.distinct_name(player);
    let game = records.game_in_turn(of)?;
    let [first, second] = game.players().map(name);
    let stands = match score.in_words(game.white) {
        stages if stages.is_empty() => format!("{first} - {second}: no result yet."),
        stages => format!("{first} - {second}: {stages}."),
    };
    let is_armageddon = game.stage.as_ref()?.is_armageddon();
    let next = match score.state {
        MatchState::Won(winner) if score.awarded => {
            format!("The match is awarded to {}.", name(winner))
        }
        MatchState::Won(winner) if is_armageddon => {
            format!("{} wins the match in Armageddon.", name(winner))
        }
        MatchState::Won(winner) => format!("{} wins the match.", name(winner)),
        MatchState::BothOut => "Both are out.".into(),
        MatchState::AwaitsBids => "Armageddon is next, and waits for both bids.".into(),
        MatchState::InPlay if is_armageddon => {
            format!("{first} has White in {}, and must win it.", game_of_match(game)?)
        }
        MatchState::InPlay => format!("{first} has White in {}.", game_of_match(game)?),
    };
    Some([stands, next])
}

/// The end of a score like `1-1, 1-1, 2-0` that fits in `room`, since the last stage decides.
pub fn last_stages(score: &str, room: usize) -> String {
    let ends = score.match_indices(", ").map(|(at, _)| format!("…{}", &score[at + 1..]));
    let mut ways = std::iter::once(score.to_owned()).chain(ends);
    ways.find(|text| text.chars().count() <= room).unwrap_or_else(|| score.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_score_loses_its_first_stages() {
        let cut = [14, 13, 7].map(|room| last_stages("1-1, 1-1, 1½-½", room));
        assert_eq!(cut, ["1-1, 1-1, 1½-½", "… 1-1, 1½-½", "… 1½-½"]);
    }
}
