use flagfall_model::{Player, PlayerId};
use flagfall_pairing::Bye;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    ChangePlayer, ImportEntries, ListedEntrant, ListedSquad, PairingSystem, PlayerDetails, RankBy,
    ResultRules, SectionSettings, SetResultRules, TeamDetails, results_action,
};

use crate::testing::Event;
use crate::testing::actions::{swiss, undo};

fn line(name: &str, rating: u32) -> ListedEntrant {
    let details = Some(PlayerDetails { name: name.into(), rating, ..Default::default() });
    ListedEntrant { section: 1, details, ..Default::default() }
}

fn import(entrants: impl Into<Vec<ListedEntrant>>) -> Action {
    results_action::Action::ImportEntries(ImportEntries {
        entrants: entrants.into(),
        squads: Vec::new(),
    })
    .into()
}

fn event_of(settings: SectionSettings) -> Event {
    let mut event = Event::empty();
    event.done(Action::AddSection(settings));
    event
}

impl Event {
    fn entrant(&self, id: u32) -> &Player {
        self.state().records.players.get(PlayerId(id)).unwrap()
    }

    fn ranked(&self) -> Vec<String> {
        let records = &self.state().records;
        let players = records.sections.iter().flat_map(|it| records.players_of(it));
        players.map(|it| format!("{} {}", it.name(), records.rating_of(it).unwrap())).collect()
    }
}

#[test]
fn a_newer_copy_adds_and_updates_and_keeps_what_an_arbiter_has_corrected() {
    let mut event = event_of(swiss("5+0"));
    event.done(import([line("Ash, Al", 1500), line("Brich, Bo", 1600), line("Cedar, Cy", 1400)]));
    let details = line("Birch, Bo", 1650).details;
    event.done(Action::ChangePlayer(ChangePlayer { player: 2, details, section: 0 }));
    let before = event.everything();

    let told =
        event.done(import([line("Ash, Al", 1700), line("Brich, Bo", 1600), line("Elm, Ed", 1300)]));
    told.says("Ash, Al: rating 1700 (was 1500)");
    told.says("No longer in the list, and still entered: Cedar, Cy");
    assert_eq!(
        event.ranked(),
        ["Ash, Al 1700", "Birch, Bo 1650", "Cedar, Cy 1400", "Elm, Ed 1300"]
    );
    event.done(undo());
    assert_eq!(event.everything(), before);
}

#[test]
fn namesakes_keep_their_own_lines_in_any_order_and_a_third_is_new() {
    let born = |year: &str, rating| {
        let mut line = line("Smith, John", rating);
        line.details.as_mut().unwrap().born = year.into();
        line
    };
    let mut event = event_of(swiss("5+0"));
    event.done(import([born("1960", 1500), born("2010", 1200)]));
    event.done(import([born("1985", 1900), born("2010", 1250), born("1960", 1500)]));
    assert_eq!(
        [1, 2, 3].map(|id| event.entrant(id).details.rating.unwrap().get()),
        [1500, 1250, 1900]
    );
    assert_eq!(event.state().records.distinct_name(PlayerId(2)), "Smith, John [1250]");
}

#[test]
fn byes_score_within_the_limits_and_go_when_the_list_drops_them() {
    let mut event = event_of(SectionSettings { half_byes: Some(1), ..swiss("5+0") });
    let asking =
        |byes: &[u32]| import([ListedEntrant { byes: byes.into(), ..line("Ash, Al", 1500) }]);
    event.done(asking(&[1, 2, 99])).says("round 99, which cannot be given");
    assert_eq!(event.entrant(1).byes, [(1, Bye::Half), (2, Bye::Zero)].into());
    event.done(asking(&[2, 3]));
    assert_eq!(event.entrant(1).byes, [(2, Bye::Half), (3, Bye::Zero)].into());
}

