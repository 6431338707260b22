use super::*;

/// `start`, `-e2` for a lift, `Pe4` for a drop, and `L59` or `R59` for a press with seconds left.
fn steps(text: &str) -> Vec<Step> {
    let step = |word: &str| match *word.as_bytes() {
        [letter, file @ b'a'..=b'h', rank] => Step::Square {
            square: (rank - b'1') * 8 + file - b'a',
            piece: if letter == b'-' { EMPTY } else { letter },
        },
        [b's', ..] => Step::Whole(Placement::START),
        _ => Step::Press(ClockPress {
            side: if word.starts_with('L') { ClockSide::Left } else { ClockSide::Right }.into(),
            left_over_ms: Some(word[1..].parse::<u32>().unwrap() * 1000),
        }),
    };
    text.split_whitespace().map(step).collect()
}

fn under(game: u32, entries: &[Entry]) -> Vec<Step> {
    entries.iter().filter(|entry| entry.0 == game).flat_map(|entry| steps_of(&entry.1)).collect()
}

fn playing(game: u32) -> Assignment {
    Assignment { table: 1, game, started: true, ..Assignment::default() }
}

/// A builder as a restart leaves it, having reported these steps under game 1.
fn restarted_after(reported: &str) -> ReportBuilder {
    let mut builder = ReportBuilder::resume(&[], playing(1));
    let report = |(game, seen)| Report { game, seen: Some(seen), ..Report::default() };
    let entries = builder.see("", BoardEvent::Steps(steps(reported)));
    ReportBuilder::resume(&Vec::from_iter(entries.into_iter().map(report)), playing(1))
}

#[test]
fn after_a_restart_the_memory_gives_only_what_was_missed() {
    let (out, back) = ("-g1 Nf3 L58 -g8 nf6 R57", "-f3 Ng1 L55 -f6 ng8 R54");
    let again = "-g1 Nf3 L52 -g8 nf6 R51";
    for (why, reported, missed) in [
        ("nothing", "start -e2 Pe4 L59".into(), String::new()),
        ("a press", "start -e2 Pe4".into(), "L59".into()),
        ("a press like the last", "start -e2 Pe4 L59 -e7 pe5 -g1 Nf3".into(), "R58 L59".into()),
        ("half a move", "start -e2".into(), "Pe4 L59 -e7 pe5".into()),
        ("a repetition", format!("start {out}"), format!("{back} {again}")),
        ("what follows a repetition", format!("start {out} {back} {again}"), "-e2 Pe4".into()),
    ] {
        let memory = BoardEvent::Memory(steps(&format!("start -a2 Pa3 L10 {reported} {missed}")));
        assert_eq!(under(1, &restarted_after(&reported).see("", memory)), steps(&missed), "{why}");
    }
}

/// These steps, and then the position at the end of `game`.
fn excerpt(text: &str, game: &str) -> (BoardEvent, Step) {
    let mut now = Placement::BARE;
    steps(game).iter().for_each(|step| now.apply(step));
    (BoardEvent::Excerpt([steps(text), vec![Step::Whole(now)]].concat()), Step::Whole(now))
}

#[test]
fn an_excerpt_gives_what_was_missed_wherever_in_the_reported_steps_it_begins() {
    let missed = "-f1 Bc4 L55 -g8 nf6 R54";
    for reported in [
        "-e2 Pe4 L59 -e7 pe5 R58 -g1 Nf3 L57 -b8 nc6 R56",
        "-e2 Pe4 -e7 pe5 -g1 Nf3 -b8 nc6",
        "-g1 Nf3 L59 -g8 nf6 R58 -f3 Ng1 L57 -f6 ng8 R56 -e2 Pe4",
    ] {
        let words = Vec::from_iter(reported.split(' '));
        for begins in 0..=words.len() {
            let text = format!("{} {missed}", words[begins..].join(" "));
            let (event, _) = excerpt(&text, &format!("start {reported} {missed}"));
            let entries = restarted_after(&format!("start {reported}")).see("", event);
            assert_eq!(under(1, &entries), steps(missed), "{text}");
        }
    }
}

#[test]
fn an_excerpt_that_begins_too_late_gives_only_the_position() {
    let (event, now) = excerpt("-b8 nc6 R56", "start -e2 Pe4 -e7 pe5 -g1 Nf3 -b8 nc6");
    assert_eq!(under(1, &restarted_after("start -e2 Pe4 L59").see("", event)), [now]);
}

#[test]
fn an_excerpt_gives_the_steps_before_a_power_cut_in_which_a_piece_moved() {
    let (_, now) = excerpt("", "start -e2 Pe4 -e7 pe5 -g1 Nf3");
    let event = BoardEvent::Excerpt([steps("Pe4 L59 -e7 pe5 R58"), vec![now, now]].concat());
    let entries = restarted_after("start -e2 Pe4 L59").see("", event);
    assert_eq!(under(1, &entries), [steps("-e7 pe5 R58"), vec![now]].concat());
}

