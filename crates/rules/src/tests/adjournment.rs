use super::*;

const ROOKS: &str = "4k3/7p/8/8/8/8/R6R/4K3 w - - 0 41";

fn adjourned(edition: Edition, fen: &str) -> Game {
    let mut game = Game::new(terms(edition, Regime::Standard, "120", fen));
    show(&mut game, 3000, 2400, Some(White));
    game.apply(Input::DrawOffer(Black));
    accept(&mut game, &Situation::Adjournment { early_by: seconds(600) });
    game
}

#[test]
fn guideline_i_2_the_envelope() {
    let players = ByColor { white: "Example, Ada", black: "Sample, Bo" }.map(str::to_owned);
    let envelope = adjourned(Laws2005, ROOKS).envelope(players, "Sunday 10:00, room 2".to_owned());
    let page = envelope.unwrap().to_string();
    let lines = [
        "White: Example, Ada (used 1:20:00, left 0:40:00)",
        "  2  R . . . . . . R",
        "Sealed: move 41 of White",
        "Draw offer: by Black",
        "Resumption: Sunday 10:00, room 2",
    ];
    assert!(lines.iter().all(|line| page.lines().any(|it| it == *line)), "{page}");
}

#[test]
fn guideline_i_8_the_sealed_move() {
    let cases = [
        (ROOKS, "T:h7", "*", "The sealed move is 41.Rxh7."),
        (ROOKS, "Td2", "0-1", "ambiguous: it can be Tad2 or Thd2"),
        (ROOKS, "Tb3", "0-1", "illegal: no rook can move to b3"),
        (ROOKS, "?", "0-1", "not a move in romanian notation"),
        ("4k3/8/8/8/8/8/R6R/4K3 w - - 0 41", "Td2", "1/2-1/2", "lets Black mate"),
        ("4k3/7R/8/8/8/8/R7/4K3 w - - 0 41", "Ta8++", "1-0", "41.Ra8#"),
    ];
    for (fen, written, result, evidence) in cases {
        for &edition in Edition::ALL {
            let mut game = adjourned(edition, fen);
            assert!(game.is_adjourned());
            let opened = Situation::EnvelopeOpened(SealedMove::new(written, Language::Romanian));
            assert!(!format!("{opened:?}").contains(written));
            assert_says(&accept(&mut game, &opened).0, evidence);
            assert_eq!((award(&game), game.is_adjourned()), (result, false));
        }
    }
}

#[test]
fn guideline_i_11_the_replier_bears_the_time() {
    let absent =
        Situation::Absent { absent: ByColor { white: true, black: true }, after: seconds(600) };
    let ruling = adjourned(Laws2005, ROOKS).assess(&absent).proposed.unwrap();
    assert_eq!(ruling.sentence, "Wait 50 minutes more. Black bears the time until then.");
}
