//! Boards as a bridge meets them: on a serial line, or behind LiveChess.
