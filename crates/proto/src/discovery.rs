//! Finding a hall on the local network, by multicast DNS.
//!
//! A hall announces its certificate's fingerprint. Anyone can announce anything, so an address found
//! here is only a place to try: the connection still checks the certificate. Many venues block
//! multicast, and the address in a join code works without it.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use mdns_sd::{IfKind, ServiceDaemon, ServiceEvent, ServiceInfo};
use tokio::sync::Mutex;

use crate::{Fingerprint, JoinCode};

const SERVICE: &str = "_flagfall._tcp.local.";
const FINGERPRINT_KEY: &str = "hall";
/// Long enough for the query to be repeated once.
const SEARCH: Duration = Duration::from_millis(1500);
const FRESH_FOR: Duration = Duration::from_secs(2);
/// A bound on what a noisy network can make a client hold and try.
const MOST_ADDRESSES: usize = 16;

struct Search {
    fingerprint: Fingerprint,
    ended: Instant,
    found: Vec<SocketAddr>,
}

/// All the links of a process lose their hall together, and one search does for them all.
static LAST_SEARCH: Mutex<Option<Search>> = Mutex::const_new(None);

/// The thread that speaks multicast DNS, which would otherwise outlive its handle.
struct Daemon(ServiceDaemon);

impl Daemon {
    fn start() -> mdns_sd::Result<Self> {
        let daemon = Self(ServiceDaemon::new()?);
        daemon.0.disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])?;
        Ok(daemon)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.0.shutdown().ok();
    }
}

/// A hall's announcement. Dropping it withdraws it.
pub struct Announcement {
    _daemon: Daemon,
}

impl Announcement {
    /// Announces a hall on the networks that it listens on. On loopback nothing is sent, and the
    /// answer is `None`.
    pub fn start(fingerprint: Fingerprint, listening: SocketAddr) -> io::Result<Option<Self>> {
        if listening.ip().to_canonical().is_loopback() {
            return Ok(None);
        }
        Self::register(fingerprint, listening).map(Some).map_err(io::Error::other)
    }

    fn register(fingerprint: Fingerprint, listening: SocketAddr) -> mdns_sd::Result<Self> {
        // A hall and its standby share a fingerprint, so that cannot be the name.
        let name = format!("flagfall-{:08x}", RandomState::new().hash_one(listening) as u32);
        let (host, ip) = (format!("{name}.local."), listening.ip());
        let properties = [(FINGERPRINT_KEY, fingerprint.to_string())];
        let own: &[IpAddr] = if ip.is_unspecified() { &[] } else { &[ip] };
        let mut service =
            ServiceInfo::new(SERVICE, &name, &host, own, listening.port(), &properties[..])?;
        if own.is_empty() {
            service = service.enable_addr_auto();
        }
        let daemon = Daemon::start()?;
        if ip.is_ipv4() {
            daemon.0.disable_interface(IfKind::IPv6)?;
        }
        daemon.0.register(service)?;
        Ok(Self { _daemon: daemon })
    }
}

/// Where halls with this code's fingerprint announce themselves. It listens for a second and a half.
///
/// A code for a hall on loopback gets an empty answer at once, and nothing is sent.
pub async fn find(code: &JoinCode) -> Vec<SocketAddr> {
    if is_loopback(&code.address) {
        return Vec::new();
    }
    let (fingerprint, mut last) = (code.fingerprint, LAST_SEARCH.lock().await);
    last.take_if(|last| last.fingerprint != fingerprint || last.ended.elapsed() > FRESH_FOR);
    if let Some(last) = &*last {
        return last.found.clone();
    }
    let found = tokio::task::spawn_blocking(move || search(fingerprint)).await;
    let found = found.ok().and_then(Result::ok).unwrap_or_default();
    last.insert(Search { fingerprint, ended: Instant::now(), found }).found.clone()
}

fn search(fingerprint: Fingerprint) -> mdns_sd::Result<Vec<SocketAddr>> {
    let (daemon, deadline) = (Daemon::start()?, Instant::now() + SEARCH);
    let (events, wanted) = (daemon.0.browse(SERVICE)?, fingerprint.to_string());
    let mut found = BTreeSet::new();
    while let Ok(event) = events.recv_deadline(deadline) {
        if let ServiceEvent::ServiceResolved(hall) = event
            && hall.get_property_val_str(FINGERPRINT_KEY) == Some(&wanted)
        {
            let ips = hall.addresses.iter().map(|ip| ip.to_ip_addr()).filter(is_usable);
            let room = MOST_ADDRESSES - found.len();
            found.extend(ips.map(|ip| SocketAddr::new(ip, hall.port)).take(room));
        }
    }
    Ok(found.into_iter().collect())
}

/// A link-local IPv6 address means nothing without its interface, which a join code cannot name.
fn is_usable(ip: &IpAddr) -> bool {
    !ip.is_loopback() && !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local())
}

fn is_loopback(address: &str) -> bool {
    match address.parse::<SocketAddr>() {
        Ok(address) => address.ip().to_canonical().is_loopback() || address.ip().is_unspecified(),
        Err(_) => address.to_ascii_lowercase().starts_with("localhost:"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_hall_on_another_machine_is_looked_for() {
        for own in ["127.0.0.1:7640", "[::1]:7640", "LocalHost:1", "0.0.0.0:7640"] {
            assert!(is_loopback(own), "{own}");
        }
        for other in ["192.168.1.20:7640", "laptop:7640", "localhost.example:1"] {
            assert!(!is_loopback(other), "{other}");
        }
    }
}
