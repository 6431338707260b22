//! An arbiter's commands, in short. Those that name a round are for the Open.

use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::day_action::Action as Day;
use flagfall_proto::v1::{
    Adjourn, AdjustPoints, BoardsAction, ByeKind, ChangePlayer, ChangeSection, CloseIncident,
    ConfirmResults, Constraints, DrawLots, EnterPlayers, EnterResult, Entrant, GameResult,
    LawsAction, MoveGame, PairRound, Pairing, PairingSystem, PlaceDevice, PlayerDetails,
    PlayerPair, Postpone, PublishRound, Raise, RePair, RecordPlayed, RemovePlayer, Restoration,
    RoundRef, Rule, Ruling, SectionSettings, SetBye, SetWithdrawn, Side, Situation, SituationKind,
    TypeMoves, Undo, Withdraw, boards_action, laws_action, rule,
};

use super::{Event, OPEN};

pub(crate) fn swiss(time_control: &str) -> SectionSettings {
    SectionSettings {
        name: "Open".into(),
        rounds: 5,
        time_control: time_control.into(),
        initial_colour: Side::White.into(),
        ..Default::default()
    }
}

pub(crate) fn swiss_of(rounds: u32) -> SectionSettings {
    SectionSettings { rounds, ..swiss("90+30") }
}

pub(crate) fn round_robin() -> SectionSettings {
    SectionSettings { system: PairingSystem::RoundRobin.into(), ..swiss("90+30") }
}

pub(crate) fn draw_lots(order: &[u32]) -> Action {
    Action::DrawLots(DrawLots { section: 1, order: order.into(), ..Default::default() })
}

pub(crate) fn rated(name: &str, rating: u32) -> PlayerDetails {
    PlayerDetails { name: name.into(), rating, ..Default::default() }
}

pub(crate) fn enter_all(section: u32, players: impl IntoIterator<Item = PlayerDetails>) -> Action {
    let entrants = players.into_iter().map(|details| Entrant { section, details: Some(details) });
    Action::EnterPlayers(EnterPlayers { entrants: entrants.collect() })
}

/// A rating of 0 is none.
pub(crate) fn enter(name: &str, rating: u32) -> Action {
    enter_all(1, [rated(name, rating)])
}

pub(crate) fn remove(player: u32) -> Action {
    Action::RemovePlayer(RemovePlayer { player })
}

pub(crate) fn withdraw(player: u32) -> Action {
    Day::Withdraw(Withdraw { players: vec![player], forfeit: false }).into()
}

pub(crate) fn withdraw_and_forfeit(player: u32) -> Action {
    Day::Withdraw(Withdraw { players: vec![player], forfeit: true }).into()
}

pub(crate) fn bring_back(player: u32) -> Action {
    Action::SetWithdrawn(SetWithdrawn { player, withdrawn: false })
}

pub(crate) fn bye(player: u32, round: u32, kind: ByeKind) -> Action {
    Action::SetBye(SetBye { player, round, kind: kind.into(), more_rounds: Vec::new() })
}

pub(crate) fn pair(round: u32) -> Action {
    Action::PairRound(PairRound { section: 1, round, ..Default::default() })
}

pub(crate) fn pair_with(round: u32, constraints: Constraints) -> Action {
    Action::PairRound(PairRound {
        section: 1,
        round,
        constraints: Some(constraints),
        ..Default::default()
    })
}

pub(crate) fn two(first: u32, second: u32) -> Vec<PlayerPair> {
    vec![PlayerPair { first, second }]
}

pub(crate) fn publish(round: u32) -> Action {
    Action::PublishRound(PublishRound { section: 1, round, ..Default::default() })
}

pub(crate) fn publish_and_start(round: u32) -> Action {
    Action::PublishRound(PublishRound { section: 1, round, start: true, even_if_stale: false })
}

pub(crate) fn start(round: u32) -> Action {
    Action::StartRound(RoundRef { section: 1, round })
}

pub(crate) fn close(round: u32) -> Action {
    Action::CloseRound(RoundRef { section: 1, round })
}

pub(crate) fn retract(round: u32) -> Action {
    Action::RetractRound(RoundRef { section: 1, round })
}

pub(crate) fn re_pair(round: u32, asked: RePair) -> Action {
    Day::RePair(RePair { section: 1, round, ..asked }).into()
}

pub(crate) fn pair_late(round: u32, players: &[u32]) -> Action {
    re_pair(round, RePair { latecomers: players.into(), ..Default::default() })
}

pub(crate) fn split(round: u32, boards: &[u32]) -> Action {
    re_pair(round, RePair { split: boards.into(), ..Default::default() })
}

pub(crate) fn played(round: u32, white: u32, black: u32) -> Action {
    let pairings = vec![Pairing { white, black, table: 0 }];
    Day::RecordPlayed(RecordPlayed { section: 1, round, pairings }).into()
}

pub(crate) fn postpone(game: u32, date: &str) -> Action {
    Day::Postpone(Postpone { games: vec![game], date: date.into() }).into()
}

