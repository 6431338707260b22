//! The schemas' messages as JSON, by protobuf's own mapping and with the schemas' field names.

use std::sync::LazyLock;

use flagfall_hall::{OrRefuse, Refusal};
use flagfall_proto::v1::FILE_DESCRIPTOR_SET;
use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor, SerializeOptions};
use serde_json::Value;

static SCHEMAS: LazyLock<DescriptorPool> =
    LazyLock::new(|| DescriptorPool::decode(FILE_DESCRIPTOR_SET).unwrap_or_default());

/// Revisions and times fit a JavaScript number, and a page need not know any field's default.
const AS_PAGES_READ_IT: SerializeOptions = SerializeOptions::new()
    .use_proto_field_name(true)
    .stringify_64_bit_integers(false)
    .skip_default_fields(false);

/// A message that pages send or get.
pub(crate) trait Schema: Message + Default {
    const NAME: &str;

    fn descriptor() -> Result<MessageDescriptor, Refusal> {
        SCHEMAS
            .get_message_by_name(Self::NAME)
            .ok_or_else(|| Refusal::failed("a schema is missing"))
    }
}

macro_rules! schemas {
    ($($name:ident),*) => {$(
        impl Schema for flagfall_proto::v1::$name {
            const NAME: &str = concat!("flagfall.v1.", stringify!($name));
        }
    )*};
}

schemas!(
    Assignment,
    Command,
    FindPlayersRequest,
    FoundPlayers,
    GetMatchSheetRequest,
    GetPlayerPageRequest,
    Incident,
    MatchSheet,
    PlayerPage,
    Receipt,
    Report
);

pub(crate) fn read<T: Schema>(json: Value) -> Result<T, Refusal> {
    DynamicMessage::deserialize(T::descriptor()?, json)
        .or_refuse(Refusal::invalid)?
        .transcode_to()
        .or_refuse(Refusal::invalid)
}

pub(crate) fn write<T: Schema>(message: &T) -> Result<Value, Refusal> {
    let mut dynamic = DynamicMessage::new(T::descriptor()?);
    dynamic.transcode_from(message).or_refuse(Refusal::failed)?;
    dynamic
        .serialize_with_options(serde_json::value::Serializer, &AS_PAGES_READ_IT)
        .or_refuse(Refusal::failed)
}
