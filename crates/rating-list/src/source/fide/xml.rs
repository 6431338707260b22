//! The XML list: a `player` element for each row, with a child for each field.

use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event;

use super::{Draft, Line, ListColumn};
use crate::{Error, List};

/// No tag or text of a list comes near this, so a wrong file cannot fill the memory.
const MAX_PIECE: u64 = 1 << 16;

pub(super) fn read(
    reader: impl BufRead,
    list: List,
    mut each: impl FnMut(Line, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut reader = Reader::from_reader(reader.take(MAX_PIECE));
    let (mut buffer, mut text, mut draft) = (Vec::new(), String::new(), Draft::default());
    let (mut depth, mut players) = (0_usize, 0);
    loop {
        buffer.clear();
        reader.get_mut().set_limit(MAX_PIECE);
        let broken =
            |cause| Error::BadList(format!("the XML is broken after {players} players ({cause})"));
        match reader.read_event_into(&mut buffer).map_err(|error| broken(error.to_string()))? {
            Event::Start(_) if depth > 8 => return Err(broken("it nests too deep".into())),
            Event::Start(_) => {
                depth += 1;
                text.clear();
            }
            _ if text.len() as u64 >= MAX_PIECE => return Err(broken("a text has no end".into())),
            Event::Text(part) => text.push_str(&part),
            Event::CData(part) => text.push_str(&part),
            Event::GeneralRef(entity) => match entity.resolve_char_ref() {
                Ok(Some(character)) => text.push(character),
                _ => text.push_str(resolve_predefined_entity(&entity).unwrap_or("?")),
            },
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                if tag.name().0 == "player" {
                    players += 1;
                    each(std::mem::take(&mut draft).finish(players), reader.buffer_position())?;
                } else if let Some(field) = field(tag.name().0, list) {
                    draft.set(field, &text);
                }
                text.clear();
            }
            Event::Eof if depth > 0 => return Err(broken("the file is cut short".into())),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn field(tag: &str, list: List) -> Option<ListColumn> {
    Some(match tag {
        "fideid" => ListColumn::Id,
        "name" => ListColumn::Name,
        "country" => ListColumn::Federation,
        "sex" => ListColumn::Sex,
        "title" | "w_title" => ListColumn::Title,
        "rating" => ListColumn::Rating(list),
        "rapid_rating" => ListColumn::Rating(List::Rapid),
        "blitz_rating" => ListColumn::Rating(List::Blitz),
        "k" => ListColumn::K(list),
        "rapid_k" => ListColumn::K(List::Rapid),
        "blitz_k" => ListColumn::K(List::Blitz),
        "birthday" => ListColumn::Born,
        "flag" => ListColumn::Flag,
        _ => return None,
    })
}
