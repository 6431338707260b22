//! The values of the settings about teams, as they are typed and shown.

use flagfall_pairing::Score;
use flagfall_proto::v1::{ApartWhen, MatchScoring, RequiredPlayers, TeamPoints};

use crate::values::shortest_points;

/// A win, a draw, a loss and a forfeit, in hundredths.
pub(super) type MatchPoints = [i32; 4];
// Under their own names clap would take these for an optional and a repeated value.
pub(super) type ByePoints = Option<TeamPoints>;
pub(super) type Required = Vec<RequiredPlayers>;
/// With the number of rounds or of points that it speaks of. `None`: never.
pub(super) type When = Option<(ApartWhen, u32)>;

const NEVER: &str = "never";
/// Those that end in a dash take a number.
const WHENS: [(&str, ApartWhen); 5] = [
    ("always", ApartWhen::Always),
    ("where-possible", ApartWhen::WherePossible),
    ("first-", ApartWhen::FirstRounds),
    ("all-but-last-", ApartWhen::AllButLastRounds),
    ("until-plus-", ApartWhen::UntilBothAtPlus),
];

/// `3,1,0` or `3-1-0`. Between commas a dash is a minus sign.
fn points(text: &str) -> Result<Vec<i32>, String> {
    let separators: &[char] = if text.contains(',') { &[',', ' '] } else { &['-', '/', ' '] };
    let text = text.replace("1/2", "½");
    let parts = text.split(separators).filter(|part| !part.is_empty());
    parts
        .map(|part| part.parse().map(Score::hundredths).map_err(|error| format!("{error}")))
        .collect()
}

fn points_text(points: &[i32]) -> String {
    points.iter().copied().map(shortest_points).collect::<Vec<_>>().join(",")
}

pub(super) fn match_points(text: &str) -> Result<MatchPoints, String> {
    match points(text)?[..] {
        [win, draw, loss] => Ok([win, draw, loss, 0]),
        [win, draw, loss, forfeit] => Ok([win, draw, loss, forfeit]),
        _ => Err("write a win, a draw and a loss, like 3,1,0".into()),
    }
}

pub(super) fn match_points_text(
    MatchScoring { win, draw, loss, forfeit_loss, .. }: MatchScoring,
) -> String {
    points_text(&[win, draw, loss, forfeit_loss][..if forfeit_loss == 0 { 3 } else { 4 }])
}

pub(super) fn bye_points(text: &str) -> Result<ByePoints, String> {
    match points(text)?[..] {
        [] => Ok(None),
        [match_points, game_points] => Ok(Some(TeamPoints { match_points, game_points })),
        _ => Err("write the match points and the game points, like 2,4".into()),
    }
}

pub(super) fn bye_points_text(points: ByePoints) -> String {
    points.map(|it| points_text(&[it.match_points, it.game_points])).unwrap_or_default()
}

/// `1 women, 2 U18`, where a missing count is 1. The hall checks the categories.
pub(super) fn required(text: &str) -> Result<Required, String> {
    let rule = |rule: &str| {
        let counted = rule
            .split_once(' ')
            .and_then(|(count, category)| Some((count.parse().ok()?, category.trim())));
        match counted.unwrap_or((1, rule)) {
            (count @ 1.., category) if category.parse::<u32>().is_err() => {
                Ok(RequiredPlayers { category: category.into(), count })
            }
            _ => Err("write how many of which players, like '1 women, 2 U18'".into()),
        }
    };
    text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()).map(rule).collect()
}

pub(super) fn required_text(required: &[RequiredPlayers]) -> String {
    required.iter().map(|it| format!("{} {}", it.count, it.category)).collect::<Vec<_>>().join(", ")
}

pub(super) fn when(text: &str) -> Result<When, String> {
    let text = text.trim().to_lowercase().replace(' ', "-");
    let read = |&(word, when): &(&str, ApartWhen)| match text.strip_prefix(word)? {
        number if word.ends_with('-') => Some((when, number.parse().ok().filter(|&it| it > 0)?)),
        rest => rest.is_empty().then_some((when, 0)),
    };
    match WHENS.iter().find_map(read) {
        None if !["", NEVER].contains(&&*text) => Err(
            "write never, always, where-possible, or like first-3, all-but-last-2 or until-plus-2"
                .into(),
        ),
        when => Ok(when),
    }
}

pub(super) fn when_text(when: When) -> String {
    let Some((when, number)) = when else { return NEVER.into() };
    match WHENS.iter().find(|it| it.1 == when).unwrap_or(&WHENS[0]).0 {
        word if word.ends_with('-') => format!("{word}{number}"),
        word => word.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn match_points_take_commas_or_dashes_and_lose_no_minus_sign() {
        assert_eq!(
            [match_points("3,1,0"), match_points("3-1-0")],
            [Ok([300, 100, 0, 0]), Ok([300, 100, 0, 0])]
        );
        assert_eq!(match_points("1-1/2-0"), Ok([100, 50, 0, 0]));
        let [win, draw, loss, forfeit_loss] = match_points("2, 1, 0, -1").unwrap();
        assert_eq!(
            match_points_text(MatchScoring { win, draw, loss, forfeit_loss, ..Default::default() }),
            "2,1,0,-1"
        );
        assert!(match_points("2,1").is_err() && match_points("two,1,0").is_err());
    }

    #[test]
    fn what_is_typed_reads_back() {
        for typed in ["", "2,2.5"] {
            assert_eq!(bye_points_text(bye_points(typed).unwrap()), typed);
        }
        assert_eq!(required_text(&required("women; 2 women U18").unwrap()), "1 women, 2 women U18");
        for typed in
            ["never", "always", "where-possible", "first-3", "all-but-last-2", "until-plus-2"]
        {
            assert_eq!(when_text(when(typed).unwrap()), typed);
        }
        assert!(["first", "first-0", "always-2"].iter().all(|typed| when(typed).is_err()));
        assert!(bye_points("2").is_err() && required("2").is_err() && required("0 women").is_err());
    }
}
