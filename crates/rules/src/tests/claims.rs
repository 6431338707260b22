use super::*;

fn claim(game: &Game, ground: Ground, intended: &str) -> Situation {
    let intended = Language::English.read(intended, game.position()).ok();
    Situation::DrawClaim { by: game.turn(), ground, intended, touched: false }
}

#[test]
fn article_9_2_repetition() {
    const PINNED: &str = "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1";
    let knights = "1.Nf3 Nf6 2.Ng1 Ng8 3.Nf3 Nf6 4.Ng1";
    let en_passant = "1.e4 Nf6 2.e5 d5 3.Nf3 Nc6 4.Ng1 Nb8 5.Nf3 Nc6 6.Ng1 Nb8";
    let kings = "1.e4 e5 2.Ke2 Ke7 3.Ke1 Ke8 4.Ke2 Ke7 5.Ke1 Ke8";
    let kings_on = format!("{kings} 6.Ke2");
    let cases = [
        (
            START,
            knights,
            "Ng8",
            true,
            "3 times: at the start, after 2...Ng8 and after the intended 4...Ng8.",
        ),
        (START, knights, "", false, "2 times: after 2.Ng1 and after 4.Ng1."),
        (START, en_passant, "", false, "after 2...d5, but the right to take en passant differed"),
        (START, en_passant, "Nf3", true, "after 3.Nf3, after 5.Nf3 and after the intended 7.Nf3"),
        (START, kings, "", false, "after 1...e5, but the castling rights differed"),
        (START, kings, "Ke2", false, "2 times"),
        (START, &kings_on, "Ke7", true, "3 times"),
        (
            PINNED,
            "h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6 Rg7",
            "",
            true,
            "after 1...h5, after 3...Rg7 and after 5...Rg7",
        ),
    ];
    for (fen, moves, intended, correct, evidence) in cases {
        for &edition in Edition::ALL {
            let mut game = game(edition, fen, moves);
            let claim = claim(&game, Ground::Repetition, intended);
            assert_says(&accept(&mut game, &claim).0, evidence);
            assert_eq!(award(&game) == "1/2-1/2", correct, "{moves} {intended}");
        }
    }
}

#[test]
fn article_9_3_fifty_moves() {
    let cases = [
        (100, "", true),
        (99, "", false),
        (99, "Rb1", true),
        (98, "Rb1", false),
        (120, "h3", false),
    ];
    for (plies, intended, correct) in cases {
        let mut game = game(Laws2023, &format!("7k/8/8/8/8/8/7P/R3K3 w - - {plies} 90"), "");
        let claim = claim(&game, Ground::FiftyMoves, intended);
        accept(&mut game, &claim);
        assert_eq!(award(&game) == "1/2-1/2", correct, "{plies} {intended}");
    }
}

#[test]
fn article_5_2_of_2005_named_endings_may_have_more_moves() {
    let cases = [
        (Laws2005, "7k/7p/8/8/8/8/8/NN2K3", false),
        (Laws2005, "r6k/8/8/8/8/8/8/1RB1K3", false),
        (Laws2005, "5b1k/8/8/8/8/p7/P7/1R2K3", false),
        (Laws2005, "4b2k/8/8/8/8/p7/P7/1R2K3", true),
        (Laws2005, "7k/8/8/8/8/8/8/R3K3", true),
        (Laws2009, "r6k/8/8/8/8/8/8/1RB1K3", true),
    ];
    for (edition, board, correct) in cases {
        let mut terms = terms(edition, Regime::Standard, "120", &format!("{board} w - - 110 90"));
        terms.regulations.longer_endings = Some(75);
        let mut game = Game::new(terms);
        let claim = claim(&game, Ground::FiftyMoves, "");
        assert_eq!(accept(&mut game, &claim).1.result.is_some(), correct, "{board}");
    }
}

#[test]
fn article_9_5_3_a_wrong_claim_gives_time_and_binds_the_intended_move() {
    let cases = [
        (Laws2023, Regime::Standard, 120),
        (Laws2023, Regime::SupervisedRapid, 60),
        (Laws2023, Regime::Blitz, 60),
        (Laws2009, Regime::Standard, 180),
        (Laws2005, Regime::Rapid, 180),
    ];
    for (edition, regime, added) in cases {
        let mut game = played(terms(edition, regime, "15", START), "e4 e5");
        show(&mut game, 800, 700, None);
        let claim = claim(&game, Ground::Repetition, "Nf3");
        let (_, ruling) = accept(&mut game, &claim);
        assert_eq!(ruling.clocks, ByColor { white: None, black: Some(seconds(700 + added)) });
        assert_eq!((game.clocks().black, game.draw_offer()), (ruling.clocks.black, Some(White)));

        let findings = play(&mut game, "Nc3");
        let other_move = raised(&game, &findings);
        accept(&mut game, &other_move);
        assert_eq!((game.plies().len(), play(&mut game, "Nf3")), (2, vec![]));
    }
}

