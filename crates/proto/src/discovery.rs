//! Finding a hall on the local network.
