//! A second laptop follows the hall, and takes over.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{EnterResult, GameResult, SetWithdrawn};

use super::results;
use crate::support::hall::{Running, Served, wait_for, words};
use crate::support::terminal::Terminal;
use crate::support::{command, flagfall};

struct Standby {
    process: Option<Running>,
    code: String,
    copy: Served,
}

impl Standby {
    fn of(hall: &Served) -> Self {
        let code = hall.done("invite standby Spare").trim().to_owned();
        let mut standby = Self { process: None, code, copy: Served::unstarted() };
        standby.follow(hall);
        standby
    }

    fn follow(&mut self, hall: &Served) {
        let (code, data, grpc) = (&self.code, self.copy.data(), &self.copy.grpc);
        let mut standby = command(words(&format!(
            "standby --join {code} --data '{data}' --grpc {grpc} --http 127.0.0.1:0"
        )));
        standby.env("RUST_LOG", "error").stdin(Stdio::null()).stdout(Stdio::piped());
        let mut process = Running(standby.spawn().unwrap());
        let first_line = BufReader::new(process.0.stdout.take().unwrap()).lines().next();
        self.copy.grpc = first_line.unwrap().unwrap().replace("standby ", "");
        self.process = Some(process);
        wait_for("the standby", || hall.done("safety").contains("is in step").then_some(()));
    }

    fn catch_up(&self, hall: &Served) {
        wait_for("the copy", || (self.copy.journal() == hall.journal()).then_some(()));
    }

    fn stop(&mut self, hall: &Served) {
        self.process = None;
        wait_for("the warning", || hall.done("safety").contains("is not following").then_some(()));
    }
}

#[tokio::test]
async fn an_open_console_finds_the_promoted_standby_and_the_old_hall_lists_what_it_alone_has() {
    let mut hall = Served::in_play(6);
    let mut standby = Standby::of(&hall);
    let session = hall.session().await;
    hall.done("result 1 1-0");
    let seen = session.watch().await.unwrap().records().revision;
    standby.catch_up(&hall);
    standby.copy.on_folder("promote").fails(3, "still answers");
    standby.copy.verb("status").fails(1, "is a standby's copy");
    let twin = format!("standby --join {} --grpc 127.0.0.1:0 --data", standby.code);
    Served::unstarted().on_folder(&twin).fails(5, "each needs its own");
    assert!(hall.done("safety").contains(&standby.copy.grpc));

    standby.stop(&hall);
    hall.done("result 2 0-1");
    hall.kill();
    standby.copy.on_folder("promote").success();
    standby.copy.restart();

    let draw = EnterResult { game: 3, result: GameResult::Draw.into(), ..Default::default() };
    session.execute(Action::EnterResult(draw), seen, "").await.unwrap();
    assert_eq!(results(&standby.copy), ["1-0", "null", "1/2-1/2"]);

    hall.on_folder("serve --grpc 127.0.0.1:0 --http 127.0.0.1:0 --data").fails(1, "has taken over");
    flagfall(["export", "--data", hall.data(), "trf"]).fails(1, "has taken over");
    let listed = hall.on_folder("verify").success();
    assert!(listed.contains("board 2") && !listed.contains("board 1"), "{listed}");
}

#[test]
fn a_hall_that_is_still_running_stops_once_its_standby_has_taken_over() {
    let mut hall = Served::in_play(4);
    let standby = Standby::of(&hall);
    standby.catch_up(&hall);
    standby.copy.on_folder("promote --force").success();
    standby.copy.done("result 1 1-0");
    assert_eq!(
        wait_for("the old hall to stop", || hall.process().try_wait().unwrap()).code(),
        Some(1)
    );
    hall.verb("result 2 1-0").fails(1, "has taken over");

    hall.on_folder("promote --force").success();
    hall.done("result 2 1-0");
}

#[test]
fn with_the_setting_a_command_is_on_the_standbys_disk_or_is_refused() {
    let hall = Served::in_play(6);
    let mut standby = Standby::of(&hall);
    hall.done("wait-for-standby yes");
    hall.done("result 1 1-0");
    standby.stop(&hall);
    assert!(standby.copy.on_folder("verify").success().contains("results 1"));

    hall.verb("result 2 1-0").fails(1, "nothing was done");
    hall.done("invite deputy Desk");
    assert!(hall.done("revoke Desk").contains("The standby does not have this yet"));
    standby.follow(&hall);
    hall.done("result 3 0-1");
    assert_eq!(results(&hall), ["1-0", "null", "0-1"]);
}

#[test]
fn a_standby_takes_neither_a_deputys_code_nor_a_folder_with_an_event_of_its_own() {
    let (hall, mut other, empty) = (Served::start(), Served::start(), Served::unstarted());
    let follow = |code: &str, data: &str| {
        flagfall(["standby", "--join", code.trim(), "--data", data, "--grpc", "127.0.0.1:0"])
    };
    follow(&hall.done("invite deputy Desk"), empty.data()).fails(3, "this join code is a deputy's");
    assert!(!empty.path().join("journal").exists());
    other.kill();
    follow(&hall.done("invite standby Spare"), other.data()).fails(3, "holds an event of its own");
}

