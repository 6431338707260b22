//! What is not journalled about the broadcast.

use flagfall_proto::v1::broadcast_service_server::{BroadcastService, BroadcastServiceServer};

use super::Shared;

pub(super) struct Operators;

impl BroadcastService for Operators {}

pub(super) fn server(_: &Shared) -> BroadcastServiceServer<Operators> {
    BroadcastServiceServer::new(Operators)
}
