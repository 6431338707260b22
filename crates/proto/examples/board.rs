//! A whole device: each line typed, such as `e2e4`, reaches the hall exactly once as a move.
//!
//! ```sh
//! cargo run -p flagfall-proto --example board -- JOIN_CODE TABLE
//! ```
//!
//! Its log is in memory, so each run starts a new one. `docs/board-protocol.md` is the guide.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use flagfall_proto::v1::board_service_client::BoardServiceClient;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{FromBoard, Hello, MoveSeen, Report, Reports, from_board, to_board};
use flagfall_proto::{Connection, JoinCode};
use tokio::sync::mpsc;
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Code, Status};

const LARGEST_BATCH: usize = 256;

struct Board {
    hello: Hello,
    /// The game at the table, as last heard.
    game: u32,
    /// Report `n` is at index `n - 1`.
    log: Vec<Report>,
    started: Instant,
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let [_, code, table] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a join code and a table".into());
    };
    let (typed, moves) = mpsc::channel(1);
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|it| typed.blocking_send(it))
    });
    Ok(play(&code.parse()?, table.parse()?, moves).await?)
}

/// Reports the moves until they end and the hall has them all.
pub(crate) async fn play(
    code: &JoinCode,
    table: u32,
    mut moves: mpsc::Receiver<String>,
) -> Result<(), Status> {
    let log = RandomState::new().hash_one(table).max(1);
    let hello = Hello { device: format!("example-{table}"), log, table, ..Hello::default() };
    let mut board = Board { hello, game: 0, log: Vec::new(), started: Instant::now() };
    while let Err(status) = board.converse(code, &mut moves).await {
        use Code::{Aborted, InvalidArgument, NotFound, OutOfRange};
        use Code::{PermissionDenied, Unauthenticated};
        if let Aborted | InvalidArgument | NotFound | OutOfRange | PermissionDenied
        | Unauthenticated = status.code()
        {
            return Err(status);
        }
        eprintln!("{}; trying again", status.message());
        let jitter = RandomState::new().hash_one(table) % 1000;
        tokio::time::sleep(Duration::from_millis(200 + jitter)).await;
    }
    Ok(())
}

impl Board {
    async fn converse(
        &mut self,
        code: &JoinCode,
        moves: &mut mpsc::Receiver<String>,
    ) -> Result<(), Status> {
        let (outgoing, queue) = mpsc::channel(1);
        // If the stream has closed, the incoming side says why.
        let send = async |message| drop(outgoing.send(FromBoard { message: Some(message) }).await);
        send(from_board::Message::Hello(self.hello.clone())).await;
        let connection =
            Connection::open(code).await.map_err(|error| Status::unavailable(error.to_string()))?;
        let mut client = BoardServiceClient::new(connection);
        let mut incoming = client.link(ReceiverStream::new(queue)).await?.into_inner();

        // How many reports the hall has. `None` while it owes a welcome or an acknowledgement.
        let (mut held, mut is_typing) = (None, true);
        loop {
            if let Some(from) = held.take_if(|held| *held < self.log.len()) {
                let reports = self.log[from..].iter().take(LARGEST_BATCH).cloned().collect();
                send(from_board::Message::Reports(Reports { reports })).await;
            } else if held.is_some() && !is_typing {
                return Ok(());
            }
            tokio::select! {
                line = moves.recv(), if is_typing && self.game != 0 => match line {
                    Some(uci) => self.record(Seen::Move(MoveSeen { uci, clock_ms: None })),
                    None => is_typing = false,
                },
                message = incoming.message() => {
                    let message = message?.ok_or(Status::unavailable("the hall hung up"))?;
                    held = self.hear(message.message).map(|count| count as usize).or(held);
                }
            }
        }
    }

    fn record(&mut self, seen: Seen) {
        self.log.push(Report {
            number: self.log.len() as u64 + 1,
            game: self.game,
            device_time_ms: self.started.elapsed().as_millis() as u64,
            seen: Some(seen),
        });
    }

    /// Returns how many reports the hall has, if the message says.
    fn hear(&mut self, message: Option<to_board::Message>) -> Option<u64> {
        match message? {
            to_board::Message::Welcome(welcome) => {
                // An arbiter may move the device from now on, and a reconnection must not undo that.
                self.hello.table = 0;
                self.hello.epoch = self.hello.epoch.max(welcome.epoch);
                Some(welcome.next_number.saturating_sub(1))
            }
            to_board::Message::Acknowledgement(acknowledgement) => Some(acknowledgement.through),
            to_board::Message::Assignment(assignment) => {
                self.game = assignment.game;
                match assignment.white.zip(assignment.black) {
                    Some((white, black)) => println!("{} - {}", white.name, black.name),
                    None => println!("no game at this table yet"),
                }
                None
            }
        }
    }
}
