//! Whatever a board and an arbiter do, a game stays consistent.

use fastrand::Rng;
use shakmaty::Position as _;

use super::*;

fn square(random: &mut Rng) -> Square {
    Square::new(random.u32(..64))
}

fn time(random: &mut Rng) -> Duration {
    random.choice([Duration::ZERO, Duration::MAX, seconds(1), seconds(100), seconds(5000)]).unwrap()
}

fn any_move(random: &mut Rng, game: &Game) -> UciMove {
    let position = &game.on_the_table().position;
    let legal = random.choice(position.legal_moves()).filter(|_| random.u8(..8) > 0);
    let from = random.choice(position.us()).unwrap_or(Square::A1);
    legal.map_or(
        UciMove::Normal { from, to: square(random), promotion: None },
        UciMove::from_chess960,
    )
}

fn any_situation(random: &mut Rng, game: &Game) -> Situation {
    let (by, ply, uci) = (
        Color::from_white(random.bool()),
        random.usize(..game.plies().len() + 3),
        any_move(random, game),
    );
    let touched =
        Touched { released_on: uci.to(), ..Touched::new([square(random), square(random)]) };
    let situations = [
        Situation::Ending,
        Situation::BothFlags { first: random.choice([None, Some(by)]).unwrap() },
        Situation::Absent { absent: ByColor::new_with(|_| random.bool()), after: time(random) },
        Situation::WrongClockSetting { shown: Some((by, time(random))) },
        Situation::PeriodTimeEarly { side: by, gained: time(random) },
        Situation::PeriodTimeLate { side: by, flag_fell: true },
        Situation::DefectiveClock,
        Situation::DrawClaim {
            by,
            ground: Ground::FiftyMoves,
            intended: Some(uci),
            touched: false,
        },
        Situation::Quickplay { by, request: Request::Draw },
        Situation::IllegalMove { by, ply, fault: Fault::Move(uci), claimed: true, answered: false },
        Situation::IllegalPosition,
        Situation::TouchMove { touched, ply },
        Situation::ColoursReversed { moves: None },
        Situation::DisplacedPiece { ply },
        Situation::Misconduct { by, offence: *random.choice(Offence::ALL).unwrap(), earlier: 1 },
        Situation::Adjournment { early_by: time(random) },
        Situation::EnvelopeOpened(SealedMove::new(uci.to_string(), Language::English)),
    ];
    random.choice(situations).unwrap()
}

fn any_position(random: &mut Rng) -> Position {
    let mut setup =
        shakmaty::Setup { castling_rights: random.u64(..).into(), ..shakmaty::Setup::empty() };
    for letter in "Kk".chars().chain(random.choose_multiple("KQRRBNPPkqrrbnpp".chars(), 5)) {
        setup.board.set_piece_at(square(random), shakmaty::Piece::from_char(letter).unwrap());
    }
    setup.into()
}

#[test]
fn no_series_of_inputs_breaks_a_game() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let (edition, regime) =
            (*random.choice(Edition::ALL).unwrap(), *random.choice(Regime::ALL).unwrap());
        let mut game = Game::new(terms(edition, regime, "3/90+30, 2/30", START));
        let mut rulings = Vec::new();
        for _ in 0..120 {
            let (uci, side) =
                (any_move(random, &game).to_string(), Color::from_white(random.bool()));
            let input = match random.u8(..40) {
                0 => Input::Flag(side),
                1 => Input::TakeBack { to_ply: random.usize(..30) },
                2 => Input::SetPosition(any_position(random)),
                3 => {
                    Input::ClockReading { left: ByColor::new_with(|_| time(random)), running: None }
                }
                4..10 if !rulings.is_empty() => Input::Ruling(random.choice(&rulings).unwrap()),
                _ => Input::Move { uci: &uci, clock: Some(time(random)) },
            };
            let findings = game.apply(input);
            let noticed = findings.iter().filter_map(|finding| game.situation(finding));
            for situation in noticed.chain([any_situation(random, &game)]) {
                let incident = game.assess(&situation);
                assert!(!incident.evidence.is_empty(), "{situation:?}");
                assert!(
                    incident.proposed.is_some() || !incident.alternatives.is_empty(),
                    "{situation:?}"
                );
                rulings.extend(incident.proposed.into_iter().chain(incident.alternatives));
                rulings.drain(..rulings.len().saturating_sub(12));
            }
            assert!(rulings.iter().all(|ruling| ruling.sentence.ends_with('.')), "{rulings:?}");
            let counted = game.ending().map_or(usize::MAX, |ending| ending.ply);
            assert!(
                game.plies().iter().enumerate().all(|(index, ply)| ply.void == (index >= counted)),
                "seed {seed}"
            );
            assert!(
                game.ending().is_none_or(|ending| ending.ply <= game.plies().len()),
                "seed {seed}"
            );
        }
        assert_eq!(game.record.positions().last().as_ref(), Some(game.position()), "seed {seed}");
    }
}
