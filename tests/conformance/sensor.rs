//! Real games, played by noisy hands and read back.
