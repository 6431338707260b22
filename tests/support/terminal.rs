//! The real binary on a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use super::hall::{PATIENCE, wait_for, words};

pub(crate) struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    screen: Arc<Mutex<vt100::Parser>>,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    /// Runs `flagfall` with these arguments at 80 by 24.
    pub(crate) fn run(arguments: &str) -> Self {
        let pty = portable_pty::native_pty_system()
            .openpty(PtySize { rows: 24, cols: 80, ..Default::default() })
            .unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_flagfall"));
        command.args(words(arguments));
        let child = pty.slave.spawn_command(command).unwrap();
        let screen = Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0)));
        let (mut output, parser) = (pty.master.try_clone_reader().unwrap(), screen.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                parser.lock().unwrap().process(&bytes[..length]);
            }
        });
        Self { child, keyboard: pty.master.take_writer().unwrap(), screen, _master: pty.master }
    }

    /// Types all of it at once, as fast fingers would. `\r` is Enter.
    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until the screen shows `text`.
    #[track_caller]
    pub(crate) fn see(&mut self, text: &str) -> &mut Self {
        let began = std::time::Instant::now();
        wait_for(text, || {
            let screen = self.screen.lock().unwrap().screen().contents();
            assert!(began.elapsed() < PATIENCE / 2, "no {text:?} on the screen:\n{screen}");
            screen.contains(text).then_some(())
        });
        self
    }

    /// Waits for the program to end well and give the terminal back.
    #[track_caller]
    pub(crate) fn ends(&mut self) {
        assert!(wait_for("the program to end", || self.child.try_wait().unwrap()).success());
        wait_for("the terminal", || {
            (!self.screen.lock().unwrap().screen().alternate_screen()).then_some(())
        });
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}
