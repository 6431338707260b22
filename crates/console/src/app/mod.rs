//! The console's state, and what each message does to it.

mod acts;
mod cursor;
mod focus;
pub(crate) mod keys;
mod work;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use flagfall_proto::Records;
use flagfall_proto::v1::{Moves, Standings, Update};

pub(crate) use cursor::Cursor;
pub(crate) use work::{Done, Job, Query, Task};

use crate::Options;
use crate::overlays::Overlay;
use crate::theme::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    Hall,
    Pairings,
    Standings,
    Players,
    Alerts,
}

impl Screen {
    pub(crate) const ALL: [Self; 5] =
        [Self::Hall, Self::Pairings, Self::Standings, Self::Players, Self::Alerts];
}

// Few are ever queued, so their size does not matter.
#[allow(clippy::large_enum_variant)]
pub(crate) enum Message {
    Key(KeyEvent),
    Paste(String),
    /// The event has changed. The update has no records in it.
    Update(Records, Update),
    Lost(String),
    Done(Box<Done>),
    Standings(Standings),
    Moves(Moves),
}

pub(crate) enum Effect {
    Work(Box<Job>),
    Fetch(Query),
    Quit,
}

/// One game looked at closely, over whichever screen it was opened from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenGame {
    pub(crate) id: u32,
    /// How many plies are shown. `None` follows the play.
    pub(crate) ply: Option<usize>,
}

pub(crate) struct App {
    pub(crate) records: Records,
    /// The hall's health, and who we are.
    pub(crate) hall: Update,
    /// Why the hall is out of reach.
    pub(crate) lost: Option<String>,
    /// The hall's time, which the shell keeps running between updates.
    pub(crate) now_ms: i64,
    pub(crate) theme: Theme,
    pub(crate) hosting: bool,

    pub(crate) screen: Screen,
    pub(crate) game: Option<OpenGame>,
    pub(crate) overlay: Option<Overlay>,
    pub(crate) section: u32,
    /// The round looked at. `None` follows the latest.
    pub(crate) round: Option<u32>,
    cursors: [Cursor; Screen::ALL.len()],
    /// How the last frame laid out its list: items in a row, and rows on a page.
    pub(crate) layout: std::cell::Cell<(usize, usize)>,

    pub(crate) standings: Option<Standings>,
    pub(crate) moves: Option<Moves>,
    fetched: Option<Query>,

    /// What was last done.
    pub(crate) notice: String,
    /// What was not done. These stay until cleared, so that typing ahead cannot hide one.
    pub(crate) failures: Vec<String>,
    effects: Vec<Effect>,
}

impl App {
    pub(crate) fn new(options: Options) -> Self {
        Self {
            records: Records::default(),
            hall: Update::default(),
            lost: None,
            now_ms: 0,
            theme: Theme { ascii: options.ascii, colour: !options.monochrome },
            hosting: options.hosting,
            screen: Screen::Hall,
            game: None,
            overlay: None,
            section: 0,
            round: None,
            cursors: Default::default(),
            layout: (1, 1).into(),
            standings: None,
            moves: None,
            fetched: None,
            notice: options.greeting,
            failures: options.warnings,
            effects: Vec::new(),
        }
    }

    pub(crate) fn update(&mut self, message: Message) -> Vec<Effect> {
        match message {
            Message::Key(key) => self.press(key),
            Message::Paste(text) => self.paste(&text),
            Message::Update(records, hall) => self.take_update(records, hall),
            Message::Lost(cause) => (self.lost, self.fetched) = (Some(cause), None),
            Message::Done(done) => self.finish(*done),
            Message::Standings(standings) => self.standings = Some(standings),
            Message::Moves(moves) => self.moves = Some(moves),
        }
        self.settle();
        std::mem::take(&mut self.effects)
    }

    fn take_update(&mut self, records: Records, hall: Update) {
        let round_before = self.shown_round().map(|round| round.id);
        (self.records, self.now_ms, self.hall, self.lost) = (records, hall.sent_at_ms, hall, None);
        if self.shown_round().map(|round| round.id) != round_before {
            self.cursors[Screen::Pairings as usize] = Cursor::default();
        }
    }

    fn press(&mut self, key: KeyEvent) {
        if key.modifiers.contains(KeyModifiers::CONTROL) && key.code == KeyCode::Char('c') {
            return self.act(keys::Act::Quit);
        }
        if let Some(overlay) = self.overlay.take() {
            return overlay.press(key, self);
        }
        if key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) {
            return;
        }
        if let Some(binding) =
            keys::available(self).find(|binding| binding.keys.contains(&key.code))
        {
            self.act(binding.act);
        }
    }

    /// Outside a text field, pasted text would act as a string of commands.
    fn paste(&mut self, text: &str) {
        for letter in
            text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter })
        {
            if let Some(overlay) = self.overlay.take_if(|overlay| overlay.takes_text()) {
                overlay.press(KeyCode::Char(letter).into(), self);
            }
        }
    }

    /// Keeps everything that points into the records pointing at something.
    fn settle(&mut self) {
        if self.records.sections.get(self.section).is_none() {
            self.section = self.records.sections.iter().next().map_or(0, |section| section.id);
        }
        self.round =
            self.round.filter(|&number| self.records.round(self.section, number).is_some());
        self.game = self.game.filter(|game| self.records.games.get(game.id).is_some());
        let keys = self.list_keys();
        self.cursors[self.screen as usize].settle(&keys);
        let wanted = self.wanted().filter(|_| self.lost.is_none());
        if let Some(query) = wanted.filter(|&query| Some(query) != self.fetched) {
            self.fetched = Some(query);
            self.effects.push(Effect::Fetch(query));
        }
    }

    pub(crate) fn cursor(&self) -> Cursor {
        self.cursors[self.screen as usize]
    }

    pub(crate) fn quit(&mut self) {
        self.effects.push(Effect::Quit);
    }
}
