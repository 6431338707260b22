use std::time::Duration;

use shakmaty::Color::{Black, White};

use super::*;
use crate::tests::cases;

#[test]
fn article_6_3_controls_read_as_arbiters_write_them() {
    let cases = [
        ("90+30", "5400+30"),
        (" 3 + 2 ", "180+2"),
        ("10", "600"),
        ("10+0", "600"),
        ("0+5", "0+5"),
        ("1.5+1", "90+1"),
        ("25 min + 10 s", "1500+10"),
        ("90'+30''", "5400+30"),
        ("90’ + 30”", "5400+30"),
        ("1h30m + 30s", "5400+30"),
        ("1h30 + 30s", "5400+30"),
        ("1 h 30", "5400"),
        ("1h30/40 + 30 min + 30 s/move", "40/5400+30:1800+30"),
        ("2h 40 moves, 1h", "40/7200:3600"),
        ("2 hours", "7200"),
        ("15 min/game + 10 sec/move", "900+10"),
        ("15 minutes with 10 seconds increment", "900+10"),
        ("40/90+30, 30+30", "40/5400+30:1800+30"),
        ("40/120, 20/60, 15+30", "40/7200:20/3600:900+30"),
        ("40/120, 20/60", "40/7200:20/3600"),
        ("40/90, SD/30; +30", "40/5400+30:1800+30"),
        ("40/120, SD/30 d10", "40/7200d10:1800d10"),
        ("90 min/40 moves + 30 min + 30 sec/move", "40/5400+30:1800+30"),
        ("90'/40 + 30' + 30\"/move", "40/5400+30:1800+30"),
        ("40 moves in 2 hours, then 30 minutes", "40/7200:1800"),
        ("G/60 d5", "3600d5"),
        ("G/30;d/5", "1800d5"),
        ("5 min delay 3 s", "300d3"),
        ("5 min + 3 s delay", "300d3"),
        ("White 5 min, Black 4 min", "W300-B240"),
        ("Black: 4+2, White: 5+2", "W300+2-B240+2"),
        ("10 v 7", "W600-B420"),
        ("5400+30", "5400+30"),
        ("40/6000+30:900+30", "40/6000+30:900+30"),
        ("W300-B240", "W300-B240"),
        (
            "90 minutes for the first 40 moves, followed by 30 minutes for the rest of the game \
             with an increment of 30 seconds per move starting from move 1",
            "40/5400+30:1800+30",
        ),
        (
            "120 min for 40 moves, 60 min for 20 moves, then 15 min + 30 s from move 61",
            "40/7200:20/3600:900+30",
        ),
        ("40/90+0, 30 d5", "40/5400+0:1800d5"),
    ];
    for (text, pgn) in cases {
        let control: TimeControl = text.parse().unwrap();
        assert_eq!(control.to_pgn(), pgn, "{text}");
        assert_eq!(TimeControl::from_pgn(pgn).as_ref(), Ok(&control), "{text}");
        assert_eq!(control.to_string().parse(), Ok(control), "{text}");
    }
}

#[test]
fn controls_read_with_labels_in_words_and_in_other_languages() {
    const CLASSICAL: &str = "40/90+30, 30+30";
    let cases = [
        ("Rapid: 15 min + 10 sec", "15+10"),
        ("Blitz (3+2)", "3+2"),
        ("Time control: FIDE Standard - 90+30", "90+30"),
        ("Fischer 90 min + 30 sec per move (Fischer)", "90+30"),
        ("90 minutes with 30 seconds", "90+30"),
        ("25'/10\"", "25+10"),
        ("90 min with a 30-second increment from the 1st move", "90+30"),
        ("1:30 h + 30 s from move one", "90+30"),
        ("1:30:00 + 30", "90+30"),
        ("90 minutes plus 30 sec plus 30 min after 40 moves", CLASSICAL),
        ("90 min + 30 s/move, after move 40 + 30 min", CLASSICAL),
        ("90 min + 30 min after the 40th move + 30 sec", CLASSICAL),
        ("90+30, 30 min from move 41", CLASSICAL),
        ("100 min + 50 min after move 40 + 15 min after move 60", "40/100, 20/50, 15"),
        ("40/120, 15 min + 30 s after move 40", "40/120, 15+30"),
        ("90min/40moves+30min/end+30sec increment per move starting from move 1", CLASSICAL),
        ("90' x 40 mosse + 30' + 30\" a mossa dalla prima mossa", CLASSICAL),
        ("90 Min. für 40 Züge, 30 Min. für den Rest, 30 Sek. pro Zug ab dem 1. Zug", CLASSICAL),
        ("1h30/40 coups + 30 mn avec 30 s d'incrément par coup", CLASSICAL),
        ("2x1,5 h/40 + 30 min + 30 s/tah", CLASSICAL),
        ("40 hamle 90 dakika + 30 dakika + hamle başına 30 saniye", CLASSICAL),
        ("1h30 + [30'']", "90+30"),
        ("Bedenkzeit: 2 Std. für 40 Züge, danach 1 Std.", "40/120, 60"),
        ("90 minutos + 30 segundos de incremento por jugada desde la jugada 1", "90+30"),
        ("90 de minute + 30 de secunde pe mutare", "90+30"),
        ("10 minut + 5 sekund na ruch", "10+5"),
        ("90 минут с добавлением 30 с на каждый ход, начиная с 1-го хода", "90+30"),
        ("۹۰ دقیقه + ۳۰ ثانیه برای هر حرکت", "90+30"),
        ("90 s + 1 s", "90 s + 1 s"),
    ];
    for (text, short) in cases {
        let typed = text.parse::<TimeControl>();
        assert_eq!(typed.as_ref().map(TimeControl::to_short), Ok(short.to_owned()), "{text}");
        assert_eq!(TimeControl::from_report(text), typed, "{text}");
    }
}

