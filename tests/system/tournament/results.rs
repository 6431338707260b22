//! Results: odd ones, doubtful ones, and wrong ones found early or late.

use flagfall_proto::Session;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Command, EnterResult, GameResult};
use tonic::Code;

use super::assert_has;
use crate::support::hall::Served;

fn result(game: u32, result: GameResult) -> Action {
    Action::EnterResult(EnterResult { game, result: result.into(), unrated: false })
}

#[test]
fn a_wrong_result_after_publication_leaves_that_pairing_and_counts_for_the_next() {
    let hall = Served::in_play(8);
    hall.next_round();
    let published = hall.pairs("");
    let told = hall.told("result 1 0-1 --round 1 --reason scoresheet");
    assert_has(&told, "The pairing of round 2 stands");
    assert_eq!(hall.pairs(""), published);
    assert_eq!(["Player 01", "Player 05"].map(|name| hall.points(name)), ["0.0", "1.0"]);
    hall.next_round();
    let verdicts = hall.on_report("check --format csv").stdout;
    assert_has(&verdicts, "-,2,differs,");
    assert_has(&verdicts, "-,3,same,");
}

#[test]
fn a_wrong_result_found_two_rounds_later_reaches_the_rating_report_only() {
    let mut hall = Served::in_play(8);
    hall.next_round();
    hall.next_round();
    let (standings, change) =
        (hall.done("standings"), hall.figure("ratings", "Player 01", "change"));
    hall.verb("result 1 0-1 --round 1").fails(3, "goes into the rating report only");
    hall.deputy("Desk 2")("result 1 0-1 --round 1 --reason x").fails(3, "only the chief");
    hall.done("result 1 0-1 --round 1 --reason scoresheet");
    hall.restart();
    assert_eq!(hall.done("standings"), standings);
    assert_eq!(hall.column("pairings --round 1", "result")[0], "1-0 (rated 0-1)");
    let lost = change.parse::<f64>().unwrap()
        - hall.figure("ratings", "Player 01", "change").parse::<f64>().unwrap();
    assert_eq!(lost.round(), 10.0);
    let report = hall.export("trf");
    assert_has(report.lines().find(|line| line.contains("001    1")).unwrap(), "5 w 0");
    assert_has(&report, "corrected to 0-1 for rating; standings and pairings keep 1-0");

    hall.done("result 1 0-1 --round 1 --reach standings --reason 'appeal upheld'");
    assert_ne!(hall.done("standings"), standings);
    assert!(!hall.export("trf").contains("corrected to"));
}

#[tokio::test]
async fn two_deputies_never_overwrite_each_other() {
    let hall = Served::in_play(6);
    let mut desks = Vec::new();
    for name in ["Ada", "Ben"] {
        let code = hall.done(&format!("invite deputy {name}")).trim().parse().unwrap();
        desks.push(Session::open(&code).await.unwrap());
    }
    let seen = hall.records_when(|_| true).await.revision;
    let both = async |ada, ben| {
        tokio::join!(desks[0].execute(ada, seen, "sure"), desks[1].execute(ben, seen, "sure"))
    };
    use GameResult::{BlackWins, Draw, WhiteWins};
    for games in [[1, 2], [1, 1]] {
        let (ada, ben) = both(result(games[0], Draw), result(games[1], Draw)).await;
        ada.and(ben).unwrap();
    }
    let (stands, refusal, cause) = match both(result(3, WhiteWins), result(3, BlackWins)).await {
        (Ok(_), Err(refusal)) => ("1-0", refusal, "Ada has just entered 1-0, and you 0-1"),
        (Err(refusal), Ok(_)) => ("0-1", refusal, "Ben has just entered 0-1, and you 1-0"),
        other => panic!("{other:?}"),
    };
    assert_eq!(refusal.code(), Code::Aborted);
    assert_has(refusal.message(), cause);
    assert_eq!(hall.column("pairings", "result"), ["1/2-1/2", "1/2-1/2", stands]);
}

#[test]
fn odd_scores_and_forfeits_count_as_the_laws_say() {
    let hall = Served::in_play(14);
    let results = ["1/2-0", "0-1/2", "0-0", "+/-", "-/+", "-/-", "1-0 --unrated"];
    for (board, result) in (1..).zip(results) {
        hall.done(&format!("result {board} {result}"));
    }
    hall.verb("result 1 1-1/2 --reason x").fails(3, "is not a result");
    let report = hall.export("trf");
    let lines = report.lines().filter(|line| line.starts_with("001"));
    let marks: String = lines.map(|line| &line[98..99]).collect();
    // 1-8, 9-2, 3-10, 11-4, 5-12, 13-6, 7-14
    assert_eq!(marks, "==0---W000++-L");
    assert_eq!(hall.column("ratings", "games").concat(), "11100001110000");
}

