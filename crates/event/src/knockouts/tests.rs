//! Knockouts, by commands in and state out.

use flagfall_model::knockout::read_stages;
use flagfall_model::{Game, PlayerId, SectionId, Step};
use flagfall_proto::v1::GameResult::{BlackWins, Draw, Unspecified, WhiteWins};
use flagfall_proto::v1::RefusalCode::{Invalid, NeedsReason, NotNow};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    AwardMatch, ByeKind, ChooseColours, Constraints, EnterBids, KnockoutRules, PairingSystem,
    SectionSettings, knockout_action,
};
use flagfall_rules::{Rate, Regime};

use crate::crosstable::{Crosstable, by_rate, ranking};
use crate::incidents::assess::Board;
use crate::testing::actions::*;
use crate::testing::{DEPUTY, Event, FOOLS_MATE, OPEN};

const WITH_BIDS: &str = "1 game, then Armageddon by bids at 4+2";

pub(crate) fn knockout(stages: &str) -> SectionSettings {
    SectionSettings {
        system: PairingSystem::Knockout.into(),
        knockout: Some(KnockoutRules { stages: read_stages(stages).unwrap(), third_place: true }),
        ..swiss("90+30")
    }
}

fn bids(first_s: u32, second_s: u32) -> Action {
    let bids_s = [(1, first_s), (2, second_s)].into();
    knockout_action::Action::EnterBids(EnterBids { section: 1, round: 1, board: 1, bids_s }).into()
}

fn award(round: u32, board: u32, winner: u32) -> Action {
    knockout_action::Action::AwardMatch(AwardMatch { section: 1, round, board, winner }).into()
}

fn colours(game: &Game) -> Action {
    knockout_action::Action::ChooseColours(ChooseColours { game: game.id.0, white: game.black.0 })
        .into()
}

impl Event {
    /// A player's unfinished game.
    #[track_caller]
    pub(crate) fn game_of(&self, player: u32) -> Game {
        let mut games = self.state().records.games.iter();
        games.find(|it| it.has_player(PlayerId(player)) && !it.is_finished()).unwrap().clone()
    }

    /// Enters a player's next results: `1`, `=` or `0`. Returns what the last one was answered with.
    #[track_caller]
    pub(crate) fn scores(&mut self, player: u32, results: &str) -> String {
        let mut told = String::new();
        for score in results.chars() {
            let game = self.game_of(player);
            let outcome = match score {
                '=' => Draw,
                _ if (score == '1') == (game.white.0 == player) => WhiteWins,
                _ => BlackWins,
            };
            told = self.done(result(game.id.0, outcome)).text();
        }
        told
    }

    /// Each player's id and rank, in order.
    pub(crate) fn ranks(&self, section: SectionId) -> Vec<(u32, usize)> {
        let (state, rounds) = (self.state(), self.state().rounds_published(section));
        let crosstable = Crosstable::new(state, state.section(section).unwrap(), rounds);
        let standings = ranking::rank(state, &crosstable, rounds);
        standings.rows().iter().map(|row| (crosstable.id(row.player).0, row.rank)).collect()
    }

    fn start_round(&mut self, round: u32) {
        self.all([pair(round), publish_and_start(round)]);
    }
}

#[test]
fn a_bracket_with_byes_is_played_down_to_third_place() {
    let mut event = Event::started(knockout("1 game, then sudden death at 3+2"), 6);
    assert_eq!(event.boards(), [(3, 6), (5, 4)]);
    event.scores(6, "1");
    event.refuses(
        pair(2),
        NotNow,
        "round 1 has no result on board 2, and a knockout's next round needs every winner",
    );
    assert!(event.scores(4, "==1").contains("Player 04 wins the match (½-½, 1½-½)."));
    event.start_round(2);
    assert_eq!(event.boards(), [(4, 1), (2, 6)]);
    event.scores(1, "1");
    event.scores(6, "1");
    event.start_round(3);
    assert_eq!(event.boards(), [(1, 6), (2, 4)]);
    event.scores(6, "1");
    event.scores(4, "1");
    event.done(close(3));
    event.replay();
    assert_eq!(event.next_step(), Step::Finished);
    assert_eq!(event.ranks(OPEN), [(6, 1), (1, 2), (4, 3), (2, 4), (3, 5), (5, 5)]);
    let bracket = event.state().records.bracket(event.state().section(OPEN).unwrap()).unwrap();
    let reached = [6, 1, 4, 2, 3].map(|id| bracket.reached(PlayerId(id)).unwrap());
    assert_eq!(reached, ["Winner", "Final", "Third", "Fourth", "Quarter-finals"]);
}

