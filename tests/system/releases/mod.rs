//! What a release has stored or promised holds in every later one.
//!
//! Nothing under `tests/fixtures` is ever changed or removed; a new format gets a folder of its own.

mod outputs;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use flagfall_proto::v1::FILE_DESCRIPTOR_SET;
use prost::Message;
use prost_types::{DescriptorProto, EnumDescriptorProto, FileDescriptorSet};

use crate::support::hall::Served;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures").join(name)
}

#[test]
fn an_event_in_format_1_opens_whole() {
    assert_opens_whole("format-1", &["Open", "Masters"]);
}

#[test]
fn an_event_in_format_1_with_sensed_games_opens_whole() {
    assert_opens_whole("format-1-boards", &["Open"]);
}

fn assert_opens_whole(event: &str, sections: &[&str]) {
    let hall = Served::unstarted();
    fs::copy(fixture(event).join("journal"), hall.path().join("journal")).unwrap();
    let expected = |name: &str| fs::read_to_string(fixture(event).join(name)).unwrap();
    // The first opening builds the working store, and the second reads it.
    for _ in 0..2 {
        for (section, verb) in sections.iter().flat_map(|it| [(it, "standings"), (it, "ratings")]) {
            let shown = hall.done(&format!("--section {section} {verb} --format csv"));
            assert_eq!(shown, expected(&format!("{verb}-{}.csv", section.to_lowercase())));
        }
    }
    let moves = |pgn: &str| -> Vec<_> {
        let games = flagfall_formats::pgn::read(pgn.as_bytes()).unwrap();
        games.into_iter().map(|game| (game.moves, game.result)).collect()
    };
    assert_eq!(moves(&hall.export("pgn")), moves(&expected("games.pgn")));
    hall.on_folder("verify").success();
}

fn short(name: &str) -> &str {
    name.trim_start_matches(".flagfall.v1.")
}

fn enum_lines(scope: &str, enums: &[EnumDescriptorProto], lines: &mut BTreeSet<String>) {
    for choice in enums {
        let values = choice.value.iter();
        lines.extend(
            values.map(|it| format!("{scope}{}.{} = {}", choice.name(), it.name(), it.number())),
        );
    }
}

fn message_lines(scope: &str, messages: &[DescriptorProto], lines: &mut BTreeSet<String>) {
    for message in messages {
        let scope = format!("{scope}{}.", message.name());
        for field in &message.field {
            let kind = field.r#type().as_str_name().trim_start_matches("TYPE_").to_lowercase();
            let kind = field.type_name.as_deref().map_or(kind.as_str(), short);
            let how = match field.oneof_index {
                _ if field.proto3_optional() => "optional ".into(),
                Some(index) => format!("oneof {} ", message.oneof_decl[index as usize].name()),
                None if field.label().as_str_name() == "LABEL_REPEATED" => "repeated ".into(),
                None => String::new(),
            };
            lines.insert(format!("{scope}{} = {} {how}{kind}", field.name(), field.number()));
        }
        enum_lines(&scope, &message.enum_type, lines);
        message_lines(&scope, &message.nested_type, lines);
    }
}

/// A line for each field, value and method.
fn schema_lines() -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    let files = FileDescriptorSet::decode(FILE_DESCRIPTOR_SET).unwrap().file;
    for file in files.iter().filter(|file| file.package() == "flagfall.v1") {
        enum_lines("", &file.enum_type, &mut lines);
        message_lines("", &file.message_type, &mut lines);
        let side =
            |streams, name| format!("{}{}", if streams { "stream " } else { "" }, short(name));
        for service in &file.service {
            lines.extend(service.method.iter().map(|method| {
                let takes = side(method.client_streaming(), method.input_type());
                let gives = side(method.server_streaming(), method.output_type());
                format!("{}.{}({takes}) {gives}", service.name(), method.name())
            }));
        }
    }
    lines
}

#[test]
fn the_schemas_only_grow() {
    let (path, present) = (fixture("schemas.txt"), schema_lines());
    let promised: BTreeSet<_> =
        fs::read_to_string(&path).unwrap().lines().map(String::from).collect();
    let broken: Vec<_> = promised.difference(&present).collect();
    assert!(broken.is_empty(), "these were renamed, renumbered, retyped or removed: {broken:#?}");

    let added: Vec<_> = present.difference(&promised).collect();
    if std::env::var_os("FLAGFALL_PROMISE").is_some() {
        return fs::write(path, present.iter().fold(String::new(), |all, line| all + line + "\n"))
            .unwrap();
    }
    assert!(
        added.is_empty(),
        "to keep these for good, run this test with FLAGFALL_PROMISE=1: {added:#?}"
    );
}
