use super::*;

/// Reports an illegal move and rules on it as if the opponent had claimed it.
fn offend(game: &mut Game, uci: &str) -> Ruling {
    let findings = report(game, uci);
    let Situation::IllegalMove { by, ply, fault, .. } = raised(game, &findings) else {
        panic!("{findings:?}")
    };
    accept(game, &Situation::IllegalMove { by, ply, fault, claimed: true, answered: false }).1
}

#[test]
fn article_3_why_a_move_is_illegal() {
    const CASTLING: &str = "r3k2r/8/8/8/8/5r2/8/RN2K2R w KQ - 0 1";
    let cases = [
        (START, "e3e4", "there is no piece on e3"),
        (START, "e7e5", "the pawn on e7 is Black's, and it is White's move"),
        (START, "g1g3", "a knight cannot move from g1 to g3"),
        (START, "a1a5", "the rook on a1 is blocked by the pawn on a2"),
        (START, "e2e4q", "only a pawn that reaches the last rank is promoted"),
        (START, "0000", "the clock was pressed without a move"),
        (START, "e9\u{1b}", "it cannot be read as a move"),
        (CASTLING, "e1g1", "the king would cross f1, which is attacked"),
        (CASTLING, "e1c1", "castling is blocked by the piece on b1"),
        (
            "4k3/8/8/8/8/8/8/4K2R w - - 0 1",
            "e1g1",
            "the right to castle with the rook on h1 has been lost",
        ),
        ("4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "a king in check cannot castle"),
        (
            "4k3/4r3/8/8/8/8/8/4K2R w K - 0 1",
            "h1h2",
            "it leaves White's king in check from the rook on e7",
        ),
        (
            "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 1",
            "e5d6",
            "en passant is allowed only straight after the pawn's double step",
        ),
        (
            "4k3/P7/8/8/8/8/8/4K3 w - - 0 1",
            "a7a8",
            "the pawn was left on a8 without being promoted",
        ),
        ("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8k", "a pawn cannot become a king"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - - 0 1", "e7e8", "a king may not be captured"),
    ];
    for (fen, uci, reason) in cases {
        let mut game = game(Laws2023, fen, "");
        let findings = report(&mut game, uci);
        assert!(
            matches!(&findings[..], [Finding::IllegalMove { why, .. }] if why == reason),
            "{findings:?}"
        );
        assert_eq!(game.fen(), fen);
    }
}

#[test]
fn article_7_5_5_the_ladder_of_each_edition() {
    use Regime::*;
    // The seconds that each illegal move gives the opponent before the one that loses.
    let cases: [(Edition, Regime, &[u64]); 12] = [
        (Laws2023, Standard, &[120]),
        (Laws2023, SupervisedRapid, &[60]),
        (Laws2023, Rapid, &[60]),
        (Laws2023, SupervisedBlitz, &[120]),
        (Laws2023, Blitz, &[60]),
        (Laws2009, Standard, &[120, 120]),
        (Laws2009, Rapid, &[120, 120]),
        (Laws2009, SupervisedBlitz, &[120, 120]),
        (Laws2009, Blitz, &[]),
        (Laws2005, Standard, &[120, 120]),
        (Laws2005, Rapid, &[120, 120]),
        (Laws2005, Blitz, &[]),
    ];
    for (edition, regime, rungs) in cases {
        for (fen, can_mate) in [(START, true), ("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", false)] {
            let mut game = Game::new(terms(edition, regime, "15", fen));
            for &added in rungs {
                assert_eq!(offend(&mut game, "e2e5").time_added.black, seconds(added));
                assert_eq!((game.ending(), game.fen()), (None, fen.to_owned()));
            }
            offend(&mut game, "e2e5");
            let loses = can_mate || (edition == Laws2005 && regime != Blitz);
            assert_eq!(award(&game), if loses { "0-1" } else { "1/2-1/2" }, "{edition} {regime}");
        }
    }
}

#[test]
fn article_b_2_gives_way_to_regulations_that_want_one_minute() {
    let mut terms = terms(Laws2023, Regime::SupervisedBlitz, "3+2", START);
    terms.regulations.supervised_blitz_by_the_letter = false;
    assert_eq!(offend(&mut Game::new(terms), "e2e5").time_added.black, seconds(60));
}

#[test]
fn article_b_2_asks_for_scoresheets_only_since_2023() {
    let keeps_score = |edition| {
        let game = Game::new(terms(edition, Regime::SupervisedBlitz, "5+3", START));
        game.must_keep_score(crate::Color::White)
    };
    assert_eq!([Laws2023, Laws2009].map(keeps_score), [true, false]);
}

#[test]
fn article_7_5_1_touch_move_binds_the_replacement() {
    let mut game = game(Laws2023, START, "");
    let ruling = offend(&mut game, "g1g3");
    assert_eq!(
        ruling.sentence,
        "Go back to the position at the start. White must move the knight on g1: Nf3 or Nh3. Black gets 2 minutes."
    );
    assert!(matches!(
        play(&mut game, "e4")[..],
        [Finding::Noticed(Situation::OtherMovePlayed { .. })]
    ));
}

#[test]
fn article_7_5_1_a_ruling_that_comes_late_takes_nothing_back() {
    let mut game = game(Laws2023, START, "");
    let findings = report(&mut game, "g1g3");
    let situation = raised(&game, &findings);
    let early = game.assess(&situation).proposed.unwrap();
    play(&mut game, "Nf3 d5");
    for ruling in [early, game.assess(&situation).proposed.unwrap()] {
        let mut game = game.clone();
        game.apply(Input::Ruling(&ruling));
        assert_eq!(
            (game.plies().len(), game.penalties().len(), play(&mut game, "d4")),
            (2, 1, vec![])
        );
    }
}

#[test]
fn article_7_5_2_a_pawn_left_on_the_last_rank() {
    const FEN: &str = "8/5P1k/5K2/8/8/8/8/8 w - - 0 1";
    let mut queened = game(Laws2023, FEN, "");
    offend(&mut queened, "f7f8");
    assert_eq!(queened.ending().unwrap().kind, EndingKind::Stalemate);
    assert_eq!(report(&mut queened, "f7f8q"), [], "the board may report the queen too");

    let mut restored = game(Laws2009, FEN, "");
    assert_eq!(offend(&mut restored, "f7f8").allowed.len(), 4);
    assert_eq!(restored.fen(), FEN);
}

#[test]
fn articles_7_5_3_and_7_5_4_a_bare_press_and_two_hands_share_the_count() {
    for (edition, result) in [(Laws2023, "0-1"), (Laws2009, "*"), (Laws2005, "*")] {
        let mut game = game(edition, START, "");
        offend(&mut game, "0000");
        assert_eq!(game.turn(), White);
        play(&mut game, "e4");
        accept(
            &mut game,
            &Situation::IllegalMove {
                by: White,
                ply: 0,
                fault: Fault::TwoHands,
                claimed: false,
                answered: false,
            },
        );
        assert_eq!((award(&game), game.plies().len()), (result, 1));
    }
}

#[test]
fn article_a_5_2_an_illegal_move_stands_once_answered_and_claims_go_on_from_it() {
    for &edition in Edition::ALL {
        let mut game = Game::new(terms(edition, Regime::Rapid, "25", START));
        let findings = report(&mut game, "e2e5 g8f6 g1f3");
        assert_eq!((findings.len(), game.plies().len(), game.held().len()), (2, 0, 3));
        let situation = raised(&game, &findings);
        accept(&mut game, &situation);
        assert_eq!(
            (game.plies()[0].to_string(), game.plies()[0].illegal),
            ("1.e2e5".to_owned(), true)
        );
        play(&mut game, "Ng8 Ng1 Nf6 Nf3 Ng8 Ng1");
        let claim = Situation::DrawClaim {
            by: Black,
            ground: Ground::Repetition,
            intended: None,
            touched: false,
        };
        accept(&mut game, &claim);
        assert_eq!((award(&game), game.penalties().len()), ("1/2-1/2", 0));
    }
}

#[test]
fn article_7_5_1_with_supervision_an_answered_illegal_move_is_still_undone() {
    let mut game = game(Laws2023, START, "");
    let findings = report(&mut game, "e2e5 g8f6 g1f3");
    let situation = raised(&game, &findings);
    accept(&mut game, &situation);
    assert_eq!(
        (game.fen(), game.held().len(), game.taken_back()[0].plies.len()),
        (START.to_owned(), 0, 3)
    );
    assert_eq!(game.penalties().len(), 1);
}

#[test]
fn article_7_5_1_an_illegal_move_found_after_the_game_stands() {
    let mut game = game(Laws2009, START, "");
    let findings = report(&mut game, "e2e5 g8f6 e5f6");
    let situation = raised(&game, &findings);
    game.apply(Input::Resignation(Black));
    accept(&mut game, &situation);
    assert_eq!((award(&game), game.ending().unwrap().ply), ("1-0", 3));
}

#[test]
fn article_a_4c_of_2009_the_arbiter_waits_for_a_claim() {
    for (edition, penalties) in [(Laws2023, 1), (Laws2009, 0)] {
        let mut game = Game::new(terms(edition, Regime::Rapid, "25", START));
        let findings = report(&mut game, "e2e5");
        let situation = raised(&game, &findings);
        accept(&mut game, &situation);
        assert_eq!(game.penalties().len(), penalties);
    }
}

#[test]
fn article_a_5_4_an_illegal_position_that_lasts_a_move_is_a_draw() {
    const FEN: &str = "4k3/p3r3/8/8/8/8/8/3QK3 w - - 0 1";
    for (edition, result, plies) in [(Laws2023, "1/2-1/2", 2), (Laws2009, "*", 0)] {
        let mut game = Game::new(terms(edition, Regime::Blitz, "3+2", FEN));
        report(&mut game, "d1h5");
        assert_says(&game.assess(&Situation::IllegalPosition), "both kings are in check");
        assert_eq!(game.assess(&Situation::IllegalPosition).proposed.unwrap().result, None);
        let findings = report(&mut game, "a7a6");
        let situation = raised(&game, &findings);
        assert_eq!(findings.len(), 1, "one fault is one incident");
        assert_eq!(accept(&mut game, &situation).0.kind, IncidentKind::IllegalPosition);
        assert_eq!((award(&game), game.plies().len(), game.held().len()), (result, plies, 0));
    }
}

#[test]
fn a_report_that_no_hand_could_play_penalises_nobody() {
    let mut game = game(Laws2023, START, "");
    let findings = report(&mut game, "e3e4");
    let situation = raised(&game, &findings);
    assert_eq!(accept(&mut game, &situation).0.kind, IncidentKind::BoardReport);
    assert_eq!(game.penalties(), []);
}

#[test]
fn article_a_5_2_the_players_may_undo_an_illegal_move_themselves() {
    for (reports, findings) in
        [("e2e5 0000 e2e4", 1), ("e2e5 g8f6 e2e4", 2), ("f1c4 g8f6 e2e4 0000 c2c4", 2)]
    {
        let mut game = Game::new(terms(Laws2023, Regime::Blitz, "3+2", START));
        assert_eq!(report(&mut game, reports).len(), findings, "{reports}");
        assert_eq!((game.plies().len(), game.held().len(), game.taken_back().len()), (1, 0, 1));
    }
}

#[test]
fn article_7_5_2_a_pawn_left_unpromoted_is_one_incident_in_every_regime() {
    let cases = [(Regime::Standard, "The pawn becomes a queen"), (Regime::Blitz, "still illegal")];
    for (regime, ruled) in cases {
        let mut game = Game::new(terms(Laws2023, regime, "3+2", "8/P6p/7k/8/8/8/8/K7 w - - 0 1"));
        let findings = report(&mut game, "a7a8 h6g6");
        let mut situations: Vec<_> = findings.iter().filter_map(|it| game.situation(it)).collect();
        situations.dedup();
        let [situation] = &situations[..] else { panic!("{situations:?}") };
        assert!(accept(&mut game, situation).1.sentence.contains(ruled), "{regime}");
    }
}

#[test]
fn article_a_5_2_a_move_that_no_board_reported_can_stand() {
    let mut game = played(terms(Laws2023, Regime::Blitz, "3+2", START), "e4 e5");
    let fault = Fault::Move("f1f3".parse().unwrap());
    let seen = Situation::IllegalMove { by: White, ply: 2, fault, claimed: false, answered: true };
    assert_eq!(accept(&mut game, &seen).0.article, "A.5.2");
    play(&mut game, "Nc6 Bg4");
    assert_eq!((game.plies().len(), game.plies()[2].illegal, game.penalties()), (5, true, &[][..]));
}

#[test]
fn article_7_5_5_a_withdrawn_penalty_leaves_the_ladder_and_the_clock_as_they_were() {
    let mut game = game(Laws2023, START, "e4 e5");
    show(&mut game, 5000, 5000, Some(White));
    for _ in 0..2 {
        let findings = report(&mut game, "e1e3");
        let situation = raised(&game, &findings);
        let given = accept(&mut game, &situation).1;
        assert_eq!((award(&game), game.clocks().black), ("*", Some(seconds(5120))));
        game.apply(Input::Ruling(&game.withdrawal(&given)));
        assert_eq!((game.penalties(), game.clocks().black), (&[][..], Some(seconds(5000))));
    }
}
