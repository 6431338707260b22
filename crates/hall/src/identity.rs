//! The certificate that the hall makes for itself, and the address that its join codes carry.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::{fs, io};

use flagfall_proto::Fingerprint;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

use crate::OpenError;
use crate::folder::{Folder, IDENTITY};

pub(crate) struct Identity {
    /// The certificate, then its key.
    pub(crate) pem: Vec<u8>,
    pub(crate) fingerprint: Fingerprint,
}

impl Identity {
    /// Join codes pin the certificate, so it is made once and kept for the whole event.
    pub(crate) fn load_or_create(folder: &Folder) -> Result<Self, OpenError> {
        let failure = folder.failure(IDENTITY);
        if !folder.file(IDENTITY).exists() {
            let names = ["localhost".to_owned(), Ipv4Addr::LOCALHOST.to_string()];
            let made = rcgen::generate_simple_self_signed(names)
                .map_err(io::Error::other)
                .map_err(&failure)?;
            folder.write(
                IDENTITY,
                (made.cert.pem() + &made.signing_key.serialize_pem()).as_bytes(),
            )?;
        }
        let pem = fs::read(folder.file(IDENTITY)).map_err(&failure)?;
        let certificate =
            CertificateDer::from_pem_slice(&pem).map_err(|_| Self::damaged(folder))?;
        Ok(Self { fingerprint: Fingerprint::of(&certificate), pem })
    }

    pub(crate) fn damaged(folder: &Folder) -> OpenError {
        let advice = "not a certificate and key; restore it, or delete it and issue new join codes";
        folder.failure(IDENTITY)(io::Error::new(io::ErrorKind::InvalidData, advice))
    }
}

/// Where this machine reaches a listener.
pub(crate) fn local_address(listening: SocketAddr) -> SocketAddr {
    match listening.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, listening.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, listening.port()).into(),
        _ => listening,
    }
}

/// Where other machines reach a listener: its own address, or this machine's on the local network.
pub fn network_address(listening: SocketAddr) -> SocketAddr {
    if !listening.ip().is_unspecified() {
        return listening;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() => Some(ip),
        _ => None,
    });
    // A venue's router nearly always deals out 192.168, while containers and VPNs use the other ranges.
    let best = addresses.min_by_key(|ip| (ip.octets()[0] != 192, !ip.is_private(), ip.octets()[0]));
    best.map_or(local_address(listening), |ip| (ip, listening.port()).into())
}
