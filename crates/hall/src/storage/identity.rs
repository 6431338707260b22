//! The certificate that the hall makes for itself, and the address that its join codes carry.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::{fs, io};

use flagfall_proto::Fingerprint;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

use super::OpenError;
use super::folder::{CHIEF_CODE, Folder, IDENTITY};

pub(crate) struct Identity {
    /// The certificate, then its key.
    pub(crate) pem: Vec<u8>,
    pub(crate) fingerprint: Fingerprint,
}

impl Identity {
    /// Join codes pin the certificate, so it is made once and kept for the whole event.
    pub(crate) fn load_or_create(folder: &Folder) -> Result<Self, OpenError> {
        if folder.file(IDENTITY).exists() {
            return Self::load(folder);
        }
        let made = Self::generate().map_err(folder.failure(IDENTITY))?;
        folder.remove(CHIEF_CODE)?;
        folder.write(IDENTITY, &made.pem)?;
        Ok(made)
    }

    pub(crate) fn generate() -> io::Result<Self> {
        let names = ["localhost".to_owned(), Ipv4Addr::LOCALHOST.to_string()];
        // P-256 signs many times faster than rcgen's default, and a whole hall shakes hands at once.
        let made = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)
            .and_then(|key| Ok((rcgen::CertificateParams::new(names)?.self_signed(&key)?, key)));
        let (certificate, key) = made.map_err(io::Error::other)?;
        let pem = (certificate.pem() + &key.serialize_pem()).into_bytes();
        Ok(Self { fingerprint: Fingerprint::of(certificate.der()), pem })
    }

    /// A changed certificate would shut everyone out in silence, so the chief's code vouches for it.
    pub(crate) fn load(folder: &Folder) -> Result<Self, OpenError> {
        let pem = fs::read(folder.file(IDENTITY)).map_err(folder.failure(IDENTITY))?;
        let pinned = folder.chief_code().ok().map(|code| code.fingerprint);
        let is_pinned = |it: &Self| pinned.is_none_or(|pinned| pinned == it.fingerprint);
        Self::from_pem(pem).filter(is_pinned).ok_or_else(|| Self::damaged(folder))
    }

    pub(crate) fn from_pem(pem: Vec<u8>) -> Option<Self> {
        let certificate = CertificateDer::from_pem_slice(&pem).ok()?;
        let key = rcgen::KeyPair::try_from(&PrivateKeyDer::from_pem_slice(&pem).ok()?).ok()?;
        let is_its_key =
            certificate.windows(key.public_key_raw().len()).any(|it| it == key.public_key_raw());
        is_its_key.then(|| Self { fingerprint: Fingerprint::of(&certificate), pem })
    }

    pub(crate) fn damaged(folder: &Folder) -> OpenError {
        let advice = "the certificate or its key is damaged; mend it with `flagfall restore BACKUP DIR`, or delete it and issue new join codes";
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