#[test]
fn article_9_4_only_the_player_on_move_claims_and_before_touching() {
    for (by, touched) in [(Black, false), (White, true)] {
        let mut game = game(Laws2023, START, &"Nf3 Nf6 Ng1 Ng8 ".repeat(2));
        let claim =
            Situation::DrawClaim { by, ground: Ground::Repetition, intended: None, touched };
        assert_eq!(accept(&mut game, &claim).0.article, "9.4");
        assert_eq!((award(&game), game.penalties(), game.draw_offer()), ("*", &[][..], Some(by)));
    }
}

fn finish(edition: Edition, regime: Regime, control: &str, announced: bool, left: u64) -> Game {
    let mut terms = terms(edition, regime, control, "4k3/r7/8/8/8/8/7R/4K3 w - - 0 60");
    terms.regulations.quickplay_announced = announced;
    let mut game = Game::new(terms);
    show(&mut game, left, 200, None);
    game
}

#[test]
fn guideline_iii_and_article_10_2_who_may_claim() {
    use Regime::*;
    let cases = [
        (Laws2023, Standard, "120", true, 119, "Judge whether"),
        (Laws2023, Standard, "120", true, 120, "only under two minutes"),
        (Laws2023, Standard, "120", false, 60, "not announced"),
        (Laws2023, Standard, "40/120, 30", true, 60, "not the period"),
        (Laws2023, SupervisedBlitz, "5", true, 60, "in blitz"),
        (
            Laws2023,
            Rapid,
            "25+10",
            true,
            60,
            "the game is rapid, and with an increment of 10 seconds",
        ),
        (
            Laws2009,
            Rapid,
            "25+10",
            false,
            60,
            "the game is rapid, and with an increment of 10 seconds",
        ),
        (Laws2009, Rapid, "25", false, 60, "Judge whether"),
        (Laws2009, Blitz, "5", false, 60, "in blitz"),
        (Laws2005, Standard, "120", false, 60, "final (10.2d)"),
    ];
    for (edition, regime, control, announced, left, evidence) in cases {
        let game = finish(edition, regime, control, announced, left);
        assert_says(
            &game.assess(&Situation::Quickplay { by: White, request: Request::Draw }),
            evidence,
        );
    }
}

#[test]
fn guideline_iii_5_accept_reject_or_postpone_past_the_flag() {
    let mut game = finish(Laws2023, Regime::Rapid, "25", true, 60);
    let (incident, postponed) =
        accept(&mut game, &Situation::Quickplay { by: White, request: Request::Draw });
    assert_eq!(postponed.orders, [Order::Postpone]);
    let choices: Vec<_> =
        incident.alternatives.iter().map(|it| (it.result, it.time_added.black.as_secs())).collect();
    assert_eq!(choices, [(Some(Award::Draw), 0), (None, 120), (None, 120)]);

    game.apply(Input::Flag(White));
    let at_flag = assess(&mut game, &Situation::Ending);
    assert_eq!((at_flag.article, &at_flag.proposed), ("III.5.2", &None));
    game.apply(Input::Ruling(&at_flag.alternatives[1]));
    assert_eq!((award(&game), game.ending().unwrap().article()), ("1/2-1/2", "III.5"));
}

#[test]
fn guideline_iii_4_an_increment_ends_the_quickplay_finish() {
    let request = Situation::Quickplay { by: White, request: Request::Increment };
    let mut game = finish(Laws2023, Regime::Standard, "120", true, 60);
    assert_eq!(accept(&mut game, &request).1.clocks.black, Some(seconds(320)));
    assert_says(
        &game.assess(&Situation::Quickplay { by: White, request: Request::Draw }),
        "increment of 5 seconds",
    );
    assert_says(
        &finish(Laws2009, Regime::Standard, "120", true, 60).assess(&request),
        "no such request",
    );
}

#[test]
fn guideline_iii_6_with_no_arbiter_the_claim_ends_the_game_either_way() {
    let mut game = finish(Laws2009, Regime::Standard, "120", false, 60);
    let incident = assess(
        &mut game,
        &Situation::Quickplay { by: White, request: Request::DrawWithoutArbiter },
    );
    let results: Vec<_> =
        incident.alternatives.iter().map(|ruling| ruling.result.unwrap()).collect();
    assert_eq!((incident.proposed, results), (None, vec![Award::Draw, Award::BlackWins]));
}
