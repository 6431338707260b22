//! Boards that play random legal moves, and note when each was acknowledged.

use std::time::{Duration, Instant};

use flagfall_proto::v1::Report;
use flagfall_proto::v1::report::Seen;
use shakmaty::{CastlingMode, Chess, Position};
use tokio::task::JoinSet;

use crate::support::hall::{Board, Served, moved};

/// Played at once, so that the games measured are as long as in mid-round.
const OPENING_PLIES: u32 = 60;
/// A ply takes up to this long, so 3 s on average. A game of 3+2 allows about twice that.
const LONGEST_THOUGHT_MS: u64 = 6_000;

pub(crate) struct Played {
    pub(crate) board: u32,
    pub(crate) ply: u32,
    pub(crate) sent: Instant,
    pub(crate) acknowledged: Instant,
}

struct Table {
    link: Board,
    position: Chess,
    plies: u32,
    random: fastrand::Rng,
}

impl Table {
    fn next_move(&mut self) -> Seen {
        let mut moves = self.position.legal_moves();
        moves.retain(|&mut it| !self.position.clone().play(it).unwrap().is_game_over());
        let chosen = self.random.choice(moves).expect("a move that does not end the game");
        self.position.play_unchecked(chosen);
        self.plies += 1;
        moved(&chosen.to_uci(CastlingMode::Standard).to_string(), Some(180_000 - 500 * self.plies))
    }

    async fn open(&mut self) {
        let (first, game) = (self.link.next_number, self.link.assignment.game);
        let report = |ply| {
            let seen = Some(self.next_move());
            Report { number: first + u64::from(ply), game, device_time_ms: 0, seen }
        };
        let reports = (0..OPENING_PLIES).map(report).collect();
        self.link.send(reports).await.unwrap();
    }

    async fn play_until(&mut self, end: Instant) -> Vec<Played> {
        let mut played = Vec::new();
        loop {
            let thought = Duration::from_millis(self.random.u64(..LONGEST_THOUGHT_MS));
            if Instant::now() + thought > end {
                return played;
            }
            tokio::time::sleep(thought).await;
            let (seen, sent) = (self.next_move(), Instant::now());
            self.link.report(seen).await;
            let (board, ply) = (self.link.assignment.board, self.plies);
            played.push(Played { board, ply, sent, acknowledged: Instant::now() });
        }
    }
}

pub(crate) struct Players(Vec<Table>);

impl Players {
    pub(crate) async fn seat(hall: &Served, boards: u32) -> Self {
        let mut tables = Vec::new();
        for number in 1..=boards {
            let (link, random) =
                (hall.board(number).await, fastrand::Rng::with_seed(number.into()));
            let mut table = Table { link, position: Chess::default(), plies: 0, random };
            table.open().await;
            tables.push(table);
        }
        Self(tables)
    }

    pub(crate) async fn play(&mut self, length: Duration) -> Vec<Played> {
        let end = Instant::now() + length;
        let play = |mut table: Table| async move { (table.play_until(end).await, table) };
        let games: JoinSet<_> = self.0.drain(..).map(play).collect();
        let (played, tables): (Vec<_>, _) = games.join_all().await.into_iter().unzip();
        self.0 = tables;
        played.into_iter().flatten().collect()
    }
}
