//! What the hall and every front end make of a round in play.

use flagfall_pairing::Bye;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    BoardHealth, ClockFace, Clocks, Device, DeviceSight, GameResult, Incident, Laws, LawsAction,
    PairingSystem, Penalty, Proposal, Reading, Rule, Ruling, SectionSettings, SetWithdrawn, Side,
    Urgency, laws_action, rule,
};
use flagfall_rules::{Award, Color, Square};

use crate::{
    Boards, Details, Game, GameId, Need, Pairing, Play, Player, PlayerId, Problem, Records, Round,
    RoundId, Scored, Section, SectionId, Sector, Stage,
};

const OPEN: SectionId = SectionId(1);
const MINUTE_MS: u32 = 60_000;

fn swiss(time_control: &str) -> SectionSettings {
    SectionSettings { rounds: 5, time_control: time_control.into(), ..Default::default() }
}

/// Round 1 was started at time 0. Game `n` is on table `n` with device `n`, between `n` and `n + 4`.
/// Players 9 to 12 have no game.
fn in_play(settings: SectionSettings) -> Records {
    let (mut records, start_list) = (Records::default(), Vec::from_iter((1..=12).map(PlayerId)));
    start_list
        .iter()
        .for_each(|&id| records.players.put(Player::new(id, OPEN, Details::default())));
    records.sections.put(Section { start_list, ..Section::new(OPEN, settings.into()) });
    let stage = Stage::Started(Play { started_at_ms: Some(0), ..Play::default() });
    records.rounds.put(Round {
        id: RoundId(1),
        revision: 0,
        section: OPEN,
        number: 1,
        amendments: 0,
        stage,
    });
    for id in 1..=4 {
        let pairing = Pairing { white: PlayerId(id), black: PlayerId(id + 4), table: Some(id) };
        records.games.put(Game::new(GameId(id), (OPEN, 1), id, pairing, None));
        records.devices.put(Device { id, table: id, connected: true, ..Default::default() });
    }
    records.regroup(RoundId(1), (1..=4).map(GameId));
    records
}

fn open(records: &Records) -> &Section {
    records.sections.get(OPEN).unwrap()
}

/// White's clock has run since time 0.
fn white_has(records: &mut Records, game: u32, ms: u32) {
    let clocks =
        Clocks { white_ms: Some(ms), black_ms: Some(u32::MAX), running: Side::White.into() };
    records.readings.put(Reading {
        id: game,
        device: game,
        plies: 2,
        clocks: Some(clocks),
        ..Default::default()
    });
}

fn finish(records: &mut Records, game: u32, result: Award) {
    records.games.get_mut(GameId(game)).unwrap().finish = Some(Scored::new(result, false).into());
}

#[test]
fn time_trouble_is_the_last_tenth_between_twenty_seconds_and_five_minutes() {
    for (control, under_ms) in [("3+2", 20_000), ("25+0", 150_000), ("90+30", 5 * MINUTE_MS)] {
        let mut records = in_play(swiss(control));
        white_has(&mut records, 1, under_ms + 1000);
        let (boards, game) = (Boards::of(&records), records.games.get(GameId(1)).unwrap());
        let needs = [1000, 1001].map(|now_ms| boards.need(game, Some(now_ms)));
        assert_eq!(needs, [Need::Playing, Need::TimeTrouble], "{control}");
    }
}

#[test]
fn a_clock_runs_on_only_while_its_board_is_heard_from() {
    let mut records = in_play(swiss("90+30"));
    white_has(&mut records, 1, 10 * MINUTE_MS);
    let left_ms = |records: &Records| {
        let game = records.games.get(GameId(1)).unwrap();
        Boards::of(records).clock(game, Color::White, Some(MINUTE_MS.into())).unwrap().left_ms
    };
    assert_eq!(left_ms(&records), 9 * MINUTE_MS);
    records.devices.get_mut(1).unwrap().connected = false;
    assert_eq!(left_ms(&records), 10 * MINUTE_MS);
}

#[test]
fn a_sector_lists_its_games_and_alerts_most_urgent_first() {
    let mut records = in_play(swiss("90+30"));
    finish(&mut records, 1, Award::Draw);
    records.readings.put(Reading {
        id: 2,
        proposal: Some(Proposal::default()),
        ..Default::default()
    });
    for (id, game, urgency) in
        [(1, 3, Urgency::Routine), (2, 4, Urgency::Now), (3, 0, Urgency::Soon)]
    {
        records.incidents.put(Incident {
            id,
            game,
            table: game,
            urgency: urgency.into(),
            ..Default::default()
        });
    }
    let attention = |tables| {
        let (boards, sector) = (Boards::of(&records), Sector { section: Some(OPEN), tables });
        let mut games = boards.survey(sector, None);
        boards.sort_by_urgency(&mut games);
        let alerts = records.incident_queue_in(sector).iter().map(|it| it.id).collect::<Vec<_>>();
        (games.iter().map(|&(game, need)| (game.id.0, need)).collect::<Vec<_>>(), alerts)
    };
    let all = vec![(4, Need::Alert), (3, Need::Alert), (2, Need::Proposal), (1, Need::Finished)];
    assert_eq!(attention(None), (all.clone(), vec![2, 3, 1]));
    assert_eq!(attention(Some((2, 3))), (all[1..3].to_vec(), vec![3, 1]));
}

