use super::*;
use crate::Colour::{Black, White};

fn favourites(players: usize, third_place: bool) -> Tree<usize> {
    let seeds: Vec<_> = (1..=players).collect();
    Tree::new(&seeds, third_place, |_, [a, b]| Seat::Player(a.min(b)))
}

fn boards(tree: &Tree<usize>, round: usize) -> Vec<[usize; 2]> {
    tree.by_board(round).iter().filter_map(|it| it.colours(round, White)).collect()
}

#[test]
fn the_top_seeds_have_the_byes_and_colours_alternate_down_the_boards_and_by_round() {
    let tree = favourites(6, true);
    assert_eq!(boards(&tree, 1), [[3, 6], [5, 4]]);
    assert_eq!(boards(&tree, 2), [[4, 1], [2, 3]]);
    assert_eq!(boards(&tree, 3), [[1, 2], [3, 4]]);
    assert_eq!(Vec::from_iter(tree.rounds[0].iter().map(|it| it.slot)), [1, 4, 2, 3]);
    assert_eq!([2, 3, 4, 5, 206].map(round_count), [1, 2, 2, 3, 8]);
    assert_eq!(
        [1, 2, 3, 4].map(|it| round_name(it, 4)),
        ["Round of 16", "Quarter-finals", "Semi-finals", "Final"]
    );
    assert_eq!(favourites(3, true).third_place, None);
}

#[test]
fn a_match_that_both_have_left_gives_the_next_opponent_a_bye() {
    let outcome = |_, players| if players == [1, 4] { Seat::Empty } else { Seat::Player(3) };
    let tree = Tree::new(&[1, 2, 3, 4], true, outcome);
    assert_eq!(tree.rounds[1][0].winner, Seat::Player(3));
    assert_eq!(tree.third_place.unwrap().winner, Seat::Player(2));
    assert!(boards(&tree, 2).is_empty());
}

/// Stages are parted by `/`. Each game is the first side's colour and result: `-` is 0-0, and `*` none yet.
fn after(formats: &[Format], games: &str) -> Progress {
    let game = |stage, text: &str| MatchGame {
        stage,
        colour: if text.starts_with('w') { White } else { Black },
        points: match &text[1..] {
            "1" => Some([Score::ONE, Score::ZERO]),
            "=" => Some([Score::HALF; 2]),
            "0" => Some([Score::ZERO, Score::ONE]),
            "-" => Some([Score::ZERO; 2]),
            _ => None,
        },
    };
    let stages = games.split('/').enumerate();
    let games = stages.flat_map(|(stage, it)| it.split_whitespace().map(move |it| game(stage, it)));
    progress(formats, &games.collect::<Vec<_>>()).1
}

#[test]
fn the_first_stage_that_is_not_level_decides() {
    use Format::{Armageddon, Games, SuddenDeath};
    use Progress::{InPlay, Won};
    let due = |stage, colour| Progress::Due { stage, colour };
    let cases: [(&[Format], _, _); 14] = [
        (&[Games(2)], "", due(0, None)),
        (&[Games(2)], "w1", due(0, Some(Black))),
        (&[Games(2)], "w1 b*", InPlay),
        (&[Games(2)], "w1 b=", Won(0)),
        (&[Games(2)], "w1 b0 / b= w=", due(2, None)),
        (&[Games(4)], "w0 b0", due(0, Some(White))),
        (&[Games(4)], "w0 b0 w=", Won(1)),
        (&[Games(1), SuddenDeath], "w= / b= w=", due(1, Some(Black))),
        (&[Games(1), SuddenDeath], "w= / b= w0", Won(1)),
        (&[Games(1), Armageddon], "w= / w=", Won(1)),
        (&[Games(1), Armageddon], "w= / b=", Won(0)),
        (&[Games(1), Armageddon], "w= / w1", Won(0)),
        (&[Games(1), Armageddon], "w= / w-", due(2, None)),
        (&[Games(2), Armageddon], "w1 b1 / w0", Won(0)),
    ];
    for (formats, games, expected) in cases {
        assert_eq!(after(formats, games), expected, "{formats:?}: {games}");
    }
}

#[test]
fn two_from_each_group_can_meet_again_only_in_the_final() {
    for groups in 2..=16 {
        let seeds: Vec<_> =
            (1..=2).flat_map(|place| (0..groups).map(move |it| (place, it))).collect();
        let order = keep_groups_apart(&seeds);
        assert!(order[..groups].iter().copied().eq(0..groups));
        let tree = Tree::new(&order, false, |_, _| Seat::Open);
        let top_half = tree.rounds[0][..tree.rounds[0].len() / 2].iter().flat_map(|it| it.sides);
        let mut met: Vec<_> = top_half.filter_map(Seat::player).map(|it| seeds[it].1).collect();
        met.sort_unstable();
        assert!(met.iter().copied().eq(0..groups), "{groups} groups: {met:?}");
    }
}