#[test]
fn each_game_reaches_the_table_with_its_own_colours_control_and_laws() {
    let settings =
        knockout("2 games, then 1 game at 15+10, then Armageddon at White 5 min, Black 4 min");
    let mut event = Event::started(SectionSettings { auto_confirm: true, ..settings }, 2);
    let board = event.playing(1, FOOLS_MATE);
    let told = |event: &Event| {
        let at_the_table = event.state().assignment(board.link.device);
        let regime = Board::of(event.state(), at_the_table.game).unwrap().read.terms().regime;
        (at_the_table.leg, at_the_table.time_control, regime)
    };
    assert_eq!(event.game_of(1).black.0, 1);
    assert_eq!(told(&event), (2, "5400+30".into(), Regime::Standard));
    event.scores(1, "1");
    assert_eq!(told(&event), (3, "900+10".into(), Regime::Rapid));
    event.scores(1, "=");
    assert_eq!(told(&event), (4, "W300-B240".into(), Regime::Blitz));
    let black = event.game_of(1).black.0;
    event.scores(1, "=");
    assert_eq!((event.ranks(OPEN)[0].0, event.results(1)[3]), (black, "1/2-1/2"));

    let reports = by_rate::tournaments(event.state(), event.state().section(OPEN).unwrap());
    let games = reports.iter().map(|(rate, it)| (*rate, it.tournament.paired_rounds()));
    assert_eq!(games.collect::<Vec<_>>(), [(Rate::Standard, 2), (Rate::Rapid, 1)]);
}

#[test]
fn the_lower_bid_has_black_with_that_time() {
    let mut event = Event::started(knockout(WITH_BIDS), 2);
    event.refuses(bids(200, 180), NotNow, "does not wait for bids");
    assert!(event.scores(1, "=").contains("enter the players' bids"));
    assert_eq!(event.next_step(), Step::Bids(1, 1));
    event.refuses(close(1), NotNow, "waits for its Armageddon bids");
    event.refuses(bids(241, 180), Invalid, "Player 01 must bid a time from 1 second to");
    event.send(DEPUTY, bids(175, 180), "").unwrap();
    let game = event.game_of(1);
    assert_eq!(
        (game.black.0, game.stage.as_ref().unwrap().time_control.to_pgn()),
        (1, "W240+2-B175+2".into())
    );
    event.refuses(colours(&game), NotNow, "the lower bid has Black");
    event.refuses(bids(185, 180), NeedsReason, "have been opened");
    event.done_with_reason(bids(180, 180)).says("went by lot");
    event.done(undo());
    event.refuses(undo(), NotNow, "depends on it");
    event.send(DEPUTY, undo(), "").unwrap();
    assert_eq!(event.next_step(), Step::Bids(1, 1));
    event.done(withdraw(1)).says("Player 02 wins the match");
}

#[test]
fn a_lot_at_the_board_replaces_the_halls_and_entering_a_result_again_draws_none() {
    let mut event = Event::started(knockout("1 game, then 2 games at 5+3"), 2);
    event.scores(1, "=");
    let drawn = event.game_of(1);
    for _ in 0..8 {
        event.pass(1);
        event.done(undo());
        event.scores(1, "=");
        assert_eq!(event.game_of(1).players(), drawn.players());
    }
    event.send(DEPUTY, colours(&event.game_of(1)), "").unwrap();
    event.scores(1, "1");
    assert_eq!(event.game_of(1).players(), drawn.players());
    event.refuses(colours(&event.game_of(1)), NeedsReason, "follow from the rules");
}

#[test]
fn colours_as_played_keep_the_score_and_turn_the_next_game() {
    let mut event = Event::started(knockout("2 games"), 2);
    event.scores(1, "1");
    event.done_with_reason(played(1, 2, 1));
    assert_eq!((event.results(1), event.game_of(1).white.0), (vec!["0-1", "*"], 1));
}

