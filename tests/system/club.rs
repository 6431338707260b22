//! A club night, from typed words and keys to the hall and back.

use crate::support::hall::Served;
use crate::support::terminal::Terminal;
use crate::verbs::run;

#[test]
fn an_evening_takes_attendance_and_two_keys() {
    let hall = Served::with_section(6, "--preset club --system keizer");
    let mut console = Terminal::run(&format!("console --join {}", hall.code()));
    console.see("take attendance").press("n   +Fork, Eli\r1500\r").see("Who is here? 4 of 7");
    console.press("\x1b").see("pair round 1").press("nn").see("2 results to come");
    console.press("15").see("take attendance for round 2").press("q").ends();
    let seated = [hall.column("pairings", "white"), hall.column("pairings", "black")].concat();
    assert!(seated.len() == 4 && seated.contains(&"Fork, Eli".into()), "{seated:?}");
}

#[test]
fn a_clubs_options_and_verbs_reach_the_hall() {
    let options = "--preset club --system keizer --keizer-duty 50% --rematch-after never";
    let hall = Served::with_section(5, options);
    run(
        &hall,
        &[
            ("sections", 0, "attendance yes; rematch after never; keizer top value auto"),
            ("sections", 0, "keizer duty 1/2"),
            ("add-section B --rounds 5 --keizer-win 2/3", 3, "choose --system keizer"),
            ("absence 4 5 --kind duty", 0, "Player 05"),
            ("check-in 1 2 3", 0, "Player 03"),
            ("next", 0, "1 board"),
            ("rating-from 1 --day 2099-02 --rating 2100", 0, "2100"),
        ],
    );
    assert_eq!(hall.column("rating-from 1", "rating"), ["2490", "2100"]);
}

#[test]
fn a_list_is_cut_into_quads_after_a_preview() {
    let hall = Served::with_section(8, "--preset rapid");
    run(&hall, &[("cut --dry-run", 0, "Quad 2")]);
    assert_eq!(hall.rows("status").len(), 1);
    hall.done("cut");
    assert_eq!(hall.column("status", "section"), ["Quad 1", "Quad 2"]);
}
