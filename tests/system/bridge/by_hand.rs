//! A table played from the keyboard.

use crate::support::bridge::slowly;
use crate::support::flagfall;
use crate::support::hall::Served;
use crate::support::terminal::Terminal;

#[test]
fn a_person_plays_a_table_to_mate_with_a_slide_on_the_way() {
    let hall = Served::in_play(2);
    let mut table = Terminal::run(&format!("emulate table 1 --data '{}'", hall.data()));
    table.see("Table 1: Open, round 1, in play").see("Player 02");
    table.press(" f2f3 e7e6e6e5 g2g4 d8").see("In hand: q").press("h4 ");
    slowly("the mate", &hall, || hall.column("boards", "state")[0].starts_with("0-1?"));
    assert_eq!(hall.column("game 1", "uci"), ["f2f3", "e7e5", "g2g4", "d8h4"]);
    hall.done("confirm");
    table.see("finished").press("q").ends();

    flagfall(["emulate", "table", "1", "--data", hall.data()]).fails(3, "needs a terminal");
}
