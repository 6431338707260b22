use shakmaty::Position as _;

use super::*;

const BUSY: &str = "r3k3/1P6/8/2ppP3/3P4/8/4N3/R1B1K1NR w KQ d6 0 20";

#[test]
fn appendix_c_moves_as_players_write_them() {
    use Language::*;
    let cases = [
        (English, "Nf3", "g1f3"),
        (English, "Ng1f3", "g1f3"),
        (English, "g1-f3", "g1f3"),
        (English, "dc5", "d4c5"),
        (English, "Pe6", "e5e6"),
        (Dutch, "Pf3", "g1f3"),
        (English, "exd6 e.p.", "e5d6"),
        (English, "b8Q+", "b7b8q"),
        (English, "bxa8=N!?", "b7a8n"),
        (English, "b7b8r", "b7b8r"),
        (English, "Rxa8+(=)", "a1a8"),
        (Romanian, "Nf4", "c1f4"),
        (Romanian, "Nc1-f4", "c1f4"),
        (Romanian, "Cgf3", "g1f3"),
        (Romanian, "C1f3", "g1f3"),
        (Romanian, "Rd2", "e1d2"),
        (Romanian, "T:a8++", "a1a8"),
        (Romanian, "b:a8D+", "b7a8q"),
        (Finnish, "Rf3", "g1f3"),
        (Hungarian, "Bb1", "a1b1"),
        (Polish, "Sf3", "g1f3"),
        (Czech, "Sf4", "c1f4"),
        (Turkish, "Şd2", "e1d2"),
        (Russian, "Крd2", "e1d2"),
        (Russian, "Кс3", "e2c3"),
        (Greek, "Ιζ3", "g1f3"),
        (German, "♞f3", "g1f3"),
    ];
    for (language, text, uci) in cases {
        assert_eq!(language.read(text, &BUSY.parse().unwrap()), Ok(uci.parse().unwrap()), "{text}");
    }
    let castling = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse().unwrap();
    for text in ["0-0", "O-O+", "0–0", "Ke1-g1"] {
        assert_eq!(English.read(text, &castling), Ok("e1g1".parse().unwrap()), "{text}");
    }
}

#[test]
fn appendix_c_what_is_refused() {
    use Language::*;
    let cases = [
        (English, "b8", "ambiguous: it can be b8=B, b8=N, b8=Q+ or b8=R+"),
        (English, "c5", "illegal: no pawn can move to c5"),
        (English, "bf4", "illegal"),
        (English, "Bc3", "a bishop cannot move from c1 to c3"),
        (English, "0-0", "castling is blocked by the piece on g1"),
        (English, "Cf3", "whose pieces are K Q R B N"),
        (Russian, "Kf3", "not a move"),
        (English, "", "not a move"),
    ];
    for (language, text, cause) in cases {
        let message = language.read(text, &BUSY.parse().unwrap()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_scoresheet_is_read_up_to_its_first_fault() {
    let sheet = Language::Romanian
        .read_scoresheet("1.e4 e5\r\n2. Cf3, Cc6 3 Nb5 Cf6 4.0-0 Nb5 1-0", &Position::default());
    assert_eq!((sheet.moves.len(), sheet.stopped.unwrap().0.as_str()), (7, "4..."));
}

#[test]
fn every_language_reads_what_it_writes() {
    let mut random = fastrand::Rng::with_seed(10);
    // A case is a move, and a game has up to 200.
    let games = cases(200 * Language::ALL.len() as u64) as usize / 200;
    for &language in Language::ALL.iter().cycle().take(games) {
        let mut position = Position::chess960(random.u16(..960)).unwrap();
        for _ in 0..200 {
            let Some(m) = random.choice(position.legal_moves()) else { break };
            let text = language.write(SanPlus::from_move(position.clone(), m));
            assert_eq!(
                language.read(&text, &position).map(|uci| uci.to_move(&position).ok()),
                Ok(Some(m)),
                "{text}"
            );
            position.play_unchecked(m);
        }
    }
}

#[test]
fn any_jumble_is_refused_or_is_a_legal_move() {
    let pieces: Vec<_> =
        "K|N|R|C|Кр|♞|a|b|d|e|f|с|ζ|1|3|6|8|9|f3|b8|x|:|-|=|Q|+|0|O|e.p.|(=)|…|.| |İ|\u{301}"
            .split('|')
            .collect();
    let (position, mut random): (Position, _) =
        (BUSY.parse().unwrap(), fastrand::Rng::with_seed(11));
    let mut read = 0;
    for _ in 0..cases(20_000) {
        let text: String =
            (0..random.usize(..6)).filter_map(|_| random.choice(&pieces).copied()).collect();
        let language = *random.choice(Language::ALL).unwrap();
        if let Ok(uci) = language.read(&text, &position) {
            assert!(uci.to_move(&position).is_ok(), "{text}");
            read += 1;
        }
        let sheet = language.read_scoresheet(&text, &position);
        assert!(sheet.moves.len() <= text.split(' ').count(), "{text}");
    }
    assert!(read > 10);
}
