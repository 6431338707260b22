use flagfall_proto::v1::{Standing, Standings};
use insta::assert_snapshot;

use crate::app::Message;
use crate::testing::*;

#[test]
fn standings_line_up_their_halves() {
    let mut app = after("s");
    let row = |(player, points): (u32, i32)| Standing {
        rank: player,
        player,
        start_number: player,
        name: NAMES[player as usize - 1].into(),
        points,
        tie_breaks: vec!["4.5".into()],
        ..Default::default()
    };
    let rows = (1..).zip([1000, 950, 50, 0]).map(row).collect();
    let tie_breaks = vec!["BH/C1".into()];
    app.update(Message::Standings(Standings {
        section: 1,
        round: 1,
        games_in_play: 3,
        tie_breaks,
        rows,
        ..Default::default()
    }));
    assert_snapshot!("standings", screen(&app, 80, 16));
}