#[test]
fn in_a_report_periods_joined_by_a_plus_share_the_increment() {
    let cases = [
        ("90'/40 + 30' + 30\"", "40/90+30, 30+30"),
        ("90 min + 30 s/move for 40 moves, then 30 min", "40/90+30, 30+30"),
        ("40 moves in 2 h + 20 moves in 1 h + 30 min", "40/120, 20/60, 30"),
        ("120'/40 + 60'/20 + 15' + 30\" from move 61", "40/120, 20/60, 15+30"),
        ("40/120, 20/60, 15+30", "40/120, 20/60, 15+30"),
    ];
    for (text, short) in cases {
        assert_eq!(TimeControl::from_report(text).unwrap().to_short(), short, "{text}");
    }
}

#[test]
fn a_doubtful_control_is_refused_with_its_cause() {
    let cases = [
        ("", "a time is missing"),
        ("?", "not understood"),
        ("0", "no time"),
        ("90+", "increment is missing"),
        ("180+2", "180 s or 180 min"),
        ("1:30", "colon"),
        ("90/40+30", "as in 40/90"),
        ("90, 30", "needs its moves"),
        ("90+30+30", "one increment"),
        ("-5", "negative"),
        ("99999999999999999999", "out of range"),
        ("30 h", "24 hours"),
        ("5 min + 0.5 s", "whole seconds"),
        ("White 5", "unequal"),
        ("ninety", "“ninety” is not understood"),
        ("40/90, 30 + 30 s from move 7", "move 7"),
        ("Rapid", "a time is missing"),
        ("2 min 30 s", "needs its moves"),
        ("40/90, 30 min after move 50", "no period ends with move 50"),
        ("90+30, 25+10 in round 1", "“round” is not understood"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<TimeControl>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn any_jumble_that_reads_also_reads_back() {
    let words = [
        "40", "90", "0", "5", "300", "/", "+", ",", ":", "min", "s", "h", "d", "inc", "move",
        "moves", "W", "B", "v", "é", "after", "from", "x",
    ];
    let mut random = fastrand::Rng::with_seed(6);
    let mut read = 0;
    for _ in 0..cases(50_000) {
        let jumble: Vec<_> = (0..random.usize(1..9)).filter_map(|_| random.choice(words)).collect();
        if let Ok(control) = jumble.join(" ").parse::<TimeControl>() {
            assert_eq!(TimeControl::from_pgn(&control.to_pgn()).as_ref(), Ok(&control));
            assert_eq!(control.to_string().parse(), Ok(control), "{jumble:?}");
            read += 1;
        }
    }
    assert!(read > 1000);
}

#[test]
fn any_mistyped_control_is_refused_or_reads_back() {
    let typed = [
        "40/90+30, 30+30",
        "90 min/40 moves + 30 min + 30 sec/move",
        "White 1.5 h, Black 4' + 2\"",
        "G/30;d/5",
        "W40/6000+30:900d5-B240",
        "120 min for 40 moves, then 15 min + 30 s from move 41",
    ];
    let slips =
        ["", "0", "9", "4294967296", ".", ",", "/", "+", "-", ":", " ", "d", "h", "’", "۳", "½"];
    let mut random = fastrand::Rng::with_seed(7);
    let mut read = 0;
    for _ in 0..cases(10_000) {
        let mut letters: Vec<_> = random.choice(typed).unwrap().chars().map(String::from).collect();
        for _ in 0..random.u8(1..4) {
            let at = random.usize(..letters.len());
            letters[at] = random.choice(slips).unwrap().into();
        }
        let text = letters.concat();
        for control in [text.parse(), TimeControl::from_pgn(&text)].into_iter().flatten() {
            assert_eq!(TimeControl::from_pgn(&control.to_pgn()).as_ref(), Ok(&control), "{text}");
            assert_eq!(control.to_string().parse(), Ok(control), "{text}");
            read += 1;
        }
    }
    assert!(read > 500);
}

#[test]
fn article_6_3_the_clock_applies_increment_delay_and_periods() {
    // The control, the time at the start, then each thought and the time shown after it.
    type Press = (u64, Option<u64>);
    let cases: [(&str, u64, &[Press]); 6] = [
        ("90+30", 5430, &[(10, Some(5450)), (100, Some(5380))]),
        ("1 min", 60, &[(59, Some(1)), (1, None), (0, None)]),
        ("1 min delay 5 s", 60, &[(3, Some(60)), (15, Some(50)), (54, Some(1)), (6, None)]),
        ("0 s delay 5 s", 0, &[(4, Some(0)), (5, None)]),
        ("2/1, 2+10", 60, &[(10, Some(50)), (10, Some(170)), (10, Some(170))]),
        ("1/1", 60, &[(10, Some(110)), (10, Some(160))]),
    ];
    for (text, start, presses) in cases {
        let mut clock = Clock::new(&text.parse().unwrap());
        for &(thought, left) in presses {
            let expected = left.map(Duration::from_secs).ok_or(FlagFell(White));
            assert_eq!(clock.press(White, Duration::from_secs(thought)), expected, "{text}");
        }
        assert_eq!(clock.left(Black), Duration::from_secs(start), "{text}");
    }
}
