use std::num::NonZeroUsize;

use super::*;
use crate::System;
use crate::standings::{self, Standings};
use crate::working::crosstable::crosstable;

fn table(events: &[Event], rules: &Rules, category: Option<&str>) -> Result<Table, TableError> {
    let category = category.map(|words| words.parse().unwrap());
    Table::of(events, &People::of(events, &[]).unwrap(), rules, category.as_ref())
}

fn lines(events: &[Event], rules: &Rules, category: Option<&str>) -> String {
    let line = |row: &Row| {
        format!(
            "{} {} {}",
            row.rank.map_or("-".into(), |it| it.to_string()),
            row.player.name,
            row.points
        )
    };
    table(events, rules, category).unwrap().rows().iter().map(line).collect::<Vec<_>>().join(", ")
}

fn by_place() -> Rules {
    let award = Award::Places([1000, 600, 300].map(Score::from_hundredths).into());
    Rules { award, tie_breaks: Vec::new(), ..Rules::default() }
}

#[test]
fn what_an_event_gives() {
    let events = [event(&["1 3 Ada", "2 3 Bo", "2 3 Cem", "4 0.5 Dee"])];
    let cases = [
        (by_place(), "1 Ada 10, 2 Bo 4.5, 2 Cem 4.5, 4 Dee 0"),
        (Rules { shared: SharedPlaces::Full, ..by_place() }, "1 Ada 10, 2 Bo 6, 2 Cem 6, 4 Dee 0"),
        (Rules { ties: Ties::Shared, ..by_place() }, "1 Ada 6.33, 1 Bo 6.33, 1 Cem 6.33, 4 Dee 0"),
        (
            Rules { for_taking_part: Score::ONE, ..by_place() },
            "1 Ada 11, 2 Bo 5.5, 2 Cem 5.5, 4 Dee 1",
        ),
        (Rules::default(), "1 Ada 3, 2 Bo 3, 2 Cem 3, 4 Dee 0.5"),
        (
            Rules { award: Award::Percentage, ..by_place() },
            "1 Ada 75, 1 Bo 75, 1 Cem 75, 4 Dee 12.5",
        ),
    ];
    for (rules, expected) in cases {
        assert_eq!(lines(&events, &rules, None), expected);
    }
}

fn three_events() -> [Event; 3] {
    let double = Score::from_hundredths(200);
    [
        event(&["1 4 Ada", "2 2 Bo; sex=w; rating=1700", "3 1 Cem; sex=w"]),
        event(&["1 3 Bo; rating=1850", "2 2.5 Ada", "3 1 Cem"]),
        Event { weight: double, ..event(&["1 4 Dee", "2 1 Cem", "3 0 Bo"]) },
    ]
}

#[test]
fn the_best_results_count_after_weights_and_a_rank_takes_enough_events() {
    let best = Rules { best: NonZeroUsize::new(2), ..by_place() };
    assert_eq!(lines(&three_events(), &best, None), "1 Dee 20, 2 Ada 16, 2 Bo 16, 4 Cem 15");
    let least = |least| lines(&three_events(), &Rules { least, ..best.clone() }, None);
    assert_eq!(least(2), "1 Ada 16, 1 Bo 16, 3 Cem 15, - Dee 20");
    assert_eq!(least(4), least(0), "nobody can have played four yet");
}

#[test]
fn each_tie_break_parts_those_who_are_level() {
    use SeasonTieBreak::{Events, Latest, Places, Score, Total};
    for (tie_break, ahead) in
        [(Total, "Bo"), (Places, "Bo"), (Events, "Bo"), (Score, "Ada"), (Latest, "Bo")]
    {
        let rules = Rules { best: NonZeroUsize::new(2), tie_breaks: vec![tie_break], ..by_place() };
        let lines = lines(&three_events(), &rules, None);
        assert!(lines.contains(&format!("2 {ahead} 16, 3 ")), "{tie_break}: {lines}");
    }
}

#[test]
fn a_category_is_a_part_of_the_table_or_a_contest_of_its_own() {
    let events = three_events();
    assert_eq!(lines(&events, &by_place(), Some("women")), "1 Bo 22, 2 Cem 18");
    let within = Rules { category_places: CategoryPlaces::Within, ..by_place() };
    assert_eq!(lines(&events, &within, Some("women")), "1 Bo 32, 1 Cem 32");
    assert_eq!(lines(&events, &by_place(), Some("U1800")), "1 Bo 22", "by the first rating");
    let undated = [Event { year: None, ..events[0].clone() }];
    assert_eq!(table(&undated, &within, Some("U18")), Err(TableError::NoYear));
}

#[test]
fn of_two_sections_of_one_event_the_better_counts() {
    let mut events = [event(&["1 3 Ada", "2 1 Bo"])];
    events[0].sections.extend(event(&["1 3 Bo", "2 1 Cem"]).sections);
    assert_eq!(lines(&events, &by_place(), None), "1 Ada 10, 1 Bo 10, 3 Cem 6");
}

#[test]
fn there_is_no_table_while_a_question_is_open() {
    let events = [event(&["1 1 Ada; club=Ash"]), event(&["1 1 Ada; club=Elm"])];
    assert_eq!(table(&events, &by_place(), None), Err(TableError::Unsettled));
}

#[test]
fn the_working_has_each_result_and_what_broke_the_tie() {
    let events = three_events();
    let rules =
        Rules { best: NonZeroUsize::new(2), tie_breaks: Rules::default().tie_breaks, ..by_place() };
    let table = table(&events, &rules, None).unwrap();
    let working =
        table.explain(&events, &table.rows()[1], |row| row.player.name.clone()).to_string();
    for part in
        ["does not count", "Points: 6 + 10 = 16", "Ahead of Ada by the points of all results"]
    {
        assert!(working.contains(part), "{part} in {working}");
    }
}

#[test]
fn only_those_who_came_have_a_finish_and_a_free_round_is_not_lost() {
    let finishes = |system, lines: &[&str]| {
        let event = crosstable(system, lines);
        let all = Finish::of_all(&event, &Standings::current(&event, &standings::Rules::default()));
        all.iter().map(|(who, it)| (who.0 + 1, it.out_of.hundredths())).collect::<Vec<_>>()
    };
    let swiss = ["0 2w1 3b+", "0 1b0 Z", "0 H 1w-", "0 Z Z"];
    assert_eq!(finishes(System::Dutch, &swiss), [(1, 200), (2, 200)]);
    let all_play_all = ["0 Z 2w1 3b1", "0 3w1 1b0 Z", "0 2b0 Z 1w0"];
    assert_eq!(finishes(System::RoundRobin, &all_play_all), [(1, 200), (2, 200), (3, 200)]);
}
