//! Spectators, who note when they first saw each ply.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde::Deserialize;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};

use crate::players::Played;

const BOARDS_EACH: u32 = 12;
const STALLED_BUFFER_BYTES: u32 = 4096;

#[derive(Deserialize)]
struct Game {
    board: u32,
    plies: u32,
}

struct Spectator {
    boards: RangeInclusive<u32>,
    /// In order of arrival.
    seen: Mutex<Vec<(Game, Instant)>>,
}

pub(crate) struct Crowd(Vec<Arc<Spectator>>);

async fn open_stream(socket: TcpSocket, address: &str, query: &str) -> TcpStream {
    let mut stream = socket.connect(address.parse().unwrap()).await.unwrap();
    let request = format!("GET /api/stream?{query} HTTP/1.1\r\nhost: {address}\r\n\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    stream
}

/// The hall cuts its chunks between events, so their sizes are just other lines to pass over.
async fn next_game(stream: &mut BufReader<TcpStream>, line: &mut String) -> Option<Game> {
    loop {
        let is_game = line == "event: game\n";
        line.clear();
        stream.read_line(line).await.ok().filter(|&bytes| bytes > 0)?;
        if is_game {
            return serde_json::from_str(line.strip_prefix("data: ")?).ok();
        }
    }
}

impl Crowd {
    /// Returns once each has the present state of its boards.
    pub(crate) async fn gather(address: &str, streams: u32, boards: u32) -> Self {
        let mut spectators = Vec::new();
        for number in 0..streams {
            let first = 1 + number % (boards - BOARDS_EACH + 1);
            let last = first + BOARDS_EACH - 1;
            let query = format!("section=1&boards={first}-{last}");
            let stream = open_stream(TcpSocket::new_v4().unwrap(), address, &query).await;
            let (mut stream, mut line) = (BufReader::new(stream), String::new());
            for _ in first..=last {
                next_game(&mut stream, &mut line).await.expect("the stream begins");
            }
            let spectator = Arc::new(Spectator { boards: first..=last, seen: Mutex::default() });
            spectators.push(spectator.clone());
            tokio::spawn(async move {
                while let Some(game) = next_game(&mut stream, &mut line).await {
                    spectator.seen.lock().unwrap().push((game, Instant::now()));
                }
            });
        }
        Self(spectators)
    }

    /// For each move and each spectator of its board, when they first saw the game that far on.
    pub(crate) fn deliveries<'a>(
        &self,
        played: &'a [Played],
    ) -> Vec<(&'a Played, Option<Instant>)> {
        let mut by_board: HashMap<u32, Vec<&Played>> = HashMap::new();
        played.iter().for_each(|it| by_board.entry(it.board).or_default().push(it));
        let mut deliveries = Vec::new();
        for spectator in &self.0 {
            let seen = std::mem::take(&mut *spectator.seen.lock().unwrap());
            for &played in spectator.boards.clone().filter_map(|it| by_board.get(&it)).flatten() {
                let shows_it = |game: &Game| game.board == played.board && game.plies >= played.ply;
                deliveries.push((played, seen.iter().find(|it| shows_it(&it.0)).map(|it| it.1)));
            }
        }
        deliveries
    }
}

/// Streams that ask for the most there is, and never read.
pub(crate) async fn stall(address: &str, streams: u32) -> Vec<TcpStream> {
    let mut stalled = Vec::new();
    for _ in 0..streams {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_recv_buffer_size(STALLED_BUFFER_BYTES).unwrap();
        stalled.push(open_stream(socket, address, "moves").await);
    }
    stalled
}
