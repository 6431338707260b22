//! Boards that see squares, read by the hall.
