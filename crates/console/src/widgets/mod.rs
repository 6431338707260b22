//! Pieces that several screens draw.

pub(crate) mod diagram;
pub(crate) mod game_state;
pub(crate) mod input;
pub(crate) mod knockout;
pub(crate) mod list;
pub(crate) mod player_card;
pub(crate) mod team_card;
pub(crate) mod team_match;
pub(crate) mod text;