#[test]
fn a_memory_that_does_not_join_on_gives_only_the_position() {
    let entries =
        restarted_after("start -e2 Pe4").see("", BoardEvent::Memory(steps("start -d2 Pd4 L5")));
    let now = Placement::from_fen("rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR").unwrap();
    assert_eq!(under(1, &entries), [Step::Whole(now)]);
}

#[test]
fn a_gap_that_spans_two_rounds_is_divided_where_the_pieces_were_set_up() {
    let mut builder = restarted_after("start -e2 Pe4 L59");
    assert_eq!(builder.assign(playing(2)), []);
    let (end, next) = ("-e7 pe5 R58 -e5 pe7 -e4 Pe2", "-d2 Pd4 L40");
    let entries =
        builder.see("", BoardEvent::Memory(steps(&format!("start -e2 Pe4 L59 {end} {next}"))));
    assert_eq!(under(1, &entries), steps(end));
    assert_eq!(under(2, &entries), steps(&format!("start {next}")));
}

#[test]
fn a_board_placed_late_brings_its_game_along_unless_the_hall_has_one() {
    for (reports_held, expected) in [(0, 6), (9, 1)] {
        let mut builder = ReportBuilder::default();
        builder.see("", BoardEvent::Memory(steps("start -a2 Pa3 start -e2 Pe4 L59")));
        builder.see("", BoardEvent::Steps(steps("-e7 pe5")));
        let entries = builder.assign(Assignment { reports_held, ..playing(1) });
        assert_eq!(under(1, &entries).len(), expected);
    }
}

#[test]
fn the_last_round_left_standing_is_not_played_into_the_next() {
    let mut builder = ReportBuilder::resume(&[], playing(1));
    builder.see("", BoardEvent::Steps(steps("start -e2 Pe4 L59")));
    assert!(matches!(under(2, &builder.assign(playing(2)))[..], [Step::Whole(_)]));
}

#[test]
fn a_clock_is_reported_when_it_is_started_stopped_or_set_and_not_as_it_ticks() {
    use ClockSide::{Left, Right, Unspecified as Stopped};
    let mut builder = ReportBuilder::default();
    for (why, left, right, running, is_news) in [
        ("first seen", 60, 60, Stopped, true),
        ("still", 60, 60, Stopped, false),
        ("started", 60, 60, Left, true),
        ("a tick", 59, 60, Left, false),
        ("pressed", 61, 60, Right, false),
        ("a new period", 961, 959, Right, true),
        ("stopped", 961, 959, Stopped, true),
        ("set", 900, 959, Stopped, true),
    ] {
        let (left_ms, right_ms) = (Some(left * 1000), Some(right * 1000));
        let face = ClockFace { left_ms, right_ms, running: running.into(), ..ClockFace::default() };
        let entries = builder.see("", BoardEvent::Clock(face));
        assert_eq!(entries.contains(&(0, Seen::Face(face))), is_news, "{why}");
    }
}

#[test]
fn a_match_s_next_game_gets_the_moves_made_since_the_signal_and_the_new_set_up() {
    let (played, signal, next) = ("start -e2 Pe4 L59", "-e1 Kd4 -e8 kd5", "start -d2 Pd4 L58");
    let (_, now) = excerpt("", next);
    for (why, between, leg, expected) in [
        ("the next game of the match", signal, 2, steps(next)),
        ("another round's game", signal, 1, vec![now]),
        ("with no signal, they may have begun the same game again", "", 2, vec![now]),
    ] {
        let mut builder = ReportBuilder::resume(&[], playing(1));
        for text in [played, between, next] {
            builder.see("", BoardEvent::Steps(steps(text)));
        }
        builder.assign(Assignment { incidents_closed: 1, ..playing(1) });
        assert_eq!(under(2, &builder.assign(Assignment { leg, ..playing(2) })), expected, "{why}");
    }
}

#[test]
fn a_match_s_next_game_hears_of_the_clock_only_once_that_is_started_for_it() {
    let face = |ms, running: ClockSide| ClockFace {
        left_ms: Some(ms),
        right_ms: Some(ms),
        running: running.into(),
        ..ClockFace::default()
    };
    let mut builder = ReportBuilder::resume(&[], playing(1));
    builder.see("", BoardEvent::Steps(steps("start -e2 Pe4 L59")));
    builder.see("", BoardEvent::Clock(face(9_000, ClockSide::Right)));
    let mut entries = builder.assign(Assignment { leg: 2, ..playing(2) });
    for event in [
        BoardEvent::Clock(face(0, ClockSide::Right)),
        BoardEvent::Steps(steps("-e4 Pe2")),
        BoardEvent::Clock(face(60_000, ClockSide::Unspecified)),
        BoardEvent::Clock(face(300_000, ClockSide::Left)),
    ] {
        entries.extend(builder.see("", event));
    }
    entries.retain(|(_, seen)| matches!(seen, Seen::Face(_)));
    assert_eq!(entries, [(2, Seen::Face(face(300_000, ClockSide::Left)))]);
}