#[test]
fn a_correction_adds_and_removes_games_and_keeps_those_that_were_played() {
    let mut event = Event::started(knockout("2 games, then 2 games at 15+10"), 2);
    event.scores(1, "1=");
    event.done(close(1));
    event.done_with_reason(result(1, Draw)).says("game 3");
    assert_eq!(event.next_step(), Step::EnterResults(1));
    event.done_with_reason(result(1, WhiteWins)).says("is no longer due");
    event.done(undo());
    event.scores(1, "0");
    event.done_with_reason(result(1, WhiteWins)).says("Player 01 wins the match (1½-½)");
    assert_eq!(event.results(1).len(), 3);
    event.done_with_reason(result(1, Unspecified));
    assert_eq!((event.next_step(), event.game_of(1).leg), (Step::EnterResults(1), Some(1)));
}

#[test]
fn undoing_a_result_takes_its_next_game_along_unless_that_has_moves() {
    let mut event = Event::started(knockout("2 games"), 4);
    let (before, revision) = (event.everything(), event.revision() + 1);
    event.scores(1, "1");
    event.scores(2, "1");
    event.all([undo_revision(revision), undo()]);
    assert_eq!(event.everything(), before);
    event.scores(1, "1");
    event.playing(1, "e2e4");
    event.refuses(undo(), NotNow, "already has moves");
}

#[test]
fn who_went_through_stays_once_the_next_round_is_published() {
    let mut event = Event::started(knockout("2 games"), 4);
    event.scores(1, "11");
    event.scores(2, "11");
    event.start_round(2);
    event.done_with_reason(result(1, Draw));
    event.refuses(award(1, 1, 4), NeedsReason, "goes on record");
    for change in [result(1, BlackWins), award(1, 1, 4)] {
        let refusal = event.send(crate::testing::CHIEF, change, "a test").unwrap_err();
        assert!(refusal.to_string().contains("round 2 has been published with them"), "{refusal}");
    }
    event.done_with_reason(retract(2));
    event.done_with_reason(award(1, 1, 4));
    event.refuses(publish(2), NotNow, "pair it again");
    event.done(pair(2));
    assert_eq!(event.boards(), [(2, 4), (1, 3)]);
}

#[test]
fn a_withdrawal_loses_the_match_and_a_forfeit_only_the_game() {
    let mut event = Event::new(knockout("2 games"), 5);
    event.done(withdraw(5));
    event.start_round(1);
    assert_eq!(event.state().section(OPEN).unwrap().planned_rounds(), 2);
    event.done(result(1, flagfall_proto::v1::GameResult::BlackWinsByForfeit)).says("game 2");
    event.done(withdraw_and_forfeit(1)).says("Player 04 wins the match");
    event.done(withdraw_and_forfeit(2));
    event.done(bring_back(2));
    event.done_with_reason(award(1, 2, 2));
    assert_eq!(event.results(1), ["-/+", "+/-", "-/+"]);
    event.start_round(2);
    assert_eq!(event.results(2), ["*", "-/+"]);
}

#[test]
fn what_makes_no_sense_in_a_knockout_is_refused_with_the_reason() {
    let mut event = Event::new(knockout("2 games"), 3);
    let changed = |edit: fn(&mut SectionSettings)| event.change_section(edit);
    let cases = [
        (changed(|it| it.baku = true), Invalid, "no acceleration"),
        (changed(|it| it.double_rounds = true), Invalid, "no double rounds"),
        (changed(|it| it.tie_breaks = vec!["BH".into()]), Invalid, "a play-off and lots"),
        (
            changed(|it| *it = knockout("Armageddon, then 2 games")),
            Invalid,
            "stage 1: it always has a winner",
        ),
        (changed(|it| *it = knockout("bids at 4+2")), Invalid, "cannot begin with bids"),
        (bye(1, 1, ByeKind::Half), NotNow, "nobody can sit a round out and stay in"),
        (
            pair_with(1, Constraints { forced: two(1, 2), ..Default::default() }),
            NotNow,
            "the bracket says who meets",
        ),
    ];
    for (action, code, cause) in cases {
        event.refuses(action, code, cause);
    }
    event.start_round(1);
    event.scores(2, "1");
    let cases = [
        (enter("Latecomer", 0), "the bracket is fixed"),
        (remove(1), "Player 01 is in the bracket"),
        (adjust(2, 1, 50), "points decide nothing"),
        (split(1, &[1]), "the bracket says who meets"),
        (played(1, 1, 2), "the bracket says who meets"),
        (event.change_section(|it| *it = knockout("4 games")), "stage 1 has been played"),
    ];
    for (action, cause) in cases {
        event.refuses(action, NotNow, cause);
    }
    event
        .done_with_reason(event.change_section(|it| it.time_control = "60+30".into()))
        .says("game 2");
    let controls = event.games(1).map(|it| it.stage_in_words().unwrap());
    assert_eq!(controls.collect::<Vec<_>>(), ["90+30", "60+30"]);
}

