//! Flagfall's gRPC schemas, join codes and client connection.
