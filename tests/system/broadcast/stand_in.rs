//! A loopback stand-in for Lichess, with its limits and its ways of matching games and players.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderMap, StatusCode, Uri};
use serde_json::{Value, json};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position};
use tokio::sync::oneshot;

use super::team_table::matches_in;
use crate::support::hall::{Served, wait_for};

pub(super) const TOKEN: &str = "lip_InventedForTests0001";
/// Higher than an account's 120, to keep the tests short.
pub(super) const PUSHES_A_MINUTE: u32 = 2400;
const GAMES_IN_A_ROUND: usize = 100;
const BODY_BYTES: usize = 512 << 10;
/// What an ordinary account may create in a day.
const TOURNAMENTS_A_DAY: usize = 10;
const ROUNDS_A_DAY: usize = 100;
/// FIDE's list, as far as the tests go: an id, a name, a title, and standard, rapid and blitz ratings.
const FIDE_LIST: [(&str, &str, &str, [&str; 3]); 2] = [
    ("99000001", "Rookery, Ada", "IM", ["2401", "2302", "2203"]),
    ("99000002", "Pawnley, Ben", "GM", ["2601", "2502", "2403"]),
];

#[derive(Clone, Default)]
pub(super) struct Game {
    pub(super) tags: BTreeMap<String, String>,
    pub(super) moves: Vec<String>,
    /// After each ply.
    positions: Vec<Chess>,
}

impl Game {
    fn read(text: &str) -> Result<Self, String> {
        let (tags, moves) = text.split_once("\n\n").ok_or("no moves")?;
        let mut game = Self::default();
        for line in tags.lines() {
            let (name, value) = line.trim_matches(['[', ']']).split_once(' ').ok_or("bad tag")?;
            game.tags.insert(name.into(), value.trim_matches('"').into());
        }
        let outside_comments = moves.split(['{', '}']).step_by(2).flat_map(str::split_whitespace);
        for word in outside_comments.filter(|word| word.starts_with(char::is_alphabetic)) {
            let position = game.positions.last().cloned().unwrap_or_default();
            let played = word.parse::<SanPlus>().ok().and_then(|it| it.san.to_move(&position).ok());
            game.positions.push(position.play(played.ok_or("illegal move")?).unwrap());
            game.moves.push(word.into());
        }
        Ok(game)
    }

    /// A player is looked up by id, or with no id by name. The id 0 finds nobody.
    fn add_fide_details(&mut self, list: usize) {
        for side in ["White", "Black"] {
            let found = FIDE_LIST.iter().find(|(id, name, ..)| {
                let given = self.tags.get(&format!("{side}FideId"));
                given.map_or(self.tags[side] == *name, |given| given == id)
            });
            let Some(&(id, name, title, ratings)) = found else { continue };
            let details = [("", name), ("FideId", id), ("Title", title), ("Elo", ratings[list])];
            self.tags.extend(details.map(|(tag, value)| (format!("{side}{tag}"), value.into())));
        }
    }

    fn has_both_names(&self) -> bool {
        let is_a_name = |name: &String| name.chars().count() > 1 && name != "unknown";
        ["White", "Black"].iter().all(|&side| self.tags.get(side).is_some_and(is_a_name))
    }

    /// A push never removes a tag, nor moves from the end of the main line.
    fn update(&mut self, pushed: Self) {
        self.tags.extend(pushed.tags);
        if !self.moves.starts_with(&pushed.moves) {
            (self.moves, self.positions) = (pushed.moves, pushed.positions);
        }
    }

    /// The seconds on each clock before the first move.
    pub(super) fn starting_time(&self) -> Option<u32> {
        let time: u32 = self.tags.get("TimeControl")?.split('+').next()?.parse().ok()?;
        Some(if time > 180 { time } else { time * 60 })
    }

    /// By the last rule, a game without moves is taken for any other of its round.
    fn is_taken_for(&self, shown: &Self) -> bool {
        let same = |names: &[&str]| names.iter().all(|&it| self.tags.get(it) == shown.tags.get(it));
        let round = |game: &Self| game.tags["Round"].split('.').next().map(String::from);
        let same_round = same(&["Event", "Site"]) && round(self) == round(shown);
        let same_position = self.positions.iter().zip(&shown.positions).next_back();
        same(&["GameId"])
            || same_round && same(&["Board", "White", "Black"])
            || same_round && same_position.is_none_or(|(a, b)| a == b)
    }
}

