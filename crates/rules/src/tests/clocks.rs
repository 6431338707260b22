use super::*;

/// Moves that repeat nothing, each with the reading given, 0 for none.
fn pressed(terms: Terms, readings: &[u64]) -> (Game, Vec<Situation>) {
    let moves = "a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 e2e3 e7e6 h2h3 h7h6".split(' ');
    let mut game = Game::new(terms);
    let mut noticed = Vec::new();
    for (uci, &left) in moves.zip(readings) {
        let findings = game.apply(Input::Move { uci, clock: (left > 0).then(|| seconds(left)) });
        noticed.extend(findings.iter().filter_map(|finding| game.situation(finding)));
    }
    (game, noticed)
}

fn standard(control: &str) -> Terms {
    terms(Laws2023, Regime::Standard, control, START)
}

#[test]
fn articles_a_1_and_b_1_rate_of_play() {
    use Rate::*;
    let cases = [
        ("3+2", [Blitz, Blitz, Blitz]),
        ("5+5", [Blitz, Blitz, Blitz]),
        ("10+0", [Blitz, Blitz, Blitz]),
        ("5+6", [Rapid, Blitz, Blitz]),
        ("10+2", [Rapid, Blitz, Blitz]),
        ("10+5", [Rapid, Rapid, Rapid]),
        ("10 min delay 5 s", [Rapid, Rapid, Rapid]),
        ("25+10", [Rapid, Rapid, Rapid]),
        ("45+10", [Rapid, Rapid, Rapid]),
        ("45+15", [Standard, Standard, Rapid]),
        ("90+30", [Standard, Standard, Standard]),
        ("30/40, 25", [Standard, Standard, Standard]),
        ("60/50, 30", [Rapid, Rapid, Rapid]),
        ("15 v 10", [Blitz, Blitz, Blitz]),
    ];
    for (control, rates) in cases {
        let found = [Laws2023, Laws2009, Laws2005].map(|it| it.rate(&control.parse().unwrap()));
        assert_eq!(found, rates, "{control}");
    }
}

#[test]
fn article_6_10_2_a_wrong_setting_shows_in_the_readings() {
    let setting =
        |side, shown| Situation::WrongClockSetting { shown: Some((side, seconds(shown))) };
    let cases: [(&str, &[u64], Vec<Situation>); 8] = [
        ("90+30", &[5457, 5455, 5480, 5470], vec![]),
        ("90+30", &[3600, 5455, 3620, 0, 3650, 5500], vec![]),
        ("90+30", &[5457, 5455, 5605, 5470], vec![]),
        ("3+2", &[303, 302, 303, 300], vec![setting(White, 303)]),
        ("120+30", &[5457, 5455], vec![setting(Black, 5455)]),
        (
            "15+5",
            &[908, 908, 917, 900, 926, 890, 935],
            vec![Situation::WrongIncrement { side: White, extra: seconds(4) }],
        ),
        (
            "90+30",
            &[5457, 5455, 600, 5400, 5430],
            vec![Situation::TimeGained { side: White, gained: seconds(4800) }],
        ),
        (
            "3/90, 30",
            &[5390, 5390, 7180],
            vec![Situation::PeriodTimeEarly { side: White, gained: seconds(1790) }],
        ),
    ];
    for (control, readings, expected) in cases {
        assert_eq!(pressed(standard(control), readings).1, expected, "{control} {readings:?}");
    }
}

#[test]
fn article_6_10_2_the_correction_takes_the_surplus_off_both() {
    let (mut game, noticed) = pressed(standard("3+2"), &[303, 301]);
    accept(&mut game, &noticed[0]);
    assert_eq!(game.clocks(), ByColor { white: Some(seconds(183)), black: Some(seconds(181)) });
}

#[test]
fn article_6_10_2_a_clock_is_checked_before_it_starts() {
    for (shown, wrong) in [(5430, false), (5400, false), (0, false), (3600, true), (7230, true)] {
        let mut game = Game::new(standard("90+30"));
        let findings = show(&mut game, shown, shown, None);
        assert_eq!(findings.len(), usize::from(wrong), "{shown}");
        if wrong {
            let situation = raised(&game, &findings);
            assert_eq!(accept(&mut game, &situation).1.clocks.black, Some(seconds(5430)));
        }
    }
}

#[test]
fn article_a_5_1_1_a_setting_stands_after_some_moves() {
    for (edition, regime, stands) in [
        (Laws2023, Regime::Rapid, false),
        (Laws2009, Regime::Rapid, true),
        (Laws2009, Regime::Standard, false),
    ] {
        let (game, _) = pressed(terms(edition, regime, "25", START), &[0; 6]);
        let incident = game.assess(&Situation::WrongClockSetting { shown: None });
        assert_eq!(incident.proposed.unwrap().sentence == "The clock stays as it is.", stands);
    }
}

