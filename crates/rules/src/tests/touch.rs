use super::*;

#[test]
fn articles_4_3_to_4_7_what_a_touch_allows() {
    const OPEN: &str = "4k3/8/8/3p1n2/4P3/2N5/8/R3K2R w KQ - 0 1";
    const NO_SHORT: &str = "4kr2/8/8/8/8/8/3PP3/R3K2R w KQ - 0 1";
    let cases = [
        (START, "a1 g1 b1", None, "4.3.1", "Nf3 or Nh3"),
        (START, "a1 e7", None, "4.5", "any legal move"),
        (OPEN, "e8 d5 f5", None, "4.3.2", "Nxd5 or exd5"),
        (OPEN, "d5 c3", None, "4.3.3", "with the knight on c3: Nxd5"),
        (OPEN, "f5 c3", None, "4.3.3", "take the knight on f5: exf5"),
        (OPEN, "e1 h1", None, "4.4.1", "castle: O-O"),
        (OPEN, "h1 e1", None, "4.3.1", "Rh7 or Rh8+"),
        (NO_SHORT, "e1 h1", None, "4.4.3", "Kd1 or O-O-O"),
        (NO_SHORT, "e1", Some("g1"), "4.4.3", "Kd1 or O-O-O"),
        (START, "e1 h1", None, "4.5", "any legal move"),
        (OPEN, "e1", Some("c1"), "4.7.2", "castle: O-O-O"),
        (OPEN, "c3", Some("b5"), "4.7", "leave the knight from c3 on b5: Nb5"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "d5", None, "4.3.2", "exd6"),
    ];
    for (fen, squares, released, article, allowed) in cases {
        let mut touched = Touched::new(squares.split(' ').map(|square| square.parse().unwrap()));
        touched.released_on = released.map(|square| square.parse().unwrap());
        let obligation = touched.obligation(&fen.parse().unwrap(), Language::English);
        assert_eq!(obligation.article, article, "{squares}");
        assert!(obligation.sentence.ends_with(&format!("{allowed}.")), "{}", obligation.sentence);
    }
    let unsure = Touched { order_known: false, ..Touched::new([Square::F5, Square::C3]) };
    assert!(
        unsure
            .obligation(&OPEN.parse().unwrap(), Language::English)
            .sentence
            .contains("move the knight on c3")
    );
}

#[test]
fn article_4_8_a_complaint_is_lost_with_the_reply() {
    for (moves, plies_left) in [("Nf3", 1), ("e4", 0), ("e4 e5", 2)] {
        let mut game = game(Laws2005, START, moves);
        accept(&mut game, &Situation::TouchMove { touched: Touched::new([Square::G1]), ply: 0 });
        assert_eq!((game.plies().len(), game.penalties().len()), (plies_left, 0));
    }
}

#[test]
fn article_5_1_1_a_mate_that_breaks_touch_move_is_taken_back() {
    let mut game = game(Laws2023, START, "f3 e5 g4 Qh4");
    accept(&mut game, &Situation::TouchMove { touched: Touched::new([Square::B8]), ply: 3 });
    assert_eq!((game.ending(), game.plies().len()), (None, 3));
}
