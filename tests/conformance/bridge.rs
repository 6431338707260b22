//! A real LiveChess exchange.
