//! Taking the terminal, and giving it back however the console ends.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::{panic, thread};

use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

/// A whole frame goes out in one write.
const FRAME_BYTES: usize = 1 << 17;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct TerminalGuard {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    has_mouse: bool,
    panics: mpsc::Receiver<String>,
}

fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        execute!(io::stdout(), DisableMouseCapture).ok();
        execute!(io::stdout(), EndSynchronizedUpdate, DisableBracketedPaste).ok();
        execute!(io::stdout(), LeaveAlternateScreen, Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

impl TerminalGuard {
    /// A panic of this thread gives the terminal back before it is printed. That of another thread
    /// leaves the console running, so it is kept for the console to show.
    pub(super) fn take() -> io::Result<Self> {
        let (report, panics) = mpsc::channel();
        let (console, usual_hook) = (thread::current().id(), panic::take_hook());
        panic::set_hook(Box::new(move |info| {
            if thread::current().id() == console
                || report.send(format!("Internal error: {info}")).is_err()
            {
                give_back();
                usual_hook(info);
            }
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
        let screen = Self { terminal: Terminal::new(backend)?, has_mouse: false, panics };
        IS_TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
        execute!(io::stdout(), EnableBracketedPaste).ok();
        Ok(screen)
    }

    pub(super) fn panics_elsewhere(&self) -> Vec<String> {
        self.panics.try_iter().collect()
    }

    pub(super) fn draw(
        &mut self,
        wants_mouse: bool,
        draw: impl FnOnce(&mut Frame),
    ) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, wants_mouse), wants_mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        self.terminal.draw(draw)?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }

    /// Has the next frame drawn in full.
    pub(super) fn clear(&mut self) -> io::Result<()> {
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    pub(super) fn ring(&mut self) -> io::Result<()> {
        self.terminal.backend_mut().write_all(b"\x07")
    }

    /// Copies to the clipboard through the terminal (OSC 52), so that it also works over ssh.
    pub(super) fn copy(&mut self, text: &[u8]) -> io::Result<()> {
        write!(self.terminal.backend_mut(), "\x1b]52;c;{}\x07", data_encoding::BASE64.encode(text))
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        self.terminal.backend_mut().flush().ok();
        give_back();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize};

    use super::*;

    const IS_CHILD: &str = "FLAGFALL_PANIC_TEST";

    /// It runs itself again on a pseudo-terminal, where it panics on another thread and then on its own.
    #[test]
    fn a_panic_gives_the_terminal_back_and_another_threads_does_not() {
        if std::env::var_os(IS_CHILD).is_some() {
            let mut screen = TerminalGuard::take().unwrap();
            screen.draw(true, |_| {}).unwrap();
            thread::spawn(|| panic!("elsewhere")).join().unwrap_err();
            let kept = screen.panics_elsewhere().concat().contains("elsewhere");
            panic!("kept: {kept}, taken: {}", terminal::is_raw_mode_enabled().unwrap());
        }
        let pty = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env(IS_CHILD, "yes");
        command.env("RUST_BACKTRACE", "0");
        let (before, mut output) = (pty.master.get_termios(), Vec::new());
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).ok();
        assert!(!child.wait().unwrap().success());

        let mut parser = vt100::Parser::new(100, 200, 0);
        parser.process(&output);
        let screen = parser.screen();
        assert!(screen.contents().contains("kept: true, taken: true"), "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pty.master.get_termios(), before);
    }
}