pub(crate) fn result(game: u32, result: GameResult) -> Action {
    Action::EnterResult(EnterResult { game, result: result.into(), unrated: false })
}

pub(crate) fn confirm() -> Action {
    Action::ConfirmResults(ConfirmResults::default())
}

/// `points` are in hundredths.
pub(crate) fn adjust(player: u32, round: u32, points: i32) -> Action {
    Day::AdjustPoints(AdjustPoints { player, round, points }).into()
}

pub(crate) fn undo() -> Action {
    undo_revision(0)
}

pub(crate) fn undo_revision(revision: u64) -> Action {
    Day::Undo(Undo { revision, ..Default::default() }).into()
}

pub(crate) fn laws(action: laws_action::Action) -> Action {
    Action::Laws(LawsAction { action: Some(action) })
}

pub(crate) fn moves(game: u32, text: &str) -> Action {
    laws(laws_action::Action::TypeMoves(TypeMoves {
        game,
        text: text.into(),
        ..Default::default()
    }))
}

pub(crate) fn situation(kind: SituationKind, side: Side) -> Situation {
    Situation { kind: kind.into(), side: side.into(), ..Default::default() }
}

pub(crate) fn raise(game: u32, situation: Situation) -> Action {
    laws(laws_action::Action::Raise(Raise { game, situation: Some(situation) }))
}

/// Calls the arbiter to a game, for something that needs no details.
pub(crate) fn call(game: u32, kind: SituationKind, side: Side) -> Action {
    raise(game, situation(kind, side))
}

/// White's protest, appeal or offence in game 1. `against` is an alert, or 0.
pub(crate) fn lodge(kind: SituationKind, text: &str, against: u32) -> Action {
    raise(1, Situation { text: text.into(), against, ..situation(kind, Side::White) })
}

/// On an alert, or with 0 unprompted.
pub(crate) fn own_ruling(game: u32, incident: u32, ruling: Ruling) -> Action {
    let ruling = Some(rule::Ruling::Own(Ruling { sentence: "So ruled.".into(), ..ruling }));
    laws(laws_action::Action::Rule(Rule { incident, game, ruling }))
}

/// A ruling that takes the record back to so many plies.
pub(crate) fn back_to(ply: u32) -> Ruling {
    Ruling { restore: Some(Restoration { ply, fen: String::new() }), ..Default::default() }
}

pub(crate) fn dismiss(incident: u32) -> Action {
    Action::CloseIncident(CloseIncident { incident })
}

pub(crate) fn open_envelope(game: u32) -> Action {
    call(game, SituationKind::EnvelopeOpened, Side::Unspecified)
}

pub(crate) fn boards(action: boards_action::Action) -> Action {
    Action::Boards(BoardsAction { action: Some(action) })
}

/// The game's players sat at that table, and the players of that table at theirs.
pub(crate) fn swap_games(game: u32, table: u32) -> Action {
    boards(boards_action::Action::MoveGame(MoveGame { game, table, played_there: true }))
}

pub(crate) fn place(device: u32, table: u32) -> Action {
    Action::PlaceDevice(PlaceDevice { device, table })
}

/// The commands that start from how things stand.
impl Event {
    pub(crate) fn change_section(&self, edit: impl FnOnce(&mut SectionSettings)) -> Action {
        let mut settings = self.state().section(OPEN).unwrap().settings.written().clone();
        edit(&mut settings);
        Action::ChangeSection(ChangeSection { section: 1, settings: Some(settings) })
    }

    pub(crate) fn change_player(
        &self,
        player: u32,
        edit: impl FnOnce(&mut PlayerDetails),
    ) -> Action {
        let mut details = (&self.state().player(player).unwrap().details).into();
        edit(&mut details);
        Action::ChangePlayer(ChangePlayer { player, details: Some(details), section: 0 })
    }

    /// Gives the ruling that an alert proposes now, whenever it is sent.
    #[track_caller]
    pub(crate) fn accept(&self, incident: u32) -> Action {
        let ruling = self.alert(incident).proposed.clone().map(rule::Ruling::Accept);
        laws(laws_action::Action::Rule(Rule { incident, game: 0, ruling }))
    }

    /// Gives the first of an alert's other rulings that has these words.
    #[track_caller]
    pub(crate) fn choose(&self, incident: u32, words: &str) -> Action {
        let others = &self.alert(incident).alternatives;
        let chosen = others.iter().find(|it| it.sentence.contains(words));
        assert!(chosen.is_some(), "no {words:?} in {others:#?}");
        let ruling = chosen.cloned().map(rule::Ruling::Choose);
        laws(laws_action::Action::Rule(Rule { incident, game: 0, ruling }))
    }

    /// Adjourns a game, and keeps its sealed move at hand as a hall's journal does.
    #[track_caller]
    pub(crate) fn adjourn(&mut self, game: u32, sealed: &str) {
        let (sealed_move, resumption) = (sealed.into(), "Sunday".into());
        self.done(laws(laws_action::Action::Adjourn(Adjourn {
            game,
            sealed_move,
            resumption,
            ..Default::default()
        })));
        self.prepared.sealed = Some(sealed.into());
    }
}
