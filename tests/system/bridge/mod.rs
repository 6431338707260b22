//! The bridge, against emulated boards.
