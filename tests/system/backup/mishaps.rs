//! A killed process, flipped bytes and a full disk.
//!
//! `FLAGFALL_KILLS` and `FLAGFALL_FLIPS` ask for longer runs.

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Command, EventDetails, Report};
use shakmaty::{CastlingMode, Chess, Position};
use tokio::sync::mpsc;

use crate::support::files_under;
use crate::support::hall::{Board, Served, moved, repeats};

const BOARDS_AT_ONCE: usize = 8;

fn random_game(rng: &mut Rng) -> Vec<String> {
    let mut position = Chess::default();
    let moves = std::iter::from_fn(|| {
        let chosen = rng.choice(position.legal_moves())?;
        position.play_unchecked(chosen);
        Some(chosen.to_uci(CastlingMode::Standard).to_string())
    });
    moves.take(120).collect()
}

/// Returns how many moves were acknowledged by the time the hall or the game ended.
async fn play_on(mut board: Board, game: Vec<String>, progress: mpsc::UnboundedSender<()>) -> u64 {
    while let Some(uci) = game.get(board.next_number as usize - 1) {
        let (number, game) = (board.next_number, board.assignment.game);
        let report = Report { number, game, device_time_ms: 0, seen: Some(moved(uci, None)) };
        if board.send(vec![report]).await.is_err() {
            break;
        }
        progress.send(()).ok();
    }
    board.next_number - 1
}

