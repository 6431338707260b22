//! A bridge, and emulated boards for it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Command, Stdio};

use flagfall_formats::pgn;
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, WebSocket};

use super::hall::{PATIENCE, Running, Served, wait_for, words};
use super::{command, files_under};

/// `flagfall emulate`.
pub(crate) struct Emulator {
    process: Running,
    news: Lines<BufReader<ChildStdout>>,
    /// Its port or URL.
    pub(crate) address: String,
}

impl Emulator {
    pub(crate) fn start(arguments: &str) -> Self {
        Self::run(command(words(&format!("emulate {arguments}"))))
    }

    pub(crate) fn run(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut news = BufReader::new(child.stdout.take().unwrap()).lines();
        let first = news.next().expect("the emulator starts").unwrap();
        Self { process: Running(child), news, address: first.split_once(' ').unwrap().1.into() }
    }

    pub(crate) fn order(&mut self, line: &str) {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Waits for a line that begins like this.
    #[track_caller]
    pub(crate) fn says(&mut self, news: &str) {
        assert!(self.news.any(|line| line.unwrap().starts_with(news)), "no {news:?}");
    }
}

/// `flagfall bridge`, with an outbox of its own.
pub(crate) struct Bridge {
    process: Option<Running>,
    command: Command,
    folder: TempDir,
}

impl Bridge {
    pub(crate) fn start(hall: &Served, boards: &str) -> Self {
        Self::run(command(words(&format!("bridge --join {} {boards}", hall.code()))))
    }

    pub(crate) fn run(mut command: Command) -> Self {
        let folder = TempDir::new().unwrap();
        command.current_dir(&folder).env_remove("RUST_LOG");
        let mut bridge = Self { process: None, command, folder };
        bridge.restart();
        bridge
    }

    /// With SIGKILL.
    pub(crate) fn kill(&mut self) {
        self.process = None;
    }

    /// Kills it if it runs, and starts it again with an empty log.
    pub(crate) fn restart(&mut self) {
        self.kill();
        let log = std::fs::File::create(self.folder.path().join("log")).unwrap();
        self.process = Some(Running(self.command.stderr(log).spawn().unwrap()));
    }

    pub(crate) fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.folder.path().join("log")).unwrap()).into()
    }

    /// Waits until its log has this text so many times. The bridge must stay up.
    #[track_caller]
    pub(crate) fn logs(&mut self, text: &str, times: usize) {
        wait_for(text, || {
            let (log, ended) = (self.log(), self.process.as_mut().unwrap().0.try_wait().unwrap());
            assert!(ended.is_none() && !log.contains("panicked"), "the bridge failed");
            (log.matches(text).count() >= times).then_some(())
        });
    }

    pub(crate) fn outbox(&self) -> PathBuf {
        self.folder.path().join("flagfall-outbox")
    }

    /// Waits until the outboxes have grown by so many bytes.
    pub(crate) fn records(&self, bytes: u64) {
        let before = size(&self.outbox());
        wait_for("reports in the outbox", || {
            (size(&self.outbox()) >= before + bytes).then_some(())
        });
    }
}

impl Drop for Bridge {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the bridge's log:\n{}", self.log());
        }
    }
}

fn size(folder: &Path) -> u64 {
    files_under(folder).iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
}

/// A server for a test that speaks as LiveChess by itself.
pub(crate) struct Socket(TcpListener);

impl Socket {
    pub(crate) fn listen() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    /// What points a bridge at it.
    pub(crate) fn option(&self) -> String {
        format!("--livechess {}", self.0.local_addr().unwrap())
    }

    pub(crate) fn accept_bytes(&self) -> TcpStream {
        let (stream, _) = wait_for("the bridge to connect", || self.0.accept().ok());
        stream.set_nonblocking(false).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    pub(crate) fn accept(&self) -> WebSocket<TcpStream> {
        tungstenite::accept(self.accept_bytes()).unwrap()
    }
}

/// Puts the emulators' boards on tables from 1, once the hall has heard of them.
pub(crate) fn place(hall: &Served, bridge: &mut Bridge, boards: usize) {
    bridge.logs("has no table yet", boards);
    hall.done(&format!("place-boards 1-{boards}"));
    bridge.logs(": round 1, ", boards);
}

/// Waits until every game of the round has at least so many plies.
#[track_caller]
pub(crate) fn plies_reach(hall: &Served, least: u32) {
    let reached = |plies: &String| plies.parse().is_ok_and(|plies: u32| plies >= least);
    slowly("moves", hall, || hall.column("boards", "plies").iter().all(reached));
}

/// Each look starts a process, which must leave the boards their share of the machine.
#[track_caller]
pub(crate) fn slowly(what: &str, hall: &Served, mut holds: impl FnMut() -> bool) {
    let began = std::time::Instant::now();
    while !holds() {
        let state = || hall.done("boards") + &hall.done("alerts");
        assert!(began.elapsed() < PATIENCE / 2, "gave up waiting for {what}:\n{}", state());
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
}

/// Confirms the signalled results, and asserts that the round's moves and results are those of the
/// file. Returns the share of its clock times that came through, to the second.
#[track_caller]
pub(crate) fn comes_out_as_played(hall: &Served, file: &Path) -> f64 {
    let played = pgn::read(&std::fs::read(file).unwrap()).unwrap();
    let proposed = |game: &pgn::Game| format!("{}?", game.result);
    slowly("the results", hall, || {
        let states = hall.column("boards", "state");
        states.iter().zip(&played).all(|(state, game)| state.starts_with(&proposed(game)))
    });
    let tables = hall.column("boards", "table");
    for table in &tables {
        hall.done(&format!("confirm {table}"));
    }
    let exported = pgn::read(hall.export("pgn").as_bytes()).unwrap();
    assert_eq!(exported.len(), tables.len());
    let (mut timed, mut agreeing) = (0, 0);
    for ((exported, played), table) in exported.iter().zip(&played).zip(&tables) {
        let moves =
            |game: &pgn::Game| Vec::from_iter(game.moves.iter().map(|it| it.played.to_string()));
        assert_eq!(
            (moves(exported), exported.result),
            (moves(played), played.result),
            "table {table}"
        );
        // Now and then the simulated hands play with no clock attached.
        let has_clock = exported.moves.iter().any(|ply| ply.clock.is_some());
        for (exported, played) in exported.moves.iter().zip(&played.moves).filter(|_| has_clock) {
            timed += u32::from(played.clock.is_some());
            agreeing += u32::from(played.clock.is_some() && exported.clock == played.clock);
        }
    }
    f64::from(agreeing) / f64::from(timed)
}

/// Plays a file's first twelve games over one damaged bus. In mid-round the hall is killed, then
/// the bridge, and the hall comes back last.
pub(crate) fn twelve_boards_through_an_outage(file: &Path, speed: u32) -> f64 {
    let mut hall = Served::in_play(24);
    let games = format!("--games '{}' --speed {speed}", file.display());
    let mut row = Emulator::start(&format!("dgt --boards 12 --damage 0.0005 {games}"));
    let mut bridge = Bridge::start(&hall, &format!("--serial {}", row.address));
    place(&hall, &mut bridge, 12);
    row.order("go");
    plies_reach(&hall, 2);

    hall.kill();
    bridge.logs("the hall is out of reach", 1);
    bridge.records(3_000);
    bridge.restart();
    bridge.logs("12 boards answer; the hall is out of reach", 1);

    hall.restart();
    row.says("over");
    comes_out_as_played(&hall, file)
}
