//! A clock that stands for itself, such as a tablet: what it reports, and what rulings do to it.

use flagfall_model::convert;
use flagfall_proto::v1::{Ruling, TableClock, TimeChange, Times};
use flagfall_rules::{ByColor, Color, Input, Order};

pub(super) fn input(shown: &TableClock) -> Result<Input<'static>, String> {
    let (clocks, presses) = (shown.clocks.unwrap_or_default(), shown.presses.unwrap_or_default());
    let (white, black) =
        clocks.white_ms.zip(clocks.black_ms).ok_or("its clock lacks a side's time")?;
    if presses.white.max(presses.black) > crate::limits::REPORTS_IN_A_GAME {
        return Err("its clock has counted more moves than any game has".into());
    }
    Ok(Input::TableClock {
        left: ByColor { white, black }.map(convert::duration),
        running: convert::color(clocks.running),
        presses: ByColor { white: presses.white, black: presses.black },
    })
}

/// The clock has run on since the hall last `read` it, so time that a ruling adds or takes off goes
/// to it as a difference. Only a time that the arbiter names goes as such.
pub(super) fn time_change(ruling: &Ruling, read: Times) -> Option<TimeChange> {
    let of = |times: Option<Times>, side: Color| {
        times.and_then(|it| side.fold_wb(it.white_ms, it.black_ms))
    };
    let [(white_ms, white_added_ms), (black_ms, black_added_ms)] = [Color::White, Color::Black]
        .map(|side| {
            let [added, off] =
                [ruling.time_added, ruling.time_off].map(|it| i64::from(of(it, side).unwrap_or(0)));
            let adjusted = of(Some(read), side).map(|ms| (i64::from(ms) + added - off).max(0));
            match of(ruling.clocks, side) {
                Some(set) if added == off || adjusted != Some(set.into()) => (Some(set), 0),
                _ => (None, added - off),
            }
        });
    let orders = |order: Order| ruling.orders.contains(&order.to_string());
    let (new_game, play_on) = (orders(Order::NewGame), orders(Order::PlayOn));
    let change =
        TimeChange { new_game, play_on, white_ms, black_ms, white_added_ms, black_added_ms };
    (change != TimeChange::default()).then_some(change)
}
