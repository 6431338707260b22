use super::*;

/// Each position, with whether White and Black can mate in it.
const MATING_CHANCES: [(&str, bool, bool); 11] = [
    ("8/8/8/4k3/4p3/4N3/4K3/8 w - - 0 1", true, true),
    ("8/8/3rk3/8/8/2KN4/8/8 b - - 0 1", true, true),
    ("8/8/3qk3/8/8/2KN4/8/8 b - - 0 1", false, true),
    ("8/8/3rk3/8/8/2KB4/8/8 b - - 0 1", false, true),
    ("8/8/3bk3/8/8/2KB4/8/8 b - - 0 1", true, true),
    ("8/8/2b1k3/8/8/2KB4/8/8 b - - 0 1", false, false),
    ("6Rk/8/7K/8/8/8/8/8 b - - 0 1", false, false),
    ("3k4/8/8/p2p2p1/P2P2P1/8/3K4/8 b - - 0 1", false, false),
    ("5b2/p7/Pp3k2/1Pp1pBp1/2P1P1P1/5K2/8/8 w - - 0 1", true, false),
    ("8/8/3nk3/8/8/2KN4/8/8 b - - 0 1", true, true),
    ("4k3/8/8/1p1p1p1p/1P1P1P1P/1P6/4B3/4K3 w - - 0 1", true, true),
];

#[test]
fn article_6_9_a_flag_loses_only_if_the_opponent_could_mate() {
    for (fen, white, black) in MATING_CHANCES {
        for &edition in Edition::ALL {
            for (loser, opponent_can) in [(Black, white), (White, black)] {
                let mut game = game(edition, fen, "");
                game.apply(Input::Flag(loser));
                let (incident, ruling) = accept(&mut game, &Situation::Ending);
                let expected = if opponent_can { Award::win(!loser) } else { Award::Draw };
                assert_eq!(ruling.result, Some(expected), "{fen}, {loser} flags");
                if opponent_can {
                    assert_says(&incident, "#.");
                }
                let kind =
                    if white || black { EndingKind::Flag(loser) } else { EndingKind::DeadPosition };
                assert_eq!(game.ending().unwrap().kind, kind, "{fen}");
            }
        }
    }
}

#[test]
fn article_5_2_2_a_bishop_and_five_pawns_can_be_dead() {
    let game = game(Laws2005, "4k3/8/8/p1p1p1p1/P1P1P1P1/P7/4B3/4K3 w - - 0 1", "");
    assert_eq!(game.searched_ending().map(|ending| ending.kind), Some(EndingKind::DeadPosition));
}

#[test]
fn article_6_9_the_result_is_never_guessed() {
    let mut game = game(Laws2023, MATING_CHANCES[0].0, "");
    game.apply(Input::Flag(Black));
    let incident = game.assess(&Situation::Ending);
    assert_eq!((award(&game), &incident.proposed), ("*", &None));
    assert_eq!(incident.question, game.mate_question());
    let MateQuestion { position, side } = incident.question.unwrap();

    let false_line = CanMate::Yes(vec!["e3c4".parse().unwrap()]);
    game.apply(Input::MateAnswer(&MateAnswer {
        position: position.clone(),
        side,
        can_mate: false_line,
    }));
    assert_eq!(award(&game), "*");

    game.apply(Input::MateAnswer(&MateAnswer { position, side, can_mate: CanMate::Undecided }));
    let incident = game.assess(&Situation::Ending);
    assert_eq!((award(&game), incident.proposed, game.mate_question()), ("*", None, None));
    let results: Vec<_> = incident.alternatives.iter().filter_map(|ruling| ruling.result).collect();
    assert_eq!(results, [Award::WhiteWins, Award::Draw]);
}

#[test]
fn article_5_1_2_resigning_to_an_opponent_who_cannot_mate() {
    for (edition, result, article) in
        [(Laws2023, "1/2-1/2", "5.1.2"), (Laws2009, "1-0", "5.1b"), (Laws2005, "1-0", "5.1b")]
    {
        let mut game = game(edition, MATING_CHANCES[2].0, "");
        game.apply(Input::Resignation(Black));
        assert_eq!((award(&game), game.ending().unwrap().article()), (result, article));
        assert_eq!(accept(&mut game, &Situation::Ending).1.result.unwrap().name(), result);
    }
}

#[test]
fn articles_5_and_9_6_endings_are_found_as_they_happen() {
    use EndingKind::*;
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(5);
    let cases = [
        (START, "f3 e5 g4 Qh4", Mate, 4, "0-1", true),
        ("7k/8/6K1/5Q2/8/8/8/8 w - - 0 1", "Qf7", Stalemate, 1, "1/2-1/2", true),
        ("7k/8/8/8/8/8/1r6/K5N1 w - - 0 1", "Kxb2 Kg8 Nf3", DeadPosition, 1, "1/2-1/2", true),
        (START, &shuffle, FiveFold, 16, "1/2-1/2", false),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 120", "Ra8#", Mate, 1, "1-0", true),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 120", "Ra2 Kg8", SeventyFiveMoves, 1, "1/2-1/2", false),
    ];
    for (fen, moves, kind, ply, result, in_older_editions) in cases {
        for &edition in Edition::ALL {
            let mut game = game(edition, fen, moves);
            if edition != Laws2023 && !in_older_editions {
                assert_eq!(game.ending(), None);
                continue;
            }
            assert_eq!(game.apply(Input::Resignation(White)), [], "the earliest ending stands");
            let ending = game.ending().unwrap();
            assert_eq!((ending.kind, ending.ply, award(&game)), (kind, ply, result));
            assert_eq!(game.plies().len(), moves.split_whitespace().count());
            assert!(game.plies().iter().enumerate().all(|(index, it)| it.void == (index >= ply)));
        }
    }
}

