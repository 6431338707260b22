//! What the program says about its own command line.

use std::fs;

use crate::support::{command, flagfall};

#[test]
fn a_mistyped_command_gets_the_right_one_and_a_folder_does_not() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("hall2")).unwrap();
    fs::write(home.path().join("open.trf"), "").unwrap();
    let cases = [
        ("open.trf", "as in `flagfall standings open.trf`"),
        ("standngs", "did you mean `standings`? To begin an event"),
        ("standngs --format csv", "did you mean `standings`?"),
        ("Stadnigns open.trf", "did you mean `standings`?"),
        ("dmeo --help", "did you mean `demo`?"),
        ("result 12 1-0", "did you mean `flagfall hall --data DIR result`?"),
        ("hall2 status", "did you mean `flagfall hall --data hall2 status`?"),
        ("tabulate open.trf", "`flagfall --help` lists them"),
        ("./standngs", "neither a command nor an event's folder"),
        ("hall2", "neither a command nor an event's folder"),
        ("riverside", "neither a command nor an event's folder"),
        ("event", "neither a command nor an event's folder"),
    ];
    for (line, advice) in cases {
        let output = command(line.split(' ')).current_dir(home.path()).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(3) && message.contains(advice), "{line}: {message}");
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_man_pages_synopsis_gives_each_option_once_with_its_value() {
    let folder = tempfile::tempdir().unwrap();
    flagfall(["man-pages", folder.path().to_str().unwrap()]).success();
    let cases = [
        ("flagfall-standings.1", "[--format <FORMAT>]"),
        ("flagfall-serve.1", "--data <DIR>"),
        ("flagfall-hall.1", "--join <CODE>"),
        ("flagfall-hall-result.1", "[--reason <REASON>]"),
        ("flagfall-hall-result.1", "--data <DIR>"),
    ];
    for (page, option) in cases {
        let text = fs::read_to_string(folder.path().join(page)).unwrap().replace("\\-", "-");
        let synopsis = text.split(".SH ").find(|part| part.starts_with("SYNOPSIS")).unwrap();
        assert_eq!(synopsis.matches(option).count(), 1, "{synopsis}");
    }
}