#[tokio::test]
async fn a_second_entry_shows_only_what_differs_from_it_or_from_the_board() {
    let hall = Served::in_play(6);
    hall.board(3).await.play("f2f3 e7e5 g2g4 d8h4").await;
    hall.all(&["result 1 1-0", "result 2 1-0", "result 3 1-0 --reason 'as signed'"]);
    let (checker, standings) = (hall.deputy("Checker"), hall.done("standings"));
    assert_has(&checker("second-entry 1 1-0").success(), "agrees");
    assert_has(&checker("second-entry 2 0-1").success(), "DIFFERS from 1-0");
    let expected = "board,white,black,result,entered_by,second_entry,second_by,e_board\n\
        2,Player 05,Player 02,1-0,chief,0-1,Checker,\n3,Player 03,Player 06,1-0,chief,,,0-1\n";
    assert_eq!(hall.done("differences --format csv"), expected);
    assert_eq!(hall.done("standings"), standings);
}

#[tokio::test]
async fn an_upheld_appeal_shows_its_effect_before_it_is_applied() {
    let hall = Served::in_play(4);
    let prizes = hall.file("prizes.txt", "[Main]\n1 = 100\n");
    hall.all(&[&format!("result-rules --prizes {prizes}"), "result 1 1-0", "result 2 1/2-1/2"]);
    let (journal, seen_revision) = (hall.journal(), hall.records_when(|_| true).await.revision);
    let action = Some(result(1, GameResult::BlackWins));
    let command = Command { request_id: "a".into(), seen_revision, action, ..Default::default() };
    let effect = hall.session().await.client().preview(command).await.unwrap().into_inner();
    assert_eq!(effect.lines, ["Open round 1 board 1 (Player 01 - Player 03): 0-1, was 1-0"]);
    assert_has(&effect.needs_reason, "already has the result 1-0");
    for sentence in [
        "Standings: Player 03 has 1.0 (was 0.0), place 1 (was 4).",
        "Prizes as they stand: Player 03 100.00 (Main) (was none).",
        "Rating: Player 01 -5.3 (was +4.7).",
    ] {
        assert_has(&effect.consequences.join("\n"), sentence);
    }
    assert_eq!(hall.journal(), journal);
}

#[test]
fn an_expulsion_and_a_penalty_show_their_effect_first() {
    let hall = Served::in_play(4);
    hall.next_round();
    let journal = hall.journal();
    let expelled = hall.done("withdraw 1 --forfeit --dry-run");
    assert_has(&expelled, "Standings: Player 04 has 2.0 (was 1.0)");
    assert_has(&expelled, "Prizes as they stand: no change.");
    assert_has(&hall.done("adjust-points 1 -1 --dry-run"), "Player 01 has 0.0 (was 1.0)");
    assert_eq!(hall.journal(), journal);

    hall.verb("adjust-points 1 -1").fails(3, "give a reason");
    hall.done("adjust-points 1 -1 --round 1 --reason 'appeals committee'");
    assert_eq!(hall.points("Player 01"), "0.0");
    assert_has(&hall.on_report("standings --format csv").success(), "\n1,3,0.0,");
    hall.done("start");
    assert_has(&hall.done("withdraw 1 --dry-run"), "Standings: no change.");
}

#[test]
fn prizes_are_typed_in_without_a_file() {
    let hall = Served::with_section(4, "--rounds 1 --first-colour white");
    hall.verb("result-rules --prize-list '1oo; 50'").fails(3, "type the prizes like");
    hall.done("result-rules --prize-list '100 + Cup; 50 | U2475: 20;' --sharing equal");
    hall.all(&["pair", "publish", "result 1 1-0", "result 2 0-1"]);
    assert_eq!(hall.column("prizes", "amount"), ["75.0", "75.0", "10.0", "10.0"]);
}

#[test]
fn a_preview_counts_the_bystanders_and_says_that_nothing_has_changed() {
    let hall = Served::in_play(12);
    hall.done("result 1 1-0");
    let told = hall.told("result 2 1-0 --dry-run");
    assert_has(&told, "others change places.");
    assert_has(&told, "Nothing has changed.");
    assert_has(&hall.done("undo"), "no result, was 1-0");
}
