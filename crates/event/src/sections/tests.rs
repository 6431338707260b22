//! A section's regulations, its pairing numbers, its ties, and importing one.

use flagfall_proto::v1::GameResult::{self, BlackWins, WhiteWins};
use flagfall_proto::v1::RefusalCode::{Invalid, NeedsReason, NotNow, TooLarge};
use flagfall_proto::v1::Side::Black;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::results_action::Action as Results;
use flagfall_proto::v1::{
    BreakTies, ForbiddenGroup, ImportSection, ImportedGame, ImportedPlayer, ImportedRound,
    PairingSystem, PlayerDetails, RemoveSection, Scoring, SectionSettings,
};

use crate::testing::actions::{draw_lots, pair, publish, rated, result, round_robin, swiss_of};
use crate::testing::{Event, OPEN};

type Edit = fn(&mut SectionSettings);

fn football() -> Option<Scoring> {
    Some(Scoring { win: 300, draw: 100, pairing_bye: 300, ..Default::default() })
}

fn ban(first_round: u32, players: &[u32]) -> Vec<ForbiddenGroup> {
    vec![ForbiddenGroup { first_round, last_round: 0, players: players.into() }]
}

#[test]
fn settings_that_make_no_tournament_are_refused() {
    let cases: [(Edit, _, _); 9] = [
        (|it| it.name = "open".into(), Invalid, "already a section called open"),
        (|it| it.rounds = 0, Invalid, "a Swiss needs its number of rounds"),
        (|it| it.rounds = 100, TooLarge, "the most allowed is 99"),
        (|it| it.time_control = "soon".into(), Invalid, "soon"),
        (|it| it.tie_breaks = vec!["BUH".into()], Invalid, "BUH"),
        (|it| it.scoring = Some(Scoring::default()), Invalid, "a win must be worth most"),
        (|it| (it.scoring, it.baku) = (football(), true), Invalid, "Baku"),
        (|it| it.forbidden = ban(1, &[1, 2]), Invalid, "Player 01 is not in Minor"),
        (
            |it| (it.system, it.double_rounds) = (round_robin().system, true),
            Invalid,
            "double rounds are for a Swiss",
        ),
    ];
    let mut event = Event::new(swiss_of(5), 4);
    for (edit, code, cause) in cases {
        let mut settings = SectionSettings { name: "Minor".into(), ..swiss_of(5) };
        edit(&mut settings);
        event.refuses(Action::AddSection(settings), code, cause);
    }
    event.refuses(Action::RemoveSection(RemoveSection { section: 1 }), NotNow, "Open has players");
}

#[test]
fn once_play_has_begun_a_regulation_is_fixed_or_takes_a_reason_or_is_free() {
    let announced = "this changes the regulations after play has begun";
    let refused: [(Edit, _, _); 8] = [
        (|it| it.system = PairingSystem::Lim.into(), NotNow, "the pairing system cannot change"),
        (|it| it.initial_colour = Black.into(), NotNow, "the first colour cannot change"),
        (|it| it.double_rounds = true, NotNow, "the number of games in a round cannot change"),
        (|it| it.baku = true, NotNow, "Baku acceleration cannot change"),
        (|it| it.forbidden = ban(1, &[1, 2]), NotNow, "only from round 2 on"),
        (|it| it.rounds = 6, NeedsReason, announced),
        (|it| it.scoring = football(), NeedsReason, announced),
        (|it| it.tie_breaks = vec!["WIN".into()], NeedsReason, announced),
    ];
    let free: [(Edit, _); 3] = [
        (|it| it.auto_confirm = true, "Open: confirms by itself yes (was no)"),
        (
            |it| it.forbidden = ban(2, &[1, 2]),
            "Open: kept apart Player 01 & Player 02 from round 2 (was none)",
        ),
        (|it| it.name = "Main".into(), "Open: name Main (was Open)"),
    ];
    let mut event = Event::in_play(4);
    for (edit, code, cause) in refused {
        event.refuses(event.change_section(edit), code, cause);
    }
    for (edit, line) in free {
        assert_eq!(event.done(event.change_section(edit)).lines, [line]);
    }
}

/// Two rounds of seven, after which a topscorer's colour decides the third only if it is the last.
fn begun_elsewhere() -> ImportSection {
    let player = |n: u32| {
        let details = Some(rated(&format!("Test {n}"), 2260 - 60 * n));
        ImportedPlayer { details, ..Default::default() }
    };
    let round = |games: [(u32, u32, GameResult); 4]| {
        let game = |(white, black, result): (_, _, GameResult)| ImportedGame {
            white,
            black,
            result: result.into(),
            ..Default::default()
        };
        ImportedRound { games: games.map(game).into(), ..Default::default() }
    };
    ImportSection {
        settings: Some(SectionSettings { name: "Aue".into(), ..swiss_of(7) }),
        players: (1..=8).map(player).collect(),
        rounds: vec![
            round([(1, 5, BlackWins), (6, 2, BlackWins), (3, 7, BlackWins), (8, 4, BlackWins)]),
            round([(2, 5, BlackWins), (4, 7, BlackWins), (6, 1, WhiteWins), (8, 3, WhiteWins)]),
        ],
        ..Default::default()
    }
}

