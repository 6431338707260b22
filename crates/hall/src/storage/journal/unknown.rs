//! Finding what a later release has put into a commit. prost would drop it in silence.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use flagfall_proto::v1::FILE_DESCRIPTOR_SET;
use prost::Message;
use prost::encoding::{WireType, decode_key, decode_varint};
use prost_types::{DescriptorProto, EnumDescriptorProto, FileDescriptorSet};

const COMMIT: &str = ".flagfall.v1.Commit";
/// A report is journalled as its device sent it, sense or not, so its values are not judged.
const REPORT: &str = ".flagfall.v1.Report";
/// No release will add a third side, and a client's odd one is journalled as it came.
const SIDE: &str = ".flagfall.v1.Side";

static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::load);

/// A field or an enum's value that the schemas lack.
pub(super) struct Unknown {
    /// How many of the commit's entries come before the one that holds it.
    pub(super) entries_before: u64,
    /// The fields that lead to it, innermost first.
    path: Vec<&'static str>,
    kind: &'static str,
    number: i64,
}

impl fmt::Display for Unknown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let path: Vec<_> = self.path.iter().rev().copied().collect();
        let place = if path.is_empty() { "the commit".into() } else { path.join(".") };
        write!(out, "{} {} of {place}", self.kind, self.number)
    }
}

/// The first unknown thing in an encoded `Commit`, which must decode.
pub(super) fn in_commit(payload: &[u8]) -> Option<Unknown> {
    SCHEMA.search(SCHEMA.commit, payload, true)
}

struct Schema {
    /// Each message's fields, by number.
    messages: Vec<Vec<Option<KnownField>>>,
    commit: usize,
    report: usize,
}

#[derive(Clone)]
struct KnownField {
    name: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Plain,
    Message(usize),
    Enum(Vec<i32>),
}

/// The schemas' types, with their full names.
#[derive(Default)]
struct Types<'a> {
    messages: Vec<&'a DescriptorProto>,
    contents: HashMap<String, Content>,
}

impl<'a> Types<'a> {
    fn add(&mut self, scope: &str, messages: &'a [DescriptorProto], enums: &[EnumDescriptorProto]) {
        for choice in enums {
            let values = choice.value.iter().map(|value| value.number()).collect();
            self.contents.insert(format!("{scope}.{}", choice.name()), Content::Enum(values));
        }
        for message in messages {
            let name = format!("{scope}.{}", message.name());
            self.add(&name, &message.nested_type, &message.enum_type);
            self.contents.insert(name, Content::Message(self.messages.len()));
            self.messages.push(message);
        }
    }

    fn fields(&self, message: &DescriptorProto) -> Vec<Option<KnownField>> {
        let highest = message.field.iter().map(|field| field.number()).max().unwrap_or(0);
        let mut fields = vec![None; highest as usize + 1];
        for field in &message.field {
            let content = self.contents.get(field.type_name()).cloned().unwrap_or(Content::Plain);
            fields[field.number() as usize] =
                Some(KnownField { name: field.name().into(), content });
        }
        fields
    }

    fn index(&self, name: &str) -> usize {
        match self.contents.get(name) {
            Some(&Content::Message(index)) => index,
            _ => unreachable!("the schemas have {name}"),
        }
    }
}

impl Schema {
    fn load() -> Self {
        let files = FileDescriptorSet::decode(FILE_DESCRIPTOR_SET).unwrap_or_default().file;
        let mut types = Types::default();
        for file in &files {
            types.add(&format!(".{}", file.package()), &file.message_type, &file.enum_type);
        }
        types.contents.remove(SIDE);
        Self {
            messages: types.messages.iter().map(|message| types.fields(message)).collect(),
            commit: types.index(COMMIT),
            report: types.index(REPORT),
        }
    }

    fn search(&'static self, message: usize, mut bytes: &[u8], values: bool) -> Option<Unknown> {
        let judges_values = values && message != self.report;
        let mut fields_before = 0;
        let found = |kind, number| Unknown { entries_before: 0, path: Vec::new(), kind, number };
        while !bytes.is_empty() {
            let (number, wire_type) = decode_key(&mut bytes).ok()?;
            let Some(Some(field)) = self.messages[message].get(number as usize) else {
                return Some(found("field", number.into()));
            };
            let mut body = take_body(wire_type, &mut bytes)?;
            let within = match &field.content {
                &Content::Message(inner) => self.search(inner, body, judges_values),
                // One value and a packed list of them read alike.
                Content::Enum(known) if judges_values => {
                    std::iter::from_fn(|| Some(decode_varint(&mut body).ok()? as i32))
                        .find(|value| !known.contains(value))
                        .map(|value| found("value", value.into()))
                }
                _ => None,
            };
            if let Some(mut unknown) = within {
                unknown.path.push(&field.name);
                // The commit, whose fields are its entries, is the last to set this.
                unknown.entries_before = fields_before;
                return Some(unknown);
            }
            fields_before += 1;
        }
        None
    }
}

/// Takes the bytes of a field whose key has been read.
fn take_body<'a>(wire_type: WireType, bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = match wire_type {
        WireType::Varint => bytes.iter().position(|byte| byte & 0x80 == 0)? + 1,
        WireType::ThirtyTwoBit => 4,
        WireType::SixtyFourBit => 8,
        WireType::LengthDelimited => decode_varint(bytes).ok()? as usize,
        WireType::StartGroup | WireType::EndGroup => return None,
    };
    bytes.split_off(..length)
}
