//! The settings for copies, and what a takeover keeps.

use flagfall_proto::v1::RefusalCode::{Invalid, NoStandby, NotNow};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::keeping_action::Action as Keeping;
use flagfall_proto::v1::{KeepingAction, Post, Revoke, Role, Standby, keeping_change};

use super::copies;
use crate::testing::Event;
use crate::testing::actions::undo;

/// A whole path on every system.
fn folder() -> String {
    std::env::temp_dir().join("stick").display().to_string()
}

fn keeping(action: Keeping) -> Action {
    Action::Keeping(KeepingAction { action: Some(action) })
}

/// Returns the standby's join code.
fn stand_by(event: &mut Event, name: &str, address: &str) -> u32 {
    let credential = event.invite(name, Role::Standby, Post::default());
    let joined = keeping_change::Change::StandbyJoined(Standby {
        phones_address: String::new(),
        credential,
        address: address.into(),
    });
    event.core.record(copies::journalled(joined), event.wall_ms);
    credential
}

#[test]
fn a_second_folder_is_a_whole_path_that_the_hall_can_use() {
    let mut event = Event::in_play(2);
    let to = |path: &str| keeping(Keeping::SecondFolder(path.into()));
    event.refuses(to("stick"), Invalid, "\"stick\" is not a whole path");
    event.prepared.folder_fault = Some("it is on the public site".into());
    event.refuses(to(&folder()), Invalid, "it is on the public site");
    event.prepared.folder_fault = None;
    assert_eq!(
        event.done(to(&folder())).lines,
        [format!("Backups are also copied to {}", folder())]
    );
    assert_eq!(event.done(to(&folder())).text(), "");
    event.refuses(undo(), NotNow, "cannot be undone");
    assert_eq!(event.done(to("")).lines, ["Backups get no second copy"]);
}

#[test]
fn commands_wait_only_for_a_standby_whose_join_code_is_good() {
    let mut event = Event::in_play(2);
    let wait = |wait| keeping(Keeping::WaitForStandby(wait));
    event.refuses(wait(true), NoStandby, "there is no standby to wait for");
    let credential = stand_by(&mut event, "Spare", "spare:7420");
    for (asked, line) in [
        (true, "Commands wait for the standby"),
        (true, ""),
        (false, "Commands do not wait for the standby"),
        (false, ""),
    ] {
        assert_eq!(event.done(wait(asked)).text(), line);
    }
    event.done(Action::Revoke(Revoke { credential }));
    event.refuses(wait(true), NoStandby, "there is no standby to wait for");
}

#[test]
fn a_standby_replaces_an_earlier_one_at_its_address() {
    let mut event = Event::in_play(2);
    for (name, address) in [("First", "a:7420"), ("Second", "b:7420"), ("Third", "a:7420")] {
        stand_by(&mut event, name, address);
    }
    assert_eq!(event.state().history.last().unwrap().lines, ["Third stands by at a:7420"]);
    assert_eq!(event.state().assignment(0).standbys, ["b:7420", "a:7420"]);
}

#[test]
fn a_takeover_raises_the_epoch_drops_the_other_machines_settings_and_skips_game_ids() {
    for (from_backup, told) in [
        (false, "The standby took over after entry"),
        (true, "Restored from a backup that ends at entry"),
    ] {
        let mut event = Event::in_play(4);
        stand_by(&mut event, "Spare", "spare:7420");
        event.done(keeping(Keeping::SecondFolder(folder())));
        let takeover = copies::takeover(event.state(), from_backup, event.wall_ms);
        assert_eq!((takeover.epoch, takeover.after), (1_800_000_000, event.revision()));
        event
            .core
            .record(copies::journalled(keeping_change::Change::TookOver(takeover)), event.wall_ms);

        let records = &event.state().records;
        assert_eq!(
            event.state().history.last().unwrap().lines,
            [format!("{told} {}", takeover.after)]
        );
        assert_eq!((records.standbys().count(), &*records.keeping.second_folder), (0, ""));
        assert_eq!(
            copies::takeover(event.state(), true, 0).epoch,
            takeover.epoch + 1,
            "a clock that is behind"
        );
        event.next_round();
        assert!(event.games(2).all(|game| game.id.0 > 100_000));
    }
}