#[test]
fn article_6_3_the_next_period_comes_on_the_count_or_at_zero() {
    let on_count = [5000, 5000, 2300, 2300];
    let at_zero = [5000, 5000, 500, 4000, 100, 3900, 1850, 5600];
    for readings in [&on_count[..], &at_zero] {
        let (mut game, noticed) = pressed(standard("2/90, 30"), readings);
        assert_eq!(noticed, []);
        assert!(matches!(game.apply(Input::Flag(White))[..], [Finding::Ended(_)]));
    }
    let mut strict = standard("2/90, 30");
    strict.regulations.period_time_on_move = true;
    assert_eq!(
        pressed(strict, &at_zero).1,
        [Situation::PeriodTimeLate { side: White, flag_fell: false }]
    );
}

#[test]
fn article_6_4_a_flag_after_the_moves_are_complete_loses_nothing() {
    let (mut game, _) = pressed(standard("2/90, 30"), &[5000, 5000, 10, 4000]);
    show(&mut game, 0, 4000, Some(White));
    let findings = game.apply(Input::Flag(White));
    assert_eq!(game.ending(), None);
    let situation = raised(&game, &findings);
    assert_eq!(accept(&mut game, &situation).1.clocks.white, Some(seconds(1800)));
    assert_eq!(show(&mut game, 1800, 4000, Some(White)), []);
    game.apply(Input::Flag(White));
    accept(&mut game, &Situation::Ending);
    assert_eq!(award(&game), "0-1");
}

#[test]
fn article_6_8_a_zero_reading_is_no_flag() {
    let (mut game, _) = pressed(standard("90+30"), &[5457, 5455]);
    assert_eq!(
        (show(&mut game, 0, 0, Some(White)), show(&mut game, 5400, 5455, Some(White))),
        (vec![], vec![])
    );
    assert_eq!(game.ending(), None);
}

#[test]
fn guideline_iii_3_both_flags() {
    use Regime::*;
    let cases = [
        (Laws2023, Standard, "120", None, "1/2-1/2"),
        (Laws2023, Standard, "40/120, 30", None, "*"),
        (Laws2023, Standard, "120", Some(Black), "1-0"),
        (Laws2023, Blitz, "5", Some(Black), "1-0"),
        (Laws2009, Standard, "40/120, 30", None, "*"),
        (Laws2009, Rapid, "25", Some(Black), "1/2-1/2"),
        (Laws2009, SupervisedRapid, "20/20, 10", None, "*"),
        (Laws2005, SupervisedRapid, "20/20, 10", None, "1/2-1/2"),
    ];
    for (edition, regime, control, first, result) in cases {
        let mut game = played(terms(edition, regime, control, START), "e4 e5");
        game.apply(Input::Flag(Black));
        let findings = game.apply(Input::Flag(White));
        assert_eq!(raised(&game, &findings), Situation::BothFlags { first: Some(Black) });
        accept(&mut game, &Situation::BothFlags { first });
        assert_eq!(
            (award(&game), game.ending().is_some()),
            (result, result != "*"),
            "{edition} {control}"
        );
    }
}

#[test]
fn article_6_10_1_a_replaced_clock_gets_the_last_good_times() {
    let (mut game, _) = pressed(standard("90+30"), &[5457, 5455]);
    show(&mut game, 0, 0, None);
    game.apply(Input::Flag(White));
    accept(&mut game, &Situation::DefectiveClock);
    assert_eq!((game.clocks().white, game.ending()), (Some(seconds(5457)), None));
}

#[test]
fn articles_6_11_and_12_5_pause_and_disturbance() {
    let (mut game, _) = pressed(standard("90+30"), &[5457, 5455]);
    accept(&mut game, &Situation::Pause);
    assert_eq!((game.is_paused(), game.running()), (true, None));
    accept(
        &mut game,
        &Situation::Disturbance { lost: ByColor { white: 600, black: 0 }.map(seconds) },
    );
    accept(&mut game, &Situation::Resume);
    assert_eq!((game.is_paused(), show(&mut game, 6057, 5455, Some(White))), (false, vec![]));
}

#[test]
fn article_8_4_who_keeps_score() {
    let cases: [(&str, &[u64], bool); 4] = [
        ("90+10", &[5400, 5400, 299, 5400, 308], false),
        ("90+10", &[5400, 5400, 300], true),
        ("90+30", &[5400, 5400, 40], true),
        ("3/90, 30", &[5400, 5400, 100, 5400, 1850], true),
    ];
    for (control, readings, keeps) in cases {
        let mut game = pressed(standard(control), readings).0;
        assert_eq!(game.must_keep_score(White), keeps, "{control}");
        let lapse = Situation::Misconduct { by: White, offence: Offence::Scoresheet, earlier: 0 };
        let evidence = assess(&mut game, &lapse).evidence.concat();
        assert_eq!(evidence.contains("White need not keep score"), !keeps, "{control}");
    }
    assert!(!Game::new(terms(Laws2023, Regime::Rapid, "25", START)).must_keep_score(White));
}

#[test]
fn no_clock_is_held_to_a_control_that_is_not_known() {
    let readings = [900, 905, 890, 2000];
    assert!(!pressed(standard("90+30"), &readings).1.is_empty());
    assert_eq!(pressed(Terms::new(TimeControl::unknown()), &readings).1, []);
}