fn import(section: ImportSection) -> Action {
    Results::ImportSection(section).into()
}

#[test]
fn a_change_of_regulations_names_the_published_rounds_that_it_would_pair_otherwise() {
    let mut event = Event::empty();
    let imported = event.done(import(begun_elsewhere()));
    assert_eq!(imported.lines, ["Imported section Aue: players 8, rounds 2, results to come 0"]);
    event.all([pair(3), publish(3)]);
    let mut cut_to = |rounds| event.done_with_reason(event.change_section(|it| it.rounds = rounds));
    assert_eq!(cut_to(5).notes, [""; 0]);
    cut_to(3).says("round 3, now the last, would be paired otherwise");
}

#[test]
fn an_import_leaves_out_a_bad_detail_and_refuses_a_round_that_cannot_have_been_played() {
    let edited = |edit: fn(&mut ImportSection)| {
        let mut section = begun_elsewhere();
        edit(&mut section);
        import(section)
    };
    let mut event = Event::empty();
    for (action, cause) in [
        (edited(|it| it.rounds[1].games[0].white = 4), "player 4 is paired twice in round 2"),
        (edited(|it| it.rounds[0].bye = 9), "there is no player 9: the players are 1 to 8"),
        (edited(|it| it.rounds[0].games[0].leg = 2), "only in a double round"),
        (edited(|it| it.lots = vec![3, 3]), "player 3 has two places"),
    ] {
        event.refuses(action, Invalid, cause);
    }
    let told = event.done(edited(|it| it.players[0].details = Some(rated("Test 1", 9000))));
    told.says("Player 1 (Test 1): Left out: the rating is 9000");
    event.done(event.change_player(8, |it| it.rating = 2700));
    assert_eq!([1, 8].map(|player| event.start_number(player)), [1, 8], "the file's numbers stay");
}

#[test]
fn a_wrong_namesake_is_corrected_and_renumbers_nobody_from_round_4_on() {
    let mut event = Event::started(swiss_of(6), 10);
    event.next_round();
    event.done(event.change_player(10, |it| {
        *it = PlayerDetails { fide_id: 99_000_010, ..rated("Player 10b", 2485) }
    }));
    assert_eq!((event.start_number(10), event.boards_of(1)[4]), (2, (5, 10)));
    event.next_round();
    event.next_round();
    event
        .done(event.change_player(9, |it| it.rating = 2700))
        .says("The pairing numbers stay as they are");
    assert_eq!(event.start_number(9), 10);
}

#[test]
fn pairing_numbers_follow_corrected_ratings_only_until_round_4() {
    let mut event = Event::new(swiss_of(6), 10);
    for (round, player, rating) in [(3, 10, 2600), (4, 9, 2700)] {
        while event.state().rounds_published(OPEN) < round {
            event.next_round();
        }
        event.done(event.change_player(player, |it| it.rating = rating));
    }
    assert_eq!([10, 9].map(|player| event.start_number(player)), [1, 10]);
}

#[test]
fn a_round_robins_lots_name_everybody_once_and_are_drawn_before_play() {
    let mut event = Event::new(round_robin(), 4);
    event.refuses(draw_lots(&[1, 2, 3, 3]), Invalid, "Player 03 is in the draw 2 times");
    event.refuses(draw_lots(&[1, 2, 3, 4, 5]), Invalid, "someone who is not in Open");
    event.done(draw_lots(&[4, 3, 2, 1])).says("Open drew lots: 1 Player 04 / 2 Player 03");
    event.refuses(draw_lots(&[]), NeedsReason, "lots have already been drawn");
    event.next_round();
    assert_eq!(event.boards(), [(4, 1), (3, 2)]);
    event.refuses(draw_lots(&[]), NotNow, "has begun, so its numbers are fixed");
    Event::new(swiss_of(3), 4).refuses(draw_lots(&[]), NotNow, "is a Swiss");
}

#[test]
fn lots_break_a_tie_once_and_none_are_drawn_when_nobody_is_tied() {
    let lots = || Results::DrawTieLots(BreakTies { section: 1, ..Default::default() });
    let mut event = Event::in_play(2);
    event.done(result(1, WhiteWins));
    event.refuses(lots(), NotNow, "nobody is tied");

    let mut event = Event::in_play(4);
    event.finish_round();
    event.done(lots()).says("Open: lots Player");
    event.prepared.seed += 1;
    event.refuses(lots(), NeedsReason, "lots have already been drawn");
}
