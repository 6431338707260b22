use flagfall_proto::v1::ClockPress;

use super::*;
use crate::sight::EMPTY;

const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";

fn list(state: &str) -> String {
    let board = json!({ "serialnr": "10417", "state": state, "battery": "3.9V" });
    json!({ "response": "call", "id": 1, "param": [board] }).to_string()
}

fn event(mut event: Value) -> String {
    event["serialnr"] = "10417".into();
    json!({ "response": "feed", "id": 1, "param": event }).to_string()
}

fn sights(session: &mut Session, text: &str) -> Vec<Sight> {
    let mut out = Output::default();
    session.handle(text, &mut out);
    out.sightings.into_iter().map(|(_, sight)| sight).collect()
}

/// A session that has seen the start position, with White's clock running.
fn following() -> Session {
    let mut session = Session::default();
    assert_eq!(sights(&mut session, &list("ACTIVE")), [Sight::Present]);
    let clock = json!({ "white": 180, "black": 180, "run": true });
    let first = event(json!({ "board": Placement::START.to_string(), "clock": clock }));
    assert_eq!(sights(&mut session, &first)[0], Sight::Steps(vec![Step::Whole(Placement::START)]));
    session
}

#[test]
fn a_sample_gives_its_lifts_then_its_drops_then_its_press() {
    let clock = json!({ "white": 178, "black": 180, "run": false });
    let seen = sights(&mut following(), &event(json!({ "board": AFTER_E4, "clock": clock })));
    let press = ClockPress { side: ClockSide::Left.into(), left_over_ms: Some(178_000) };
    let (lift, drop) =
        (Step::Square { square: 12, piece: EMPTY }, Step::Square { square: 28, piece: b'P' });
    assert_eq!(seen[0], Sight::Steps(vec![lift, drop, Step::Press(press)]));
}

#[test]
fn an_absent_clock_is_unchanged_and_a_null_one_is_gone() {
    let mut session = following();
    assert_eq!(sights(&mut session, &event(json!({ "flipped": false }))), []);
    let gone = sights(&mut session, &event(json!({ "clock": null })));
    assert_eq!(gone, [Sight::Clock(ClockFace::default())]);
}

#[test]
fn a_board_that_comes_back_is_shown_whole() {
    let mut session = following();
    assert_eq!(sights(&mut session, &list("NOTRESPONDING")), [Sight::Silent]);
    assert_eq!(sights(&mut session, &event(json!({ "board": AFTER_E4 }))), []);
    let whole = Step::Whole(Placement::from_fen(AFTER_E4).unwrap());
    assert_eq!(
        sights(&mut session, &list("DELAYED"))[..2],
        [Sight::Present, Sight::Steps(vec![whole])]
    );
}

#[test]
fn random_text_is_no_news_and_a_mangled_event_is_no_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces =
        ["{", "}", "[", "]", ":", ",", "\"response\"", "\"feed\"", "\"param\"", "1e99", "-1"];
    let clock = json!({ "white": 4_294_968, "black": 1, "run": false });
    let real = event(json!({ "board": AFTER_E4, "clock": clock, "flipped": false }));
    for _ in 0..2_000 {
        let mut session = following();
        let noise: String = (0..rng.usize(..40))
            .map(|_| match rng.choice(pieces).filter(|_| rng.bool()) {
                Some(piece) => piece.to_owned(),
                None => rng.char(..).to_string(),
            })
            .collect();
        assert_eq!(sights(&mut session, &noise), [], "{noise}");
        let mut mangled = real.clone();
        let at = rng.usize(..real.len());
        mangled.replace_range(at..=at, &noise);
        let seen = sights(&mut session, &mangled);
        assert!(seen.len() <= 2, "{mangled}: {seen:?}");
    }
}
