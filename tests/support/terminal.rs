//! The real binary on a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use tempfile::TempDir;

use super::hall::{PATIENCE, wait_for, words};

/// The console wraps each frame in a synchronised update.
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

struct Display {
    parser: vt100::Parser,
    /// When the last frame was complete. `None` in the middle of one.
    drawn_at: Option<Instant>,
}

pub(crate) struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    display: Arc<(Mutex<Display>, Condvar)>,
    folder: Arc<TempDir>,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    /// Runs `flagfall` with these arguments at 80 by 24.
    pub(crate) fn run(arguments: &str) -> Self {
        Self::of_size(arguments, 80, 24)
    }

    /// It runs in a folder of its own, which also takes the place of the user's files.
    pub(crate) fn of_size(arguments: &str, cols: u16, rows: u16) -> Self {
        Self::in_folder(arguments, cols, rows, Arc::new(TempDir::new().unwrap()))
    }

    /// Runs `flagfall` as the same user on the same machine.
    pub(crate) fn beside(&self, arguments: &str) -> Self {
        Self::in_folder(arguments, 80, 24, self.folder.clone())
    }

    fn in_folder(arguments: &str, cols: u16, rows: u16, folder: Arc<TempDir>) -> Self {
        let size = PtySize { rows, cols, ..Default::default() };
        let pty = portable_pty::native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_flagfall"));
        command.args(words(arguments));
        command.cwd(folder.path());
        let preferences = folder.path().join("console.json");
        if !preferences.exists() {
            std::fs::write(&preferences, r#"{"keys_chosen": true}"#).unwrap();
        }
        command.env("FLAGFALL_PREFERENCES", preferences);
        command.env("FLAGFALL_RATING_LIST", folder.path().join("rating-list"));
        ["DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR"]
            .into_iter()
            .for_each(|name| command.env_remove(name));
        let child = pty.slave.spawn_command(command).unwrap();
        let display = Display { parser: vt100::Parser::new(rows, cols, 0), drawn_at: None };
        let display = Arc::new((Mutex::new(display), Condvar::new()));
        let (mut output, shared) = (pty.master.try_clone_reader().unwrap(), display.clone());
        std::thread::spawn(move || {
            let (mut bytes, mut tail) = ([0; 1 << 16], Vec::<u8>::new());
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                tail.extend(&bytes[..length]);
                tail.drain(..tail.len().saturating_sub(END_OF_FRAME.len()));
                let mut display = shared.0.lock().unwrap();
                display.drawn_at = (tail == END_OF_FRAME).then(Instant::now);
                display.parser.process(&bytes[..length]);
                shared.1.notify_all();
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        Self { child, keyboard, display, folder, _master: pty.master }
    }

    /// Its working folder.
    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Types all of it at once, as fast fingers would. `\r` is Enter.
    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits for a whole frame of which `holds` is true, and returns it with when it was drawn.
    #[track_caller]
    pub(crate) fn frame_when(&self, what: &str, holds: impl Fn(&str) -> bool) -> (String, Instant) {
        let (display, changed) = &*self.display;
        let is_awaited =
            |it: &mut Display| it.drawn_at.is_none() || !holds(&it.parser.screen().contents());
        let (display, wait) =
            changed.wait_timeout_while(display.lock().unwrap(), PATIENCE / 6, is_awaited).unwrap();
        let (screen, drawn_at) = (display.parser.screen().contents(), display.drawn_at);
        drop(display);
        assert!(!wait.timed_out(), "no {what:?} on the screen:\n{screen}");
        (screen, drawn_at.unwrap())
    }

    /// Waits until the screen shows `text`, on one line or wrapped.
    #[track_caller]
    pub(crate) fn see(&mut self, text: &str) -> &mut Self {
        let unwrapped =
            |text: &str| text.replace('│', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        self.frame_when(text, |screen| unwrapped(screen).contains(&unwrapped(text)));
        self
    }

    /// The same for a program that prints lines, and draws no frames.
    #[track_caller]
    pub(crate) fn prints(&mut self, text: &str) -> &mut Self {
        wait_for(text, || self.display.0.lock().unwrap().parser.screen().contents().find(text));
        self
    }

    /// Waits for the program to end well and give the terminal back.
    #[track_caller]
    pub(crate) fn ends(&mut self) {
        assert!(wait_for("the program to end", || self.child.try_wait().unwrap()).success());
        wait_for("the terminal", || {
            let display = self.display.0.lock().unwrap();
            let screen = display.parser.screen();
            let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            (!screen.alternate_screen() && !screen.hide_cursor() && !has_mouse).then_some(())
        });
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}