#[derive(Default)]
pub(super) struct Site {
    /// The forms that created them.
    pub(super) tournaments: Vec<String>,
    /// By id: `round001` and so on.
    pub(super) rounds: BTreeMap<String, Vec<Game>>,
    pub(super) pushes: Vec<String>,
    pub(super) requests: Vec<Instant>,
    /// The answers to the next pushes, in place of taking them.
    pub(super) troubles: VecDeque<(u16, String)>,
    /// By `Board` tag, why that game is refused.
    pub(super) refusals: HashMap<String, String>,
    /// No game can be parsed.
    pub(super) cannot_parse: bool,
    /// So many of the next pushes are answered as usual, but not stored.
    pub(super) failing_syncs: u32,
    /// What the account has created today for other events.
    pub(super) other_tournaments: usize,
    pub(super) other_rounds: usize,
    pub(super) resets: usize,
    /// By round, which of FIDE's lists its tournament takes ratings from.
    lists: HashMap<String, usize>,
    /// By round, what a won and a drawn match are worth, if its tournament has a team table.
    team_scoring: HashMap<String, [f64; 2]>,
}

impl Site {
    fn answer(&mut self, path: &str, body: String) -> (u16, Value) {
        match path.split('/').collect::<Vec<_>>()[1..] {
            ["broadcast", "new"]
                if self.other_tournaments + self.tournaments.len() >= TOURNAMENTS_A_DAY =>
            {
                (429, json!({ "error": "Too many requests" }))
            }
            ["broadcast", _, "new"] if self.other_rounds + self.rounds.len() >= ROUNDS_A_DAY => {
                (429, json!({ "error": "Too many requests" }))
            }
            ["broadcast", "new"] => {
                self.tournaments.push(body);
                (200, json!({ "tour": { "id": format!("tour{:04}", self.tournaments.len()) } }))
            }
            ["broadcast", tournament, "new"] => {
                let id = format!("round{:03}", self.rounds.len() + 1);
                let form = &self.tournaments[tournament[4..].parse::<usize>().unwrap() - 1];
                let is_named = |list| form.split('&').any(|it| it == format!("info.fideTC={list}"));
                let list = ["standard", "rapid", "blitz"].into_iter().position(is_named);
                self.lists.insert(id.clone(), list.unwrap_or(0));
                if field(form, "teamTable") == Some("true") {
                    let points =
                        |name, usual| field(&body, name).map_or(usual, |it| it.parse().unwrap());
                    let scoring = [
                        points("teamCustomScoring.win", 1.0),
                        points("teamCustomScoring.draw", 0.5),
                    ];
                    self.team_scoring.insert(id.clone(), scoring);
                }
                self.rounds.insert(id.clone(), Vec::new());
                (200, json!({ "round": { "id": id } }))
            }
            ["api", "broadcast", "round", id, "reset"] if self.rounds.contains_key(id) => {
                self.rounds.insert(id.into(), Vec::new());
                self.resets += 1;
                (200, json!({ "ok": true }))
            }
            ["api", "broadcast", "round", id, "push"] if self.rounds.contains_key(id) => {
                self.pushes.push(body.clone());
                (200, json!({ "games": self.push(id, &body) }))
            }
            _ => (404, json!({ "error": "Not found" })),
        }
    }

    fn push(&mut self, round: &str, pgn: &str) -> Vec<Value> {
        let (mut shown, mut claimed) = (self.rounds[round].clone(), Vec::new());
        let take = |text: &str| {
            let mut game = match Game::read(text) {
                Ok(_) if self.cannot_parse => return json!({ "tags": {}, "error": "Cannot parse" }),
                Ok(game) => game,
                Err(error) => return json!({ "tags": {}, "error": error }),
            };
            if let Some(error) = self.refusals.get(&game.tags["Board"]) {
                return json!({ "tags": game.tags, "error": error });
            }
            let verdict = json!({ "tags": game.tags, "moves": game.moves.len() });
            if !game.has_both_names() {
                return verdict;
            }
            game.add_fide_details(self.lists[round]);
            let is_free = |place: &usize| !claimed.contains(place);
            let place = (0..shown.len()).filter(is_free).find(|&it| game.is_taken_for(&shown[it]));
            claimed.push(place.unwrap_or(shown.len()));
            match place {
                Some(place) => shown[place].update(game),
                None => shown.push(game),
            }
            verdict
        };
        let verdicts = pgn.split("\n\n[").take(GAMES_IN_A_ROUND).map(take).collect();
        match self.failing_syncs {
            0 => drop(self.rounds.insert(round.into(), shown)),
            _ => self.failing_syncs -= 1,
        }
        verdicts
    }
}

