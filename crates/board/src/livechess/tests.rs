use fastrand::Rng;
use flagfall_proto::v1::ClockPress;

use super::*;
use crate::cases;
use crate::event::EMPTY;

const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";

fn list(state: &str) -> String {
    let board = json!({ "serialnr": "10417", "state": state, "battery": "3.9V" });
    json!({ "response": "call", "id": 1, "param": [board] }).to_string()
}

fn update(mut update: Value) -> String {
    update["serialnr"] = "10417".into();
    json!({ "response": "feed", "id": 1, "param": update }).to_string()
}

fn events(session: &mut Session, text: &str) -> Vec<BoardEvent> {
    let mut out = Output::default();
    session.handle(text, &mut out);
    out.events.into_iter().map(|(_, event)| event).collect()
}

/// A session that has seen the start position, with White's clock running.
fn following() -> Session {
    let mut session = Session::default();
    assert_eq!(events(&mut session, &list("ACTIVE")), [BoardEvent::Present]);
    let clock = json!({ "white": 180, "black": 180, "run": true });
    let first = update(json!({ "board": Placement::START.to_string(), "clock": clock }));
    assert_eq!(
        events(&mut session, &first)[0],
        BoardEvent::Steps(vec![Step::Whole(Placement::START)])
    );
    session
}

#[test]
fn a_sample_gives_its_lifts_then_its_drops_then_its_press() {
    let clock = json!({ "white": 178, "black": 180, "run": false });
    let seen = events(&mut following(), &update(json!({ "board": AFTER_E4, "clock": clock })));
    let press = ClockPress { side: ClockSide::Left.into(), left_over_ms: Some(178_000) };
    let (lift, drop) =
        (Step::Square { square: 12, piece: EMPTY }, Step::Square { square: 28, piece: b'P' });
    assert_eq!(seen[0], BoardEvent::Steps(vec![lift, drop, Step::Press(press)]));
}

#[test]
fn an_absent_clock_is_unchanged_and_a_null_one_is_gone() {
    let mut session = following();
    assert_eq!(events(&mut session, &update(json!({ "flipped": false }))), []);
    let gone = events(&mut session, &update(json!({ "clock": null })));
    assert_eq!(gone, [BoardEvent::Clock(ClockFace::default())]);
}

#[test]
fn a_board_that_comes_back_is_shown_whole() {
    let mut session = following();
    assert_eq!(events(&mut session, &list("NOTRESPONDING")), [BoardEvent::Silent]);
    assert_eq!(events(&mut session, &update(json!({ "board": AFTER_E4 }))), []);
    let whole = Step::Whole(Placement::from_fen(AFTER_E4).unwrap());
    assert_eq!(
        events(&mut session, &list("DELAYED"))[..2],
        [BoardEvent::Present, BoardEvent::Steps(vec![whole])]
    );
}

#[test]
fn an_inactive_board_is_followed_and_one_that_cannot_be_is_named_once() {
    for (state, source, is_followed) in [
        ("INACTIVE", Some("COM3"), true),
        ("INACTIVE", None, false),
        ("NOTRESPONDING", Some("COM3"), false),
    ] {
        let board = json!({ "serialnr": "10417", "state": state, "source": source });
        let list = json!({ "response": "call", "id": 1, "param": [board] }).to_string();
        let (mut session, mut out) = (Session::default(), Output::default());
        (0..2).for_each(|_| session.handle(&list, &mut out));
        assert_eq!(out.requests.iter().any(|it| it.contains("subscribe")), is_followed);
        assert_eq!(out.events.len(), usize::from(is_followed));
        let named = (!is_followed).then(|| ("dgt-10417".to_owned(), format!("{state:?}")));
        assert_eq!(out.passed_over, Vec::from_iter(named));
    }
}

/// JSON of any shape, from the API's own words. It holds no position and no whole clock.
fn any_json(rng: &mut Rng, depth: u32) -> Value {
    let words = ["response", "feed", "id", "param", "serialnr", "10417", "board", "clock", "white"];
    let word = |rng: &mut Rng| rng.choice(words).unwrap().to_owned();
    match rng.u8(..if depth == 0 { 5 } else { 7 }) {
        0 => rng.bool().into(),
        1 => rng.i64(..).into(),
        2 => (rng.f64() * 1e300).into(),
        3 => word(rng).into(),
        4 => String::from_iter((0..rng.usize(..9)).map(|_| rng.char(..))).into(),
        5 => (0..rng.usize(..4)).map(|_| any_json(rng, depth - 1)).collect(),
        _ => (0..rng.usize(..4)).map(|_| (word(rng), any_json(rng, depth - 1))).collect(),
    }
}

/// A frame that says nothing of the board, though it may be much like `real`.
fn junk(rng: &mut Rng, real: &str) -> String {
    let too_long = json!({ "white": rng.u64(4_294_968..), "black": 1, "run": rng.bool() });
    match rng.u8(..6) {
        0 => real[..rng.usize(..real.len())].into(),
        1 => real.replace("10417", "10418"),
        2 => real.replace("\"id\":1", "\"id\":2"),
        3 => update(json!({ "board": any_json(rng, 2), "clock": any_json(rng, 2) })),
        4 => update(json!({ "board": AFTER_E4[..rng.usize(..AFTER_E4.len())], "clock": too_long })),
        _ => any_json(rng, 3).to_string(),
    }
}

#[test]
fn the_steps_lead_to_each_position_sent_and_junk_between_them_is_no_news() {
    for seed in cases() {
        let (rng, mut session) = (&mut Rng::with_seed(seed), following());
        let (mut sent, mut followed, mut run) = (Placement::START, Placement::START, Some(true));
        for _ in 0..4 {
            for _ in 0..rng.usize(..8) {
                sent.0[rng.usize(..64)] = *rng.choice(b"\0\0\0PNBRQKpnbrqk").unwrap();
            }
            let ran =
                std::mem::replace(&mut run, rng.choice([None, Some(true), Some(false)]).unwrap());
            let clock = json!({ "white": rng.u16(..), "black": rng.u16(..), "run": run });
            let real = update(json!({ "board": sent.to_string(), "clock": clock }));
            let junk = junk(rng, &real);
            assert_eq!(events(&mut session, &junk), [], "seed {seed}: {junk}");

            let steps = match events(&mut session, &real).remove(0) {
                BoardEvent::Steps(steps) => steps,
                _ => Vec::new(),
            };
            steps.iter().for_each(|step| followed.apply(step));
            let presses = steps.iter().filter(|step| matches!(step, Step::Press(_))).count();
            let was_pressed = ran.zip(run).is_some_and(|(ran, run)| ran != run);
            assert_eq!((followed, presses), (sent, was_pressed.into()), "seed {seed}: {real}");
        }
    }
}
