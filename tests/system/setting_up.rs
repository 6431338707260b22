//! Setting an event up from a script: regulations, sections like another, and last year's event.

use crate::support::flagfall;
use crate::support::hall::{Served, words};

/// The regulations of a section whose page is `page`, each as `regulation: value`.
fn page(hall: &Served, section: &str, page: &str) -> Vec<String> {
    let rows = hall.rows(&format!("regulations --section {section}"));
    let text = |row: &serde_json::Value, column: &str| row[column].as_str().unwrap().to_owned();
    let on_page = rows.iter().filter(|row| row["page"] == page);
    on_page.map(|row| format!("{}: {}", text(row, "regulation"), text(row, "value"))).collect()
}

fn last_year() -> Served {
    let hall = Served::start();
    hall.all(&[
        "event --name 'Quay 2026' --start '10 Jan 2026' --federation England",
        "add-section Open --rounds 2 --time-control 90+30",
        "result-rules --fee £30",
        "prize-fund Main '£200; £100'",
        "round-times '10 Jan 2026 9.30am' --every '4 hours'",
    ]);
    hall
}

#[test]
fn a_section_like_another_gets_its_prizes_only_when_asked() {
    let hall = last_year();
    hall.done("add-section Minor --like Open");
    assert_eq!(page(&hall, "Minor", "Fees"), ["Entry fee: £30.00", "Currency: £"]);
    assert!(page(&hall, "Minor", "Prizes").is_empty());
    hall.verb("copy-prizes Minor --section Open").fails(3, "Minor has no prizes");

    hall.done("copy-prizes Open --section Minor");
    let prizes = page(&hall, "Minor", "Prizes");
    assert!(prizes[0].contains("£200") && prizes == page(&hall, "Open", "Prizes"), "{prizes:?}");
}

#[test]
fn last_years_event_gives_its_regulations_and_none_of_its_players() {
    let (old, new) = (last_year(), Served::start());
    old.done("enter 'Rookery, Ada'");
    new.done(&format!("copy-event '{}' --start '9 Jan 2027'", old.data()));
    assert_eq!(
        page(&new, "Open", "Schedule")[..2],
        ["Round 1: Sat 9 Jan 2027, 09:30", "Round 2: Sat 9 Jan 2027, 13:30"]
    );
    assert_eq!(page(&new, "Open", "Prizes"), page(&old, "Open", "Prizes"));
    assert!(new.rows("players").is_empty());
}

#[test]
fn a_refresh_goes_by_the_list_that_has_the_players_own_id() {
    let hall = Served::start();
    hall.all(&[
        "event --name Quay --federation ENG",
        "add-section Open --rounds 3 --rank-by national",
    ]);
    let lists = [
        ("dwz.csv", "ID,ZPS,\"Name,Vorname\",DWZ,FIDE-ID\n7,1,\"Ash,Al\",1777,990001\n"),
        (
            "ecf.csv",
            "ECF_code,full_name,FIDE_no,revised_standard\n1A,\"Ash, Al\",990001,2011\n9Z,\"Ford, Fay\",,1111\n",
        ),
        ("fide.txt", "ID Number Name         Fed SRtng\n990001    Ash, Al      ENG 1990\n"),
    ];
    for (name, text) in lists {
        hall.done(&format!("import-rating-list {}", hall.file(name, text)));
    }
    let sheet = "Name,ECF code,ECF rating\n\"Ash, Al\",1A,2000\n\"Ford, Fay\",7G,1760\n";
    hall.done(&format!("import {}", hall.file("entries.csv", sheet)));
    hall.done("refresh-ratings --apply");
    assert_eq!(hall.column("players", "fide_id"), ["990001", "null"]);
    let report = hall.export("trf");
    assert!(["2011", "1760", "1990"].iter().all(|it| report.contains(it)), "{report}");
    hall.verb("enter-listed 1A").fails(3, "already entered");
}

#[test]
fn prizes_from_a_halls_trf_go_by_the_rating_that_it_ranks_by() {
    let hall = Served::start();
    hall.all(&[
        "event --name Quay --federation ENG",
        "add-section Open --rounds 1 --rank-by higher",
        "result-rules --fee £30",
    ]);
    let sheet =
        "Name,FIDE rating,ECF rating,Paid\n\"Ash, Al\",2000,2150,€30\n\"Elm, Ed\",1900,1950,£30\n";
    let imported = hall.verb(&format!("import {}", hall.file("entries.csv", sheet)));
    assert!(
        imported.stderr.contains("line 2: the payment is in € and the fee in £"),
        "{}",
        imported.stderr
    );
    hall.all(&["pair", "publish", "result 1 1/2-1/2"]);
    let report = hall.file("open.trf", &hall.export("trf"));
    let prizes = hall.file("prizes.txt", "[U2050]\n1 = 30\n");
    let winners = flagfall(words(&format!("prizes {report} {prizes}"))).success();
    assert!(winners.contains("Elm, Ed") && !winners.contains("Ash, Al"), "{winners}");
}

#[test]
fn each_group_of_the_entries_gets_a_prize_of_its_own() {
    let hall = Served::start();
    hall.done("add-section Juniors --rounds 3");
    hall.verb("prize-fund 'each group' Medal").fails(3, "nobody in Juniors is in a group yet");
    let sheet = "Name,Class,Section\nAl Ash,3rd,Junior\nEd Elm,4th,Juniors\nOda Oak,3rd,Juniors\n";
    hall.done(&format!("import {}", hall.file("entries.csv", sheet)));
    hall.done("prize-fund 'each group' Medal");
    let mut medals = page(&hall, "Juniors", "Prizes");
    medals.retain(|line| line.contains("Medal"));
    assert!(
        matches!(&medals[..], [third, fourth] if third.contains("3rd") && fourth.contains("4th")),
        "{medals:?}"
    );
}