fn field<'a>(form: &'a str, name: &str) -> Option<&'a str> {
    form.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

async fn receive(
    State(site): State<Arc<Mutex<Site>>>,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> (StatusCode, String) {
    let mut site = site.lock().unwrap();
    site.requests.push(Instant::now());
    let bearer = headers["authorization"].to_str().unwrap();
    let in_the_last_minute = site.requests.iter().filter(|at| at.elapsed().as_secs() < 60).count();
    let (status, answer) = if bearer != format!("Bearer {TOKEN}") {
        (401, json!({ "error": format!("No such token: {bearer}") }).to_string())
    } else if in_the_last_minute > PUSHES_A_MINUTE as usize {
        (429, "<html>Too many requests</html>".into())
    } else if let Some(trouble) = site.troubles.pop_front_if(|_| uri.path().ends_with("/push")) {
        trouble
    } else {
        let (status, answer) = site.answer(uri.path(), body);
        (status, answer.to_string())
    };
    (StatusCode::from_u16(status).unwrap(), answer)
}

pub(super) struct StandIn {
    pub(super) address: String,
    site: Arc<Mutex<Site>>,
    /// Dropping it stops the server.
    _serving: oneshot::Sender<()>,
}

impl StandIn {
    pub(super) fn start() -> Self {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let (address, site) =
            (format!("http://{}", listener.local_addr().unwrap()), Arc::default());
        let router = axum::Router::new().fallback(axum::routing::post(receive));
        let router = router.layer(DefaultBodyLimit::max(BODY_BYTES)).with_state(Arc::clone(&site));
        let (_serving, stopped) = oneshot::channel();
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(async {
                let listener = tokio::net::TcpListener::from_std(listener).unwrap();
                tokio::spawn(axum::serve(listener, router).into_future());
                stopped.await.ok();
            });
        });
        Self { address, site, _serving }
    }

    /// Tells a hall that this is Lichess, and only then gives it a token.
    pub(super) fn take_from(&self, hall: &Served) {
        hall.done(&format!("lichess-server --address {} --pushes {PUSHES_A_MINUTE}", self.address));
        give_token(hall, TOKEN);
    }

    pub(super) fn site(&self) -> MutexGuard<'_, Site> {
        self.site.lock().unwrap()
    }

    #[track_caller]
    pub(super) fn when<T>(&self, look: impl Fn(&Site) -> Option<T>) -> T {
        wait_for("Lichess to get something", || look(&self.site()))
    }

    /// Waits until the game on a board, counted from 1, has this tag, and gives the game.
    #[track_caller]
    pub(super) fn tags(&self, round: &str, board: usize, name: &str, value: &str) -> Game {
        self.when(|site| {
            let game = site.rounds.get(round)?.get(board - 1)?;
            (game.tags.get(name)? == value).then(|| game.clone())
        })
    }

    /// Waits until a round's team table has these lines.
    #[track_caller]
    pub(super) fn shows_matches(&self, round: &str, lines: &[&str]) {
        self.when(|site| {
            (matches_in(site.rounds.get(round)?, *site.team_scoring.get(round)?) == lines)
                .then_some(())
        });
    }

    /// Waits until a round shows these moves on this board, counted from 1.
    #[track_caller]
    pub(super) fn shows(&self, round: &str, board: usize, moves: &str) {
        self.when(|site| {
            (site.rounds.get(round)?.get(board - 1)?.moves.join(" ") == moves).then_some(())
        });
    }
}

/// From a file as Notepad saves it.
pub(super) fn give_token(hall: &Served, token: &str) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("\u{feff}{token}\r\n")).unwrap();
    hall.done(&format!("lichess-token '{}'", file.path().display()));
}
