//! Readers and writers of files.

use crate::pairing::{directory_with, run_in, text_of, trf};
use crate::support::flagfall_with_input;
use crate::support::hall::Served;

#[test]
fn entries_shows_how_a_list_reads() {
    let list = b"Open 2027\r\nSurname;First name;Elo;DOB;Lunch\r\nM\xf8ller;Anna;2104.0;01/02/2001;y\r\n=Evil;;;;";
    flagfall_with_input(["entries", "-"], list).fails(3, "line 3: the birth date 01/02/2001");
    let run = flagfall_with_input("entries - --dates day-first --format csv".split(' '), list);
    assert!(run.stderr.contains("not read: \"Lunch\""), "{}", run.stderr);
    let printed = run.success();
    let expected = "name,fide_id,rating,title,federation,sex,born,club,section\n\
                    \"Møller, Anna\",,2104,,,,2001-02-01,,\n'=Evil,,,,,,,,\n";
    assert_eq!(printed, expected);
    let again = flagfall_with_input(["entries", "-", "--format", "csv"], printed.as_bytes());
    assert_eq!(again.success(), expected);
}

#[test]
fn an_import_takes_a_section_by_its_whole_name_and_the_ratings_of_its_pace() {
    let hall = Served::start();
    hall.done("add-section U1400 --rounds 5");
    hall.done("add-section 'Rápido A' --rounds 5 --time-control 15+10");
    let list = |first: &str, second: &str| {
        let rows = format!("Bo Ek,1300,1350,{first}\nAl Bo,1700,1750,{second}");
        let path = hall.path().join("list.csv");
        std::fs::write(&path, format!("Wer,FIDE rating,FIDE rapid,Section\n{rows}")).unwrap();
        format!("'{}'", path.display())
    };
    let refused = hall.verb(&format!("import {} --column name=Wer", list("U14", "2")));
    refused.fails(3, "no section is called \"U14\" (line 2) or \"2\" (line 3)");
    hall.done(&format!("import {} --column name=Wer", list("u 1400", "RAPIDO A")));
    assert_eq!(hall.column("players --section U1400", "rating"), ["1300"]);
    assert_eq!(hall.column("players --section Rápido", "rating"), ["1750"]);
}

#[test]
fn a_rating_report_lists_its_faults_and_is_written_all_the_same() {
    let directory =
        directory_with(&[("in.trf", &trf("012 Open\n142 1", &["1.0|2 w 1", "0.0|1 b 0"]))]);
    let run = run_in(&directory, "rating-report @/in.trf --edition 16 -o @/out.trf");
    run.fails(1, "would be rejected");
    assert!(run.stdout.contains("all 2 players have no FIDE id"), "{}", run.stdout);
    assert!(text_of(&directory, "out.trf").contains("\r\nXXR 1\r\n"));
    run_in(&directory, "rating-report @/in.trf -o @/in.trf").fails(3, "is also the input");

    run_in(&directory, "rating-report @/in.trf -o @/out.trf").fails(5, "add --replace");
    assert!(text_of(&directory, "out.trf").contains("XXR"));
    run_in(&directory, "rating-report @/in.trf -o @/out.trf --replace")
        .fails(1, "would be rejected");
    assert!(!text_of(&directory, "out.trf").contains("XXR"));
}

#[test]
fn a_rating_list_is_imported_searched_and_compared() {
    let directory = directory_with(&[
        ("list.txt", "ID Number Name         Fed SRtng\n99000001  Moller, Anna DEN 2150\n"),
        ("notes.txt", "Bring the clocks.\n"),
        ("entries.csv", "name,fide id,rating,fed\nAnna Møller,99000001,2104,DEN\nBen,99000002,,\n"),
    ]);
    let run = |words: &str| run_in(&directory, &format!("rating-list {words} --store @/store"));
    run("search moller").fails(3, "no rating list has been imported");
    run("import @/notes.txt").fails(3, "it has no ratings");
    run("import @/list.txt").success();
    assert!(run("search møll a --format csv").success().contains("99000001,\"Moller, Anna\",,DEN"));
    run("search nobody").fails(1, "none of the 1 players in list.txt");
    let expected = "start,name,fide_id,field,entered,listed\n1,Anna Møller,99000001,rating,2104,2150\n\
                    2,Ben,99000002,fide_id,99000002,not in the list\n";
    assert_eq!(run("compare @/entries.csv --format csv").success(), expected);
}
