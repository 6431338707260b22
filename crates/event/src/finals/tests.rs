//! Play-offs and finals, by commands in and state out.

use flagfall_model::{Game, PlayerId, SectionId, Step};
use flagfall_proto::v1::GameResult::{BlackWins, Draw, WhiteWins};
use flagfall_proto::v1::RefusalCode::{NeedsReason, NotNow};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{FillSection, SectionSettings, StartPlayOff, knockout_action};

use crate::knockouts::tests::knockout;
use crate::testing::actions::*;
use crate::testing::{DEPUTY, Event, OPEN, Told};

fn play_off(section: u32, asked: StartPlayOff) -> Action {
    knockout_action::Action::StartPlayOff(StartPlayOff { section, ..asked }).into()
}

fn fill(section: u32, from: &[u32], last_place: u32) -> Action {
    knockout_action::Action::FillSection(FillSection {
        section,
        from: from.into(),
        first_place: 1,
        last_place,
    })
    .into()
}

impl Event {
    /// Takes a section's steps until it has games to play, or is finished.
    fn go_on(&mut self, section: u32) {
        let step =
            |event: &Self| event.state().records.next_step(event.state().section(section).unwrap());
        while let Some(action) = step(self).action(SectionId(section)) {
            self.done(action);
        }
    }

    /// Plays a section out. `winner` picks from two ids, or gives a draw.
    pub(crate) fn play_out(&mut self, section: u32, winner: impl Fn([u32; 2]) -> Option<u32>) {
        loop {
            self.go_on(section);
            let Some(game) = self.state().records.unfinished_games(SectionId(section)).next()
            else {
                return;
            };
            let players = game.players().map(|it| it.0);
            match winner(players) {
                Some(winner) => self.scores(winner, "1"),
                None => self.scores(players[0], "="),
            };
        }
    }

    /// Corrects a game that the first of these players has won into a loss.
    fn reverse(&mut self, winner: u32, loser: u32) -> Told {
        let is_theirs =
            |it: &&Game| it.has_player(PlayerId(winner)) && it.has_player(PlayerId(loser));
        let game = self.state().records.games.iter().find(is_theirs).unwrap();
        self.done_with_reason(result(
            game.id.0,
            if game.white.0 == loser { WhiteWins } else { BlackWins },
        ))
    }

    fn names(&self, section: u32) -> Vec<&str> {
        let section = self.state().section(section).unwrap();
        self.state().records.players_of(section).map(|it| it.name()).collect()
    }
}

/// Players 1 and 2 have drawn, and beaten 3 and 4, of whom 3 has won.
fn two_tied() -> Event {
    let mut event = Event::new(round_robin(), 4);
    event.play_out(1, |[a, b]| (a + b != 3).then_some(a.min(b)));
    event
}

#[test]
fn a_play_off_tied_at_one_all_goes_on_and_its_outcome_comes_back_and_goes_again() {
    let mut event = two_tied();
    event.refuses(
        play_off(1, StartPlayOff { place: 3, ..Default::default() }),
        NotNow,
        "level with Player 03",
    );
    let before = event.everything();
    event.done(play_off(1, StartPlayOff::default()));
    event.done(undo());
    assert_eq!((event.everything(), event.state().records.sections.len()), (before, 1));

    let told = event.done(play_off(1, StartPlayOff::default()));
    told.says("Entered Player 01 in Open play-off");
    event.refuses(play_off(1, StartPlayOff::default()), NotNow, "is already in Open play-off");
    event.go_on(3);
    let second =
        event.state().records.players.iter().rfind(|it| it.name() == "Player 02").unwrap().id.0;
    assert_eq!(event.game_of(second).table, Some(1));
    event.scores(second, "10=");
    assert_eq!(event.ranks(OPEN)[..2].iter().map(|it| it.1).collect::<Vec<_>>(), [1, 1]);
    let last = event.game_of(second);
    let won = if last.white.0 == second { WhiteWins } else { BlackWins };
    event.send(DEPUTY, result(last.id.0, won), "").unwrap().says("play-off Player 02 / Player 01");
    event.replay();
    assert_eq!(
        (event.ranks(OPEN), event.points(2)),
        (vec![(2, 1), (1, 2), (3, 3), (4, 4)], "2.5".into())
    );
    event.done_with_reason(result(last.id.0, Draw));
    assert!(event.state().section(OPEN).unwrap().reckoning.play_off.is_empty());
}

