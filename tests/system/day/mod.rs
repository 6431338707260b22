//! What goes wrong in an arbiter's day, through the API.
