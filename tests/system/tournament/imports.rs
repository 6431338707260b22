//! Events that were begun elsewhere, and what their files leave open.

use tempfile::TempDir;

use super::assert_has;
use crate::pairing::{run_in, trf};
use crate::support::hall::Served;

const AFTER_ONE: [&str; 4] = ["1.0|3 w 1", "1.0|4 b 1", "0.0|1 b 0", "0.0|2 w 0"];

/// The hall, and what it said of the file.
fn imported(text: &str) -> (Served, String) {
    let hall = Served::start();
    let said = hall.done(&format!("import-trf {}", hall.file("open.trf", text)));
    (hall, said)
}

#[test]
fn an_import_begins_an_event_in_a_new_folder_and_its_preview_does_not() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("open.trf"), trf("142 3", &AFTER_ONE)).unwrap();
    run_in(&folder, "hall --data @/event import-trf @/open.trf --preview").success();
    assert!(!folder.path().join("event").exists());
    run_in(&folder, "hall --data @/event import-trf @/open.trf").success();
    assert_has(&run_in(&folder, "hall --data @/event pair").success(), "Paired open round 2");
}

#[test]
fn the_hall_and_the_file_take_one_edition_from_the_rounds_days_and_name_it() {
    let text = trf("012 Open\n042 03/02/2026\n052 04/02/2026\n132 26/02/03\n202 BH", &AFTER_ONE);
    let (hall, _) = imported(&text);
    assert_has(&hall.told("status"), "start: 2026-02-03\nend: 2026-02-04");
    assert_has(&hall.told("standings"), "C.07 of August 2024");
    let named = |hall: &Served| {
        let run = hall.on_report("standings");
        run.stdout + &run.stderr
    };
    assert_has(&named(&hall), "C.07 of August 2024");
    hall.done("result-rules --tie-break-edition 2026 --reason announced");
    assert_has(&named(&hall), "C.07 of March 2026");
}

#[test]
fn an_all_play_all_that_names_no_system_is_a_round_robin() {
    let players = [
        "3.0|4 w 1|2 w 1|3 b 1",
        "2.0|3 w 1|1 b 0|4 w 1",
        "1.0|2 b 0|4 b 1|1 w 0",
        "0.0|1 b 0|3 w 0|2 b 0",
    ];
    let (hall, said) = imported(&trf("012 Closed", &players));
    assert_has(&said, "taken for a round robin");
    assert_has(&hall.export("trf"), "192 FIDE_ROUNDROBIN");
    assert!(!hall.export("trf").contains("\n152 "), "no colour was drawn");
    assert_eq!(imported(&trf("XXR 3", &players)).0.column("sections", "system"), ["dutch"]);
}

#[test]
fn a_missing_time_control_stays_out_of_the_report_until_it_is_set() {
    let (hall, said) = imported(&trf("142 3", &AFTER_ONE));
    assert_has(&said, "so the section has none");
    assert_has(&hall.done("check-report"), "time control in seconds (222) is missing");
    assert_has(&hall.told("ratings"), "no time control is given");
    hall.done("change-section --time-control 90+30");
    assert_has(&hall.export("trf"), "222 5400+30");
}

#[test]
fn a_name_in_another_alphabet_is_a_finding_until_its_latin_spelling_is_given() {
    let hall = Served::in_play(2);
    hall.done("change-player 2 --name 'نمونه‌زاده، پریسا'");
    assert_has(&hall.done("check-report"), "give the Latin spelling");
    hall.done("player-record 2 --latin-name 'Nemoonehzadeh, Parisa'");
    assert!(!hall.done("check-report").contains("Latin"));
    assert_has(&hall.export("trf"), "Nemoonehzadeh, Parisa");
    assert_has(&hall.done("pairings"), "پریسا");
}

#[test]
fn points_for_single_players_are_carried_on() {
    let text = trf("142 3", &["0.5|3 w 1", "1.0|4 b 1", "0.0|1 b 0", "0.0|2 w 0"]);
    let (hall, _) = imported(&(text + "299          -0.5    1    1\n"));
    assert_eq!(hall.points("Test 1"), "0.5");
    assert_has(&hall.export("trf"), "299          -0.5    1    1");
}

#[test]
fn an_export_up_to_the_last_finished_round_has_no_open_game() {
    let hall = Served::in_play(4);
    hall.next_round();
    let width = |report: String| report.lines().find(|it| it.starts_with("001")).unwrap().len();
    assert_eq!([width(hall.export("trf --round 1")), width(hall.export("trf"))], [99, 109]);
}