#[test]
fn article_6_7_1_the_default_time_is_counted_down_from_the_start_of_the_round() {
    let laws = Some(Laws { default_minutes: Some(15), ..Default::default() });
    let records = in_play(SectionSettings { laws, ..swiss("90+30") });
    let left = [5, 16].map(|minutes| records.until_default_time(open(&records), minutes * 60_000));
    assert_eq!(left, [Some(10 * MINUTE_MS), None]);
    let records = in_play(swiss("90+30"));
    assert_eq!(records.until_default_time(open(&records), 0), None);
}

#[test]
fn a_latecomer_is_expected_and_has_no_place_in_a_swiss_round_that_goes_on() {
    let latecomers = |records: &Records| {
        records.latecomers(open(records)).iter().map(|it| it.id.0).collect::<Vec<_>>()
    };
    let mut records = in_play(swiss("90+30"));
    records.players.get_mut(PlayerId(9)).unwrap().withdrawn = true;
    records.players.get_mut(PlayerId(10)).unwrap().byes.insert(1, Bye::Half);
    assert_eq!(latecomers(&records), [11, 12]);
    records.players.get_mut(PlayerId(12)).unwrap().checked_in = true;
    assert_eq!(latecomers(&records), [12]);
    (1..=4).for_each(|game| finish(&mut records, game, Award::Draw));
    assert!(latecomers(&records).is_empty());
    let system = PairingSystem::RoundRobin.into();
    assert!(latecomers(&in_play(SectionSettings { system, ..swiss("90+30") })).is_empty());
}

#[test]
fn readiness_names_what_is_wrong_at_each_table() {
    let mut records = in_play(swiss("90+30"));
    let face = |ms| Some(ClockFace { left_ms: Some(ms), right_ms: Some(ms), ..Default::default() });
    records.devices.get_mut(1).unwrap().sight = Some(DeviceSight {
        placement: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR".into(),
        face: face(25 * MINUTE_MS),
        health: Some(BoardHealth { battery_percent: Some(10), ..Default::default() }),
        ..Default::default()
    });
    records.devices.get_mut(3).unwrap().sight =
        Some(DeviceSight { face: face(90 * MINUTE_MS), ..Default::default() });
    records.devices.get_mut(2).unwrap().table = 0;
    records.devices.remove(4);
    let rows: Vec<_> =
        records.readiness().into_iter().map(|it| (it.table, it.problems, it.is_gap)).collect();
    let wrong = vec![
        Problem::SetUp(vec![Square::D1, Square::E1]),
        Problem::ClockTimes([25 * MINUTE_MS; 2]),
        Problem::Battery(10),
    ];
    assert_eq!(
        rows,
        [
            (None, vec![Problem::Unplaced], false),
            (Some(1), wrong, false),
            (Some(2), vec![Problem::Missing], true),
            (Some(3), vec![], false),
            (Some(4), vec![Problem::Missing], false),
        ]
    );
}

#[test]
fn a_ruling_is_grave_if_it_overrules_or_decides_the_game_or_reaches_beyond_it() {
    let is_grave = |how: fn(Ruling) -> rule::Ruling, ruling: Ruling| {
        let mut records = Records::default();
        records.incidents.put(Incident {
            id: 1,
            proposed: Some(ruling.clone()),
            ..Default::default()
        });
        let rule =
            laws_action::Action::Rule(Rule { incident: 1, game: 0, ruling: Some(how(ruling)) });
        records.is_grave(&Action::Laws(LawsAction { action: Some(rule) }))
    };
    let penalty = |sanction: &str| Ruling {
        penalties: vec![Penalty { sanction: sanction.into(), ..Default::default() }],
        ..Default::default()
    };
    assert!(!is_grave(rule::Ruling::Accept, penalty("time-to-opponent")));
    assert!(is_grave(rule::Ruling::Choose, penalty("time-to-opponent")));
    assert!(is_grave(rule::Ruling::Accept, penalty("round-ban")));
    assert!(is_grave(
        rule::Ruling::Accept,
        Ruling { result: GameResult::Draw.into(), ..Default::default() }
    ));
}

#[test]
fn withdrawing_is_grave_and_coming_back_is_not() {
    let set = |withdrawn| Action::SetWithdrawn(SetWithdrawn { player: 1, withdrawn });
    assert_eq!([true, false].map(|it| Records::default().is_grave(&set(it))), [true, false]);
}
