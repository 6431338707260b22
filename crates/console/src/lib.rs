//! The arbiter's terminal console.
//!
//! `app` is the state: it takes a message and returns its effects as data. `keymap` turns a key
//! into an action, which `app` hands to a screen in `screens` or a box in `overlays`; `dialogues`
//! are chains of such boxes. Drawing
//! starts in `chrome`, and changes no state. `shell` owns the terminal and the connection, and
//! carries out the effects, so drawing never waits for the hall.

mod app;
mod chrome;
mod dialogues;
mod keymap;
mod offline;
mod overlays;
mod preferences;
mod screens;
mod shell;
mod steps;
#[cfg(test)]
mod testing;
mod theme;
mod widgets;

pub use shell::{ConsoleError, run};

/// How a console looks and what it says at the start.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Letters for pieces and plain lines, for a font without symbols.
    pub ascii: bool,
    /// No colours, as `NO_COLOR` asks.
    pub monochrome: bool,
    /// The hall runs in this process, so leaving the console stops it.
    pub hosting: bool,
    /// What to propose as the name of a new event.
    pub event_name: String,
    /// A first line for the arbiter.
    pub greeting: String,
    /// What was found at start-up. The console opens with all of them in a box.
    pub warnings: Vec<String>,
    /// What else to tell the arbiter at the start. Each stays until it is cleared.
    pub notes: Vec<String>,
    /// How to read an earlier event on this machine, to take it as a template.
    pub read_event: Option<flagfall_commands::ReadEvent>,
}
