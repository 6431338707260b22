//! A server that answers as LiveChess 2's WebSocket API does.

mod api;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::io;
use std::time::Duration;

use api::Feeds;
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::Message;

use super::row::Row;
use super::{Order, Play};

/// LiveChess looks at each board about this often, in the players' time.
const SAMPLE: Duration = Duration::from_secs(1);
/// A client that falls this far behind is dropped.
const QUEUE: usize = 16_384;

struct Client {
    feeds: Feeds,
    frames: mpsc::Sender<String>,
}

impl Client {
    /// Returns whether the client is still there.
    fn send(&self, frames: Vec<String>) -> bool {
        frames.into_iter().all(|frame| self.frames.try_send(frame).is_ok())
            && !self.frames.is_closed()
    }
}

/// Serves a row of boards until the future is dropped. The first line told is `url URL`.
pub async fn livechess(
    play: Play,
    listener: TcpListener,
    mut orders: mpsc::Receiver<Order>,
    tell: impl Fn(&str),
) -> io::Result<Infallible> {
    tell(&format!("url ws://{}/api/v1.0", listener.local_addr()?));
    let period = SAMPLE.div_f64(play.speed).max(Duration::from_micros(100));
    let (mut row, mut samples) = (Row::new(play), tokio::time::interval(period));
    let (post, mut requests) = mpsc::channel(1);
    let (mut clients, mut visitors, mut is_up) = (BTreeMap::new(), 0_u64, true);
    loop {
        row.news.drain(..).for_each(|line| tell(&line));
        tokio::select! {
            accepted = listener.accept() => if let (Ok((stream, _)), true) = (accepted, is_up) {
                let (frames, queue) = mpsc::channel(QUEUE);
                visitors += 1;
                clients.insert(visitors, Client { feeds: Feeds::default(), frames });
                tokio::spawn(attend(visitors, stream, post.clone(), queue));
            },
            Some((visitor, text)) = requests.recv() => if let Some(client) = clients.get_mut(&visitor) {
                let frames = client.feeds.answer(&text, &row.tables);
                client.send(frames);
            },
            _ = samples.tick() => {
                row.advance(SAMPLE, |_, _, _| {});
                clients.retain(|_, client| {
                    let frames = client.feeds.events(&row.tables);
                    client.send(frames)
                });
            }
            Some(order) = orders.recv() => match order {
                Order::Unplug(None) => (is_up, clients) = (false, BTreeMap::new()),
                Order::Plug(None) => is_up = true,
                _ => row.obey(order, |_, _, _| {}),
            },
        }
    }
}

async fn attend(
    visitor: u64,
    stream: TcpStream,
    post: mpsc::Sender<(u64, String)>,
    mut frames: mpsc::Receiver<String>,
) -> Option<()> {
    let mut socket = tokio_tungstenite::accept_async(stream).await.ok()?;
    loop {
        tokio::select! {
            frame = frames.recv() => socket.send(Message::text(frame?)).await.ok()?,
            message = socket.next() => if let Message::Text(text) = message?.ok()? {
                post.send((visitor, text.to_string())).await.ok()?;
            },
        }
    }
}