#[test]
fn simulated_boards_carry_on_with_the_standby_and_resend_what_it_lacks() {
    let play = |hall: &Served| {
        let sim = format!("sim --join {} --boards 4 --seed 5 --speed 2000", hall.code());
        Running(command(words(&sim)).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    };
    let moves = |hall: &Served| -> Vec<_> {
        (1..=4).map(|board| hall.column(&format!("game {board}"), "uci")).collect()
    };
    let mut hall = Served::in_play(8);
    let mut standby = Standby::of(&hall);
    standby.stop(&hall);
    let _boards = play(&hall);
    wait_for("a move at each board", || {
        moves(&hall).iter().all(|game| game.len() >= 4).then_some(())
    });
    hall.kill();
    let acknowledged = moves(&hall);

    standby.copy.on_folder("promote").success();
    standby.copy.restart();
    wait_for("the moves to be resent", || {
        moves(&standby.copy)
            .iter()
            .zip(&acknowledged)
            .all(|(new, old)| new.starts_with(old))
            .then_some(())
    });
}

#[test]
fn by_default_a_command_is_on_the_standbys_disk_or_its_answer_says_that_it_is_not() {
    let hall = Served::in_play(6);
    let mut standby = Standby::of(&hall);
    assert_eq!(hall.verb("result 1 1-0").stderr, "");
    assert_eq!(standby.copy.journal(), hall.journal());

    standby.stop(&hall);
    for verb in ["result 2 1-0", "wait-for-standby no", "result 3 1-0", "pair"] {
        let run = hall.verb(verb);
        assert!(run.code == Some(0) && run.stderr.contains("no second copy"), "{verb}");
    }
    standby.follow(&hall);
    assert_eq!(hall.verb("discard").stderr, "");
    wait_for("the setting to show", || hall.done("safety").find("do not wait"));
}

#[cfg(unix)]
fn signal(process: &std::process::Child, signal: &str) {
    let sent =
        std::process::Command::new("kill").args([signal, &process.id().to_string()]).status();
    assert!(sent.unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_command_waits_for_a_frozen_standby_and_then_goes_through_with_a_note() {
    let hall = Served::in_play(4);
    let standby = Standby::of(&hall);
    signal(&standby.process.as_ref().unwrap().0, "-STOP");
    let run = hall.verb("result 1 1-0");
    assert!(run.code == Some(0) && run.stderr.contains("no second copy"), "{}", run.stderr);
}

#[cfg(unix)]
#[tokio::test]
async fn a_hall_that_wakes_after_a_takeover_acknowledges_no_move() {
    use flagfall_proto::v1::Report;

    use crate::support::hall::moved;

    let mut hall = Served::in_play(4);
    let standby = Standby::of(&hall);
    let mut board = hall.board(1).await;
    standby.catch_up(&hall);
    signal(hall.process(), "-STOP");
    // It waits for the sleeper's answer for longer than a sleep must last.
    standby.copy.on_folder("promote").success();
    standby.copy.done("result 2 1-0");
    signal(hall.process(), "-CONT");
    let report = Report { number: 1, game: 1, device_time_ms: 0, seen: Some(moved("e2e4", None)) };
    assert!(board.send(vec![report]).await.is_err());
    assert_eq!(wait_for("it to stop", || hall.process().try_wait().unwrap()).code(), Some(1));
}

#[test]
fn a_console_sends_again_what_the_standby_took_over_without() {
    let mut hall = Served::in_play(4);
    let (mut standby, code) = (Standby::of(&hall), hall.code());
    let mut console = Terminal::run(&format!("console --join {code}"));
    console.see("2 results to come");
    standby.stop(&hall);
    console.press("1").see("no second copy").press("5").see("pair round 2");
    console.press("n").see("DRAFT").press("nn").see("2 results to come");
    console.press("0").see("1 result to come");
    let acknowledged =
        |hall: &Served| [1, 2].map(|it| hall.rows(&format!("pairings --round {it}")));
    let before = acknowledged(&hall);
    hall.kill();

    standby.copy.on_folder("promote").success();
    standby.copy.restart();
    console.see("Sent again");
    assert_eq!(acknowledged(&standby.copy), before);
}

#[test]
fn the_next_console_sends_it_too_but_not_over_what_was_entered_meanwhile() {
    let mut hall = Served::in_play(6);
    let (mut standby, code) = (Standby::of(&hall), hall.code());
    let mut first = Terminal::run(&format!("console --join {code}"));
    first.see("3 results to come");
    standby.stop(&hall);
    first.press("11").see("1 result to come").press("q").ends();
    hall.kill();
    standby.copy.on_folder("promote").success();
    standby.copy.restart();
    standby.copy.done("result 1 0-1");

    let mut next = first.beside(&format!("console --join {}", code.at(&standby.copy.grpc)));
    next.see("This hall lacks").see("1 result to come");
    assert_eq!(results(&standby.copy), ["0-1", "1-0", "null"]);
}

#[tokio::test]
async fn a_command_that_is_sent_again_does_not_strike_another_player_who_got_the_id() {
    let mut hall = Served::in_play(4);
    let mut standby = Standby::of(&hall);
    standby.stop(&hall);
    hall.done("enter 'Late, Lena'");
    let session = hall.session().await;
    let withdraw = Action::SetWithdrawn(SetWithdrawn { player: 5, withdrawn: true });
    session.execute(withdraw, u64::MAX, "").await.unwrap();
    let lost = session.take_uncopied().remove(0);
    hall.kill();
    standby.copy.on_folder("promote").success();
    standby.copy.restart();
    standby.copy.done("enter 'Other, Otto'");
    let refusal = session.resend(lost.command, &lost.token).await.unwrap_err();
    assert!(refusal.message().contains("would not do the same"), "{refusal}");
}
