//! `pair`, `check` and the engine command lines.