/// Renames the event until the hall ends, and returns the revisions that were acknowledged.
async fn command_on(session: flagfall_proto::Session, life: u32) -> Vec<u64> {
    let mut revisions = Vec::new();
    loop {
        let name = format!("Event {life}.{}", revisions.len());
        let action =
            Action::DescribeEvent(EventDetails { name: name.clone(), ..Default::default() });
        let command = Command {
            request_id: name,
            seen_revision: u64::MAX,
            action: Some(action),
            ..Default::default()
        };
        match session.client().execute(command).await {
            Ok(receipt) => revisions.push(receipt.into_inner().revision),
            Err(_) => return revisions,
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hall_that_is_killed_under_load_keeps_all_that_it_acknowledged() {
    let (kills, mut rng) = (repeats("FLAGFALL_KILLS", 6), Rng::with_seed(1));
    let tables = kills.max(BOARDS_AT_ONCE as u32);
    let mut hall = Served::with_section(2, "--rounds 3");
    let list = hall.path().join("more.csv");
    fs::write(
        &list,
        (3..=2 * tables).fold("name\n".to_owned(), |all, n| all + &format!("Player {n:03}\n")),
    )
    .unwrap();
    for verb in [&format!("import '{}'", list.display()), "pair", "publish --start"] {
        hall.done(verb);
    }
    let games: Vec<_> = (0..tables).map(|_| random_game(&mut rng)).collect();
    let (mut acknowledged, mut commands) = (vec![0; games.len()], 0);
    for life in 0..kills {
        let (progress, mut heard) = mpsc::unbounded_channel();
        let mut boards = Vec::new();
        for index in rng.choose_multiple(0..games.len(), BOARDS_AT_ONCE) {
            boards.push((index, hall.board(index as u32 + 1).await));
        }
        let arbiter = tokio::spawn(command_on(hall.session().await, life));
        let boards: Vec<_> = (boards.into_iter())
            .map(|(index, board)| {
                (index, tokio::spawn(play_on(board, games[index].clone(), progress.clone())))
            })
            .collect();
        drop(progress);
        for _ in 0..rng.u8(1..60) {
            heard.recv().await;
        }
        hall.kill();
        for (index, board) in boards {
            let through = board.await.unwrap();
            assert!(
                through >= acknowledged[index],
                "board {} lost moves in life {life}",
                index + 1
            );
            acknowledged[index] = through;
        }
        let revisions = arbiter.await.unwrap();
        hall.restart();
        if let Some(last) = revisions.len().checked_sub(1) {
            let name = hall.records_when(|_| true).await.event.name.clone();
            assert!(
                [last, last + 1].iter().any(|count| name == format!("Event {life}.{count}")),
                "{name}"
            );
        }
        commands += revisions.len();
    }
    for (index, game) in games.iter().enumerate().filter(|(index, _)| acknowledged[*index] > 0) {
        let held = hall.column(&format!("game {}", index + 1), "uci");
        assert!(
            game.starts_with(&held) && held.len() as u64 >= acknowledged[index],
            "board {}",
            index + 1
        );
    }
    hall.kill();
    hall.on_folder("verify").success();
    println!("{kills} kills: {} moves and {commands} commands", acknowledged.iter().sum::<u64>());
}

/// What the event shows, or the refusal; and whatever was said beside it.
fn look_at(hall: &Served) -> (Option<String>, String) {
    let (mut shown, mut said) = (String::new(), String::new());
    for verb in ["standings", "game 1"] {
        let run = hall.verb(verb);
        said += &run.stderr;
        assert!(
            matches!(run.code, Some(0 | 3 | 5)) && !said.contains("panicked"),
            "{:?}: {said}",
            run.code
        );
        if run.code != Some(0) {
            return (None, said);
        }
        shown += &run.stdout;
    }
    (Some(shown), said)
}

#[tokio::test]
async fn one_flipped_byte_anywhere_in_the_folder_changes_nothing_or_is_reported() {
    let mut hall = Served::in_play(6);
    hall.board(1).await.play("e2e4 c7c5 g1f3").await;
    for result in ["1 1-0", "2 0-1", "3 1/2"] {
        hall.done(&format!("result {result}"));
    }
    hall.kill();
    let (whole, _) = look_at(&hall);
    assert!(whole.as_ref().is_some_and(|shown| shown.contains("g1f3")));

    let files: Vec<_> =
        files_under(hall.path()).into_iter().map(|file| (fs::read(&file).unwrap(), file)).collect();
    let (mut rng, mut tally) = (Rng::with_seed(1), BTreeMap::new());
    for turn in 0..repeats("FLAGFALL_FLIPS", 12) {
        // A third each for the journal and the store, and a third for every file alike.
        let wanted = ["journal", "db", ""][turn as usize % 3];
        let candidates =
            files.iter().filter(|(bytes, file)| file.ends_with(wanted) && !bytes.is_empty());
        let (bytes, target) = rng.choice(candidates.collect::<Vec<_>>()).unwrap();
        let place = rng.usize(..=bytes.iter().rposition(|&byte| byte != 0).unwrap());
        let copy = Served::unstarted();
        for (bytes, file) in &files {
            let (mut bytes, path) =
                (bytes.clone(), copy.path().join(file.strip_prefix(hall.path()).unwrap()));
            if file == target {
                bytes[place] ^= rng.u8(1..);
            }
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        let (shown, said) = look_at(&copy);
        let is_reported = ["damaged", "acknowledged", "not a Flagfall journal"]
            .iter()
            .any(|it| said.contains(it));
        assert!(shown == whole || is_reported, "byte {place} of {target:?}: {said}");
        let outcome = match shown {
            None => "refused",
            _ if shown == whole => "unchanged",
            Some(_) => "last write cut off, with a warning",
        };
        *tally.entry(outcome).or_insert(0) += 1;
    }
    println!("{tally:?}");
    assert!(tally.contains_key("refused") && tally.contains_key("unchanged"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_stops_acknowledging_tells_the_consoles_and_keeps_serving() {
    use super::results;
    use crate::support::hall::wait_for;

    let mut hall = Served::in_play(6);
    hall.done("result 1 1-0");
    let (mut watcher, mut board) =
        (hall.session().await.watch().await.unwrap(), hall.board(3).await);
    let room = hall.journal().len() as u64 + 10;
    rlimit::prlimit(hall.process().id() as i32, rlimit::Resource::FSIZE, Some((room, room)), None)
        .unwrap();

    let report = Report { number: 1, game: 3, device_time_ms: 0, seen: Some(moved("e2e4", None)) };
    assert_eq!(board.send(vec![report]).await.unwrap_err().code(), tonic::Code::Unavailable);
    while !watcher.latest().fault.contains("cannot write its journal") {
        watcher.advance().await.unwrap();
    }
    assert!(hall.verb("result 2 0-1").stderr.contains("cannot write its journal"));
    assert_eq!(results(&hall), ["1-0", "null", "null"]);
    wait_for("the public site", || hall.get("/round/1.pgn").contains("1-0").then_some(()));
    let drive = tempfile::tempdir().unwrap();
    hall.done(&format!("backup '{}'", drive.path().join("rescued.zip").display()));

    hall.restart();
    hall.done("result 2 0-1");
    assert_eq!(results(&hall), ["1-0", "0-1", "null"]);
}