#[test]
fn article_5_1_1_moves_after_an_overlooked_mate_are_kept_void() {
    let mut game = game(Laws2023, START, "f3 e5 g4 Qh4");
    assert_eq!(report(&mut game, "a2a3 a7a6"), []);
    assert_eq!(game.plies().iter().filter(|ply| ply.void).count(), 2);
    assert_says(&game.assess(&Situation::Ending), "2 plies are void");
    game.apply(Input::TakeBack { to_ply: 2 });
    assert_eq!((game.ending(), game.plies().len(), game.taken_back()[0].plies.len()), (None, 2, 4));
}

#[test]
fn articles_5_2_3_and_9_1_1_agreement() {
    let cases = [
        (Laws2023, DrawOffers::Free, "e4", "*"),
        (Laws2023, DrawOffers::Free, "e4 e5", "1/2-1/2"),
        (Laws2009, DrawOffers::Free, "", "1/2-1/2"),
        (Laws2023, DrawOffers::AfterMove(2), "e4 e5 Nf3", "*"),
        (Laws2023, DrawOffers::AfterMove(2), "e4 e5 Nf3 Nc6", "1/2-1/2"),
        (Laws2005, DrawOffers::Never, "e4 e5 Nf3 Nc6", "*"),
    ];
    for (edition, rule, moves, result) in cases {
        let mut terms = terms(edition, Regime::Standard, "90+30", START);
        terms.regulations.draw_offers = rule;
        let mut game = played(terms, moves);
        game.apply(Input::Agreement);
        accept(&mut game, &Situation::Ending);
        assert_eq!(award(&game), result, "{rule:?} {moves}");
    }
}

#[test]
fn article_9_1_2_an_offer_lasts_until_the_opponent_moves_or_refuses() {
    let mut game = game(Laws2023, START, "");
    game.apply(Input::DrawOffer(White));
    play(&mut game, "e4");
    assert_eq!(game.draw_offer(), Some(White));
    play(&mut game, "e5");
    assert_eq!(game.draw_offer(), None);
    game.apply(Input::DrawOffer(Black));
    game.apply(Input::OfferRefused);
    assert_eq!(game.draw_offer(), None);
}

#[test]
fn a_flag_set_aside_uncovers_the_ending_played_after_it() {
    let mut game = game(Laws2023, START, "f3 e5");
    game.apply(Input::Flag(Black));
    play(&mut game, "g4 Qh4");
    let play_on = game.assess(&Situation::Ending).alternatives.pop().unwrap();
    let findings = game.apply(Input::Ruling(&play_on));
    assert!(matches!(
        findings[..],
        [Finding::Ended(Ending { kind: EndingKind::Mate, ply: 4, .. })]
    ));
    assert!(game.plies().iter().all(|ply| !ply.void));
}

#[test]
fn article_10_2_no_result_is_worth_more_than_a_win() {
    for (text, allowed) in [("1/2-0", true), ("0-0", true), ("1-1/2", false), ("1-1", false)] {
        assert_eq!(text.parse::<Award>().is_ok(), allowed);
    }
}

#[test]
fn the_search_takes_any_position() {
    let cases = [
        ("8/8/8/8/8/8/8/R7 w - - 0 1", Some(CanMate::Undecided)),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", Some(CanMate::Undecided)),
        ("4k3/pppppppp/8/8/NNNNNNNN/NNNNNNNN/NNNNNNNN/4K3 w - - 0 1", Some(CanMate::Undecided)),
        ("1rk3r1/8/8/8/8/8/8/1RK3R1 w GBgb - 0 1", None),
    ];
    for (fen, expected) in cases {
        let answer = can_mate(&fen.parse().unwrap(), White);
        assert!(expected.map_or(matches!(answer, CanMate::Yes(_)), |it| it == answer), "{fen}");
    }
}

#[test]
fn guideline_ii_3_the_search_sees_chess960_castling() {
    // Castling is White's only move.
    let answer = |rights| {
        can_mate(&format!("8/8/8/8/8/4k2p/4p2P/6KR w {rights} - 0 1").parse().unwrap(), White)
    };
    assert_eq!(answer("-"), CanMate::No);
    assert!(matches!(answer("H"), CanMate::Yes(line) if line[0].to_string() == "g1h1"));
}

#[test]
fn article_a_4d_of_2009_a_flag_counts_only_once_it_is_claimed() {
    for (situation, result) in [(Situation::Ending, "*"), (Situation::FlagClaim, "0-1")] {
        let mut game = played(terms(Laws2009, Regime::Rapid, "25", START), "e4 e5");
        game.apply(Input::Flag(White));
        assert_eq!(accept(&mut game, &situation).0.article, "A.4d");
        assert_eq!(award(&game), result);
    }
}

#[test]
fn article_6_4_moves_are_counted_from_the_number_of_a_position_that_was_set_up() {
    let fen = "4k3/7p/8/8/8/8/R6R/4K3 w - - 0 38";
    let mut game = played(terms(Laws2023, Regime::Standard, "40/120, 60", fen), "Ra7");
    game.apply(Input::Flag(Black));
    assert_says(&game.assess(&Situation::Ending), "fell with 37 of 40 moves completed");
}
