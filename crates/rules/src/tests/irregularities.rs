use shakmaty::Position as _;

use super::*;

#[test]
fn articles_7_2_and_a_5_1_2_a_wrong_set_up() {
    use Regime::*;
    let cases = [
        (Laws2023, Standard, 40, true),
        (Laws2023, SupervisedRapid, 40, true),
        (Laws2023, Rapid, 9, true),
        (Laws2023, Blitz, 10, false),
        (Laws2009, Rapid, 2, true),
        (Laws2009, Rapid, 3, false),
        (Laws2009, SupervisedRapid, 3, true),
        (Laws2005, SupervisedRapid, 3, false),
        (Laws2005, Standard, 40, true),
    ];
    for (edition, regime, moves, replayed) in cases {
        let mut game = played(terms(edition, regime, "25", START), "e4 e5");
        let turned = game.assess(&Situation::BoardTurned { moves: Some(moves) }).proposed.unwrap();
        assert_eq!(turned.sentence.starts_with("Copy the position"), replayed);
        accept(&mut game, &Situation::WrongSetUp { moves: Some(moves), found: None });
        assert_eq!(
            (game.plies().is_empty(), game.taken_back().len()),
            (replayed, usize::from(replayed))
        );
    }
}

#[test]
fn article_a_5_1_2_a_misplaced_king_or_rook_cannot_castle() {
    let mut game = Game::new(terms(Laws2023, Regime::Blitz, "3+2", START));
    let found = "1r2k2r/pppppppp/8/8/8/8/PPPPPPPP/R2K3R w KQkq - 0 11".parse().ok();
    accept(&mut game, &Situation::WrongSetUp { moves: Some(10), found });
    assert_eq!(game.fen(), "1r2k2r/pppppppp/8/8/8/8/PPPPPPPP/R2K3R w k - 0 11");
}

#[test]
fn article_7_3_colours_reversed() {
    let cases = [
        (Laws2023, 9, Order::NewGame),
        (Laws2023, 10, Order::SwapColours),
        (Laws2009, 1, Order::SwapColours),
        (Laws2005, 1, Order::SwapColours),
    ];
    for (edition, moves, order) in cases {
        let incident =
            game(edition, START, "").assess(&Situation::ColoursReversed { moves: Some(moves) });
        assert_eq!(incident.proposed.unwrap().orders, [order]);
    }
}

#[test]
fn article_7_6_going_back_rewinds_the_repetitions() {
    let mut game = game(Laws2023, START, &"Nf3 Nf6 Ng1 Ng8 ".repeat(3));
    assert_eq!(game.repetitions(), 4);
    accept(&mut game, &Situation::DisplacedPiece { ply: 4 });
    assert_eq!((game.repetitions(), game.halfmove_clock()), (2, 4));
}

#[test]
fn article_3_10_3_play_goes_on_from_an_illegal_position() {
    const FEN: &str = "P3k3/8/8/8/8/8/8/4K2R b K - 0 30";
    let mut game = game(Laws2023, START, "e4");
    game.apply(Input::SetPosition(FEN.parse().unwrap()));
    play(&mut game, "Ke7 0-0");
    assert_eq!(game.fen(), "P7/4k3/8/8/8/8/8/5RK1 b - - 2 31");
    assert_eq!(
        (game.fen_at(0).unwrap(), game.fen_at(1).unwrap()),
        (START.to_owned(), FEN.to_owned())
    );
}

#[test]
fn guideline_ii_2_chess960_starts() {
    for (number, rank) in [(0, "BBQNNRKR"), (266, "NRKNBBQR"), (518, "RNBQKBNR"), (959, "RKRNNQBB")]
    {
        let start = Position::chess960(number).unwrap();
        assert!(start.to_string().contains(&format!("/{rank} w KQkq")), "{start}");
        assert_eq!(start.chess960_number(), Some(number));
    }
    let boards: std::collections::HashSet<_> =
        (0..2000).filter_map(Position::chess960).map(|it| it.board().clone()).collect();
    assert_eq!(boards.len(), 960);
}

#[test]
fn guideline_ii_3_chess960_castling() {
    let cases = [
        ("4k3/8/8/8/8/8/8/5KR1 w G - 0 1", "0-0", "f1g1", "5RK1"),
        ("4k3/8/8/8/8/8/8/6KR w H - 0 1", "0-0", "g1h1", "5RK1"),
        ("4k3/8/8/8/8/8/8/3RK3 w D - 0 1", "0-0-0", "e1d1", "2KR4"),
    ];
    for (fen, castling, uci, rank) in cases {
        let game = game(Laws2023, fen, castling);
        assert_eq!(game.plies()[0].uci.to_string(), uci);
        assert!(game.fen().contains(&format!("/{rank} b")));
    }
}