#[test]
fn a_copy_whose_byes_are_not_read_cancels_none() {
    let mut event = event_of(swiss("5+0"));
    event.done(import([ListedEntrant { byes: vec![2], ..line("Ash, Al", 1500) }]));
    let byes_unknown = true;
    event.done(import([ListedEntrant { byes_unknown, ..line("Ash, Al", 1550) }]));
    assert_eq!(event.entrant(1).byes, [(2, Bye::Half)].into());
    let newcomer = ListedEntrant { byes: vec![1], ..line("Elm, Ed", 1300) };
    event.done(import([line("Ash, Al", 1550), newcomer])).says("Gave Elm, Ed a half-point bye");
    assert!(event.entrant(1).byes.is_empty());
}

#[test]
fn a_player_is_known_again_by_a_national_id_and_when_only_an_id_is_put_right() {
    let with_id =
        |name, rating, id: &str| ListedEntrant { national_id: id.into(), ..line(name, rating) };
    let mut event = event_of(swiss("5+0"));
    event.done(import([with_id("Clark, Cy", 1500, "1A"), with_id("Ford, Fay", 1400, "2B")]));
    event.done(import([with_id("Clarke, Cy", 1550, "1A"), with_id("Ford, Fay", 1400, "20B")]));
    assert_eq!(event.ranked(), ["Clarke, Cy 1550", "Ford, Fay 1400"]);
    assert_eq!(event.entrant(2).record.national_id, "20B");
    event.done(import([with_id("Ford, Fay", 1200, "3C")]));
    assert_eq!(event.ranked().len(), 3);
}

#[test]
fn a_fee_that_the_list_calls_paid_is_paid_even_if_it_is_set_later() {
    let mut event = event_of(swiss("5+0"));
    event.done(import([
        ListedEntrant { paid_fee: true, ..line("Ash, Al", 1500) },
        line("Elm, Ed", 1300),
    ]));
    let rules = Some(ResultRules { fee: 2500, ..Default::default() });
    event.done(results_action::Action::SetRules(SetResultRules { section: 1, rules }));
    assert_eq!([1, 2].map(|id| event.state().records.fee_owed(event.entrant(id))), [0, 2500]);
}

#[test]
fn a_section_ranks_by_the_rating_that_it_has_chosen() {
    let national =
        |name, fide, national_rating| ListedEntrant { national_rating, ..line(name, fide) };
    for (rule, expected) in [
        (RankBy::FideElseNational, ["A 2000", "C 1900", "B 1800"]),
        (RankBy::NationalElseFide, ["B 2100", "A 2000", "C 1900"]),
        (RankBy::Higher, ["B 2100", "A 2000", "C 1900"]),
    ] {
        let mut event = event_of(SectionSettings { rank_by: rule.into(), ..swiss("5+0") });
        event.done(import([
            national("A", 2000, 0),
            national("B", 1800, 2100),
            national("C", 0, 1900),
        ]));
        assert_eq!(event.ranked(), expected);
    }
}

#[test]
fn a_newer_squad_list_moves_a_player_between_teams_and_adds_a_team() {
    let mut event =
        event_of(SectionSettings { system: PairingSystem::TeamSwiss.into(), ..swiss("5+0") });
    let list = |teams: &[(&str, &[u32])]| {
        let entrants = ["A", "B", "C", "D"].map(|name| line(name, 1500)).into();
        let squad = |&(name, entrants): &(&str, &[u32])| {
            let details = Some(TeamDetails { name: name.into(), ..Default::default() });
            ListedSquad { section: 1, details, entrants: entrants.into() }
        };
        results_action::Action::ImportEntries(ImportEntries {
            entrants,
            squads: teams.iter().map(squad).collect(),
        })
    };
    event.done(list(&[("Ash", &[0, 1]), ("Elm", &[2, 3])]));
    event.done(list(&[("Ash", &[2, 0]), ("Elm", &[1]), ("Oak", &[3])]));
    let squads: Vec<_> =
        event.state().records.teams.iter().map(|it| PlayerId::numbers(&it.squad)).collect();
    assert_eq!(squads, [vec![3, 1], vec![2], vec![4]]);
}