#[test]
fn a_round_robin_play_off_that_is_level_at_the_top_is_played_off_again() {
    let mut event = Event::new(round_robin(), 3);
    event.refuses(play_off(1, StartPlayOff::default()), NotNow, "Open is not over");
    event.play_out(1, |_| None);
    event.refuses(
        play_off(1, StartPlayOff { players: 2, ..Default::default() }),
        NotNow,
        "no tie-break parts",
    );
    event.done(play_off(1, StartPlayOff::default()));
    let origin = |event: &Event, id| event.state().player(id).unwrap().record.came_from;
    event.play_out(2, |[a, b]| (a.min(b) == 4).then_some(a.max(b)));
    assert!(
        event.state().history.iter().any(|it| it.notes.concat().contains("Still level at the top"))
    );
    assert!(event.ranks(OPEN).iter().all(|it| it.1 == 1));
    event.done(play_off(2, StartPlayOff::default())).says("Open play-off 2");
    event.play_out(3, |_| Some(8));
    let order =
        [origin(&event, origin(&event, 8)), origin(&event, origin(&event, 7)), origin(&event, 4)];
    assert_eq!(event.ranks(OPEN), order.into_iter().zip(1..).collect::<Vec<_>>());
}

#[test]
fn a_play_off_comes_before_the_tie_breaks_unless_it_is_told_otherwise() {
    // Players 1 and 2 have two points each, and 1 has won their game.
    let mut event = Event::new(round_robin(), 4);
    event.play_out(1, |[a, b]| Some(if [a.min(b), a.max(b)] == [1, 4] { 4 } else { a.min(b) }));
    let after_one = StartPlayOff { after_tie_breaks: Some(1), ..Default::default() };
    event.refuses(
        play_off(1, after_one),
        NotNow,
        "nobody who is still there is level with Player 01",
    );
    event.done(play_off(1, StartPlayOff::default())).says("tie-breaks OTHER_PLAYOFF,DE");
    event.play_out(2, |_| Some(6));
    assert_eq!(event.ranks(OPEN)[..2], [(2, 1), (1, 2)]);
}

#[test]
fn a_final_takes_the_best_of_each_group_and_keeps_group_mates_apart() {
    let mut event = Event::new(SectionSettings { hide_names: true, ..round_robin() }, 4);
    event.all([
        Action::AddSection(SectionSettings { name: "B".into(), ..round_robin() }),
        enter_all(2, ["Ash", "Elm", "Oak"].map(|name| rated(name, 1500))),
        Action::AddSection(SectionSettings { name: "Final".into(), ..knockout("2 games") }),
    ]);
    event.play_out(1, |[a, b]| (a + b != 5 || a.min(b) == 1).then_some(a.min(b)));
    event.refuses(fill(3, &[1, 2], 2), NotNow, "share place 2 of Open");
    event.done(withdraw(2));
    event.refuses(fill(3, &[1, 2], 2), NeedsReason, "B is not over");
    event.play_out(2, |[a, b]| Some(a.min(b)));
    event.done(fill(3, &[1, 2], 2)).says("Player 02 has withdrawn from Open, and is passed over");
    assert_eq!(event.names(3), ["Player 01", "Ash", "Player 03", "Elm"]);
    assert_eq!(event.done(fill(3, &[1, 2], 2)).text(), "");
    assert!(event.state().is_hidden(PlayerId(8)) && !event.state().is_hidden(PlayerId(9)));

    event.done(fill(3, &[1, 2], 1));
    assert_eq!(event.names(3), ["Player 01", "Ash"]);
    event.done(undo());
    assert_eq!(event.names(3), ["Player 01", "Ash", "Player 03", "Elm"]);
    event.go_on(3);
    assert_eq!(
        event.state().records.next_step(event.state().section(3).unwrap()),
        Step::EnterResults(2)
    );
    event.refuses(fill(3, &[1, 2], 2), NotNow, "Final has begun");
    event.reverse(6, 7).says("Oak now has place 2 of B, from which Elm went on to Final");
}

#[test]
fn a_play_off_decides_nothing_once_a_correction_has_parted_its_players() {
    let mut event = Event::new(swiss_of(1), 4);
    event.play_out(1, |[a, b]| Some(a.min(b)));
    event.done(play_off(1, StartPlayOff::default()));
    event.play_out(2, |_| Some(5));
    event.reverse(2, 4).says("no longer level, so it decides nothing");
    assert_eq!(event.ranks(OPEN)[..2], [(1, 1), (4, 1)]);
    event.done(play_off(1, StartPlayOff::default())).says("Entered Player 04 in Open play-off 2");
    event.play_out(3, |_| Some(8));
    assert_eq!(event.ranks(OPEN)[..2], [(4, 1), (1, 2)]);
    event.reverse(4, 2);
    assert_eq!(event.ranks(OPEN)[..2], [(1, 1), (2, 2)]);
}
