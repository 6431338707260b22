use shakmaty::Color::{Black, White};

use super::*;

fn game(fen: &str, moves: &str) -> Game {
    let mut terms = Terms::new("90+30".parse().unwrap());
    terms.start = fen.parse().unwrap_or_default();
    let mut game = Game::new(terms);
    for uci in moves.split_whitespace() {
        game.apply(Input::Move { uci, clock: None });
    }
    game
}

#[test]
fn article_5_the_earliest_ending_stands_and_later_plies_are_void() {
    let mut game = game("", "f2f3 e7e5 g2g4 d8h4 e1f2 h4f2");
    assert_eq!(game.apply(Input::Resignation(Black)), []);
    let ending = game.ending().unwrap();
    assert_eq!(
        (ending.kind, ending.ply, ending.result()),
        (EndingKind::Mate, 4, Some(Verdict::Win(Black)))
    );
    assert!(game.plies()[4].void && !game.plies()[3].void);
    game.apply(Input::TakeBack { to_ply: 2 });
    assert_eq!((game.ending(), game.plies().len(), game.turn()), (None, 2, White));
}

#[test]
fn article_6_9_a_flag_waits_for_the_search() {
    let mut game = game("8/8/8/4k3/4p3/4N3/4K3/8 b - - 0 1", "");
    game.apply(Input::Flag(Black));
    assert_eq!(game.ending().unwrap().result(), None);
    let answer = game.mate_question().unwrap().search();
    game.apply(Input::MateAnswer(&answer));
    assert_eq!(game.ending().unwrap().result(), Some(Verdict::Win(White)));
}
