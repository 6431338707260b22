//! A chief arbiter's day, and what goes wrong in it, through the hall's API.

mod entries;
mod formats;
mod guesses;
mod imports;
mod pairings;
mod results;
mod undo;

use serde_json::Value;

use crate::support::hall::{Served, words};
use crate::support::{Run, flagfall, flagfall_with_input};

#[track_caller]
pub(crate) fn assert_has(output: &str, part: &str) {
    assert!(output.contains(part), "expected {part:?} in:\n{output}");
}

impl Served {
    /// The output of a verb that must succeed, and the notes that go with it.
    #[track_caller]
    pub(crate) fn told(&self, line: &str) -> String {
        let run = self.verb(line);
        let notes = run.stderr.clone();
        run.success() + &notes
    }

    /// Each board as `01-05`, from the players' names, which stay when start numbers do not.
    #[track_caller]
    fn pairs(&self, options: &str) -> Vec<String> {
        let name = |cell: &Value| cell.as_str().unwrap_or("bye").replace("Player ", "");
        let pair = |row: &Value| format!("{}-{}", name(&row["white"]), name(&row["black"]));
        self.rows(&format!("pairings {options}")).iter().map(pair).collect()
    }

    /// White wins the open games of the latest round.
    #[track_caller]
    pub(crate) fn finish_round(&self) {
        for row in self.rows("pairings").iter().filter(|row| row["result"].is_null()) {
            self.done(&format!("result {} 1-0", row["board"]));
        }
    }

    #[track_caller]
    pub(crate) fn next_round(&self) {
        self.finish_round();
        self.all(&["pair", "publish"]);
    }

    /// One cell of a player's row.
    #[track_caller]
    fn figure(&self, verb: &str, name: &str, column: &str) -> String {
        let rows = self.rows(verb);
        let cell = &rows.iter().find(|row| row["name"] == name).expect("the player's row")[column];
        cell.as_str().map_or_else(|| cell.to_string(), String::from)
    }

    #[track_caller]
    fn points(&self, name: &str) -> String {
        self.figure("standings", name, "PTS")
    }

    /// A plain command on the exported TRF.
    fn on_report(&self, command: &str) -> Run {
        flagfall_with_input(words(&format!("{command} -")), self.export("trf").as_bytes())
    }

    /// Runs verbs as a new deputy.
    fn deputy(&self, name: &str) -> impl Fn(&str) -> Run + use<> {
        let code = self.done(&format!("invite deputy '{name}'"));
        move |line| flagfall(words(&format!("hall --join {} {line}", code.trim())))
    }

    /// Writes a file beside the hall's, and returns its path in quotes.
    pub(crate) fn file(&self, name: &str, text: &str) -> String {
        std::fs::write(self.path().join(name), text).unwrap();
        format!("'{}'", self.path().join(name).display())
    }
}
