use super::*;

#[test]
fn article_6_7_default_time() {
    let cases = [
        (Laws2023, None, (true, false), 1, "-/+"),
        (Laws2023, Some(30), (false, true), 29, "*"),
        (Laws2023, Some(30), (false, true), 31, "+/-"),
        (Laws2009, None, (true, true), 1, "-/-"),
        (Laws2005, None, (true, true), 59, "*"),
        (Laws2005, None, (true, false), 61, "-/+"),
    ];
    for (edition, default_minutes, (white, black), late, result) in cases {
        let mut terms = terms(edition, Regime::Standard, "90+30", START);
        terms.regulations.default_time = default_minutes.map(|count| seconds(count * 60));
        let mut game = Game::new(terms);
        let (incident, _) = accept(
            &mut game,
            &Situation::Absent { absent: ByColor { white, black }, after: seconds(late * 60) },
        );
        assert_eq!(award(&game), result);
        assert_eq!(incident.alternatives.len(), usize::from(result != "*" && edition != Laws2009));
    }
}

#[test]
fn article_11_3_2_a_device_loses() {
    const BARE_KING: &str = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    let cases = [
        (Laws2023, BARE_KING, true, "0-1"),
        (Laws2023, START, false, "*"),
        (Laws2009, BARE_KING, true, "0-1/2"),
        (Laws2009, START, true, "0-1"),
    ];
    for (edition, fen, loses, result) in cases {
        let mut terms = terms(edition, Regime::Standard, "90+30", fen);
        terms.regulations.device_loses = loses;
        let mut game = Game::new(terms);
        accept(
            &mut game,
            &Situation::Misconduct { by: White, offence: Offence::Device, earlier: 0 },
        );
        assert_eq!(award(&game), result);
    }
}

#[test]
fn articles_11_7_and_11_8_refusal() {
    let one = Situation::Misconduct { by: Black, offence: Offence::Refusal, earlier: 0 };
    for (situation, result) in [(one, "1-0"), (Situation::BothRefuse, "0-0")] {
        let mut game = game(Laws2023, START, "e4 e5");
        accept(&mut game, &situation);
        assert_eq!(award(&game), result);
    }
}

#[test]
fn article_12_9_the_menu_of_each_edition_is_offered_and_penalties_are_counted() {
    for (edition, choices) in [(Laws2023, 9), (Laws2009, 7), (Laws2005, 8)] {
        let mut game = game(edition, START, "e4 e5");
        for expected in [Sanction::Warning, Sanction::TimeToOpponent] {
            let earlier =
                game.penalties().iter().copied().collect::<Conduct>().count(Offence::Distraction);
            let (incident, ruling) = accept(
                &mut game,
                &Situation::Misconduct { by: White, offence: Offence::Distraction, earlier },
            );
            assert_eq!(ruling.penalties[0].sanction, expected);
            let others: std::collections::BTreeSet<_> =
                incident.alternatives.iter().map(|it| it.penalties[0].sanction).collect();
            assert_eq!(others.len() + 1, choices);
        }
        assert_eq!(
            game.penalties().iter().copied().collect::<Conduct>().to_string(),
            "distraction ×2"
        );
    }
}

#[test]
fn article_12_of_2005_away_on_the_move() {
    let cases = [
        (Laws2005, 4, 0, "*"),
        (Laws2005, 5, 1, "*"),
        (Laws2005, 15, 1, "*"),
        (Laws2005, 16, 1, "0-1"),
        (Laws2023, 16, 1, "*"),
    ];
    for (edition, away, penalties, result) in cases {
        let mut game = game(edition, START, "e4 e5");
        accept(&mut game, &Situation::AwayOnMove { by: White, time: seconds(away * 60) });
        assert_eq!((game.penalties().len(), award(&game)), (penalties, result));
    }
}

#[test]
fn regulations_expel_after_a_set_number_of_forfeits() {
    let cases = [
        (Laws2005, None, 2, false),
        (Laws2005, None, 3, true),
        (Laws2005, Some(0), 3, false),
        (Laws2023, None, 9, false),
        (Laws2023, Some(2), 2, true),
    ];
    for (edition, limit, count, expelled) in cases {
        let mut terms = terms(edition, Regime::Standard, "90+30", START);
        terms.regulations.expelling_forfeit = limit;
        let ruling =
            Game::new(terms).assess(&Situation::Forfeits { by: White, count }).proposed.unwrap();
        assert_eq!(ruling.penalties.iter().any(|it| it.sanction == Sanction::Expulsion), expelled);
    }
}

#[test]
fn a_protest_and_its_appeal_keep_their_deadlines() {
    let terms = terms(Laws2005, Regime::Standard, "90+30", START);
    let protest = |against, at| Dispute::protest(&terms, against, seconds(1000), seconds(at));
    assert_eq!(
        protest(IncidentKind::Flag, 2801).incident().unwrap().proposed.unwrap().orders,
        [Order::Dismiss]
    );
    assert_says(&protest(IncidentKind::QuickplayClaim, 1001).incident().unwrap(), "final");

    for (appealed, late) in [(4800, false), (4801, true)] {
        let mut dispute = protest(IncidentKind::Flag, 2800);
        let incident = dispute.incident().unwrap();
        assert!(incident.proposed.is_none() && !dispute.appeal(seconds(2900)));
        dispute.apply(&incident.alternatives[1], seconds(3000));
        assert_eq!(
            (dispute.stage(), dispute.appeal_deadline()),
            (Stage::Decided { upheld: false }, Some(seconds(4800)))
        );
        assert!(dispute.appeal(seconds(appealed)));
        let incident = dispute.incident().unwrap();
        dispute
            .apply(incident.proposed.as_ref().unwrap_or(&incident.alternatives[0]), seconds(5000));
        assert_eq!((dispute.stage(), dispute.incident()), (Stage::Final { upheld: !late }, None));
    }
}

#[test]
fn articles_6_2_3_and_6_2_4_the_hand_and_the_handling_of_the_clock() {
    let article = |offence| {
        let situation = Situation::Misconduct { by: White, offence, earlier: 0 };
        game(Laws2023, START, "e4").assess(&situation).article
    };
    assert_eq!([Offence::ClockHand, Offence::ClockHandling].map(article), ["6.2.3", "6.2.4"]);
}