#[test]
fn seeds_that_were_given_an_order_keep_it() {
    let mut event = Event::new(knockout("1 game"), 3);
    event.done(draw_lots(&[3, 1, 2])).says("Seeds of Open: 1 Player 03");
    event.done(enter("Champion", 2800));
    event.start_round(1);
    assert_eq!(event.boards(), [(3, 4), (2, 1)]);
}

/// Results, corrections, withdrawals, awards and undoing in any order.
#[test]
fn whatever_is_done_to_it_a_knockout_can_be_played_to_its_end() {
    for seed in 0..30 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let stages = [
            "2 games, then 1 game at 5+3, then bids at 4+2",
            "3 games (4 in the final)",
            "1 game, then sudden death",
        ];
        let players = rng.u32(2..10);
        let mut event = Event::new(knockout(stages[seed as usize % 3]), players);
        for step in 0..400 {
            let (state, player) = (event.state(), rng.u32(1..=players));
            let outcome = rng.choice([WhiteWins, Draw, Draw, BlackWins]).unwrap();
            let (any_game, round) =
                (rng.u32(1..=state.last_ids.game + 1), state.rounds_published(OPEN));
            let action = match (if step < 60 { rng.u8(..20) } else { 20 }, event.next_step()) {
                (0..3, _) if !state.records.rounds.is_empty() => undo(),
                (3..5, _) => result(any_game, outcome),
                (5, _) => result(any_game, Unspecified),
                (6, _) => withdraw_and_forfeit(player),
                (7, _) => bring_back(player),
                (8, _) => award(round, rng.u32(1..3), player),
                (9, _) => retract(round),
                (_, Step::Finished) if step >= 60 => break,
                (_, Step::Pair(1) | Step::PairAgain(1))
                    if state.player(player).unwrap().withdrawn =>
                {
                    bring_back(player)
                }
                (_, Step::Bids(round, board)) => {
                    let sides = state.round(OPEN, round).unwrap().board(board).unwrap().sides;
                    let bids_s = sides.map(|it| (it.0, rng.u32(100..102))).into();
                    knockout_action::Action::EnterBids(EnterBids {
                        section: 1,
                        round,
                        board,
                        bids_s,
                    })
                    .into()
                }
                (_, next) => next.action(OPEN).unwrap_or_else(|| {
                    result(
                        state.records.unfinished_games(OPEN).next().map_or(0, |it| it.id.0),
                        outcome,
                    )
                }),
            };
            event.send(crate::testing::CHIEF, action, "a test").ok();
            assert!(
                super::next_games::due_in(event.state()).is_empty(),
                "seed {seed}, step {step}"
            );
        }
        assert_eq!(event.next_step(), Step::Finished, "seed {seed}");
        let records = event.state().records.clone();
        let bracket = records.bracket(event.state().section(OPEN).unwrap()).unwrap();
        let placed = bracket.rounds.iter().flatten().chain(&bracket.third_place);
        assert_eq!(
            placed.map(|it| it.games.len()).sum::<usize>(),
            records.games.len(),
            "seed {seed}"
        );
        event.replay();
        assert!(event.state().records == records, "seed {seed}");
    }
}

#[test]
fn a_last_round_with_no_match_left_still_gives_its_places() {
    let mut event = Event::new(knockout("1 game"), 4);
    event.all([pair(1), publish(1), withdraw(1), withdraw(4)]);
    event.scores(2, "1");
    event.start_round(2);
    assert_eq!(event.ranks(OPEN), [(2, 1), (3, 2), (1, 3), (4, 3)]);
}
