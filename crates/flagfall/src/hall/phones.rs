//! The options of the phones' port.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::Args;
use flagfall_phones::{Certificate, Settings};
use flagfall_proto::JoinCode;

use super::host::socket_address;
use crate::exit::{Exit, Failure, Outcome};

const DEFAULT_PORT: u16 = 8643;

#[derive(Args, Clone, Default)]
pub(crate) struct Phones {
    /// Where to serve phones and tablets, once one is invited [default: port 8643 beside --http]
    #[arg(long, value_name = "ADDR", value_parser = socket_address)]
    https: Option<SocketAddr>,
    /// A real certificate for that port, with its chain, in place of the hall's own
    #[arg(long, value_name = "PEM", requires_all = ["https_key", "https_name"])]
    https_certificate: Option<PathBuf>,
    /// Its private key
    #[arg(long, value_name = "PEM", requires = "https_certificate")]
    https_key: Option<PathBuf>,
    /// The name under which phones reach this machine, like hall.chess.example
    #[arg(long, value_name = "HOST", value_parser = host_name)]
    https_name: Option<String>,
}

fn host_name(text: &str) -> Result<String, String> {
    let is_name = !text.contains(':') && JoinCode::check_address(&format!("{text}:1")).is_ok();
    is_name
        .then(|| text.to_owned())
        .ok_or_else(|| "write a name alone, like hall.chess.example".into())
}

impl Phones {
    /// Unless it is named, it is on the site's interface, and so on loopback whenever the site is.
    fn address(&self, http: SocketAddr) -> SocketAddr {
        self.https.unwrap_or((http.ip(), if http.port() == 0 { 0 } else { DEFAULT_PORT }).into())
    }

    pub(super) fn announced(&self, http: SocketAddr) -> Option<String> {
        let address = Some(self.address(http)).filter(|address| address.port() != 0)?;
        Some(Settings::announced(address, self.https_name.as_deref()))
    }

    /// The organiser's own certificate, if there is one.
    pub(crate) fn certificate(&self) -> Outcome<Option<Certificate>> {
        let Some((chain, key)) = self.https_certificate.as_ref().zip(self.https_key.as_ref())
        else {
            return Ok(None);
        };
        let read = |path| std::fs::read(path).map_err(|error| Failure::file(path, &error));
        let certificate = Certificate::from_pem(&read(chain.as_path())?, &read(key.as_path())?);
        certificate.map(Some).map_err(|cause| {
            Exit::BadInput.because(format!("{} and {}: {cause}", chain.display(), key.display()))
        })
    }

    pub(super) fn settings(
        &self,
        http: SocketAddr,
        certificate: Certificate,
        site: String,
    ) -> Settings {
        let (address, may_move) = (self.address(http), self.https.is_none());
        Settings { address, may_move, host_name: self.https_name.clone(), certificate, site }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_phones_port_is_on_loopback_whenever_the_site_is() {
        let beside = |http: &str| Phones::default().address(http.parse().unwrap()).to_string();
        assert_eq!(
            ["0.0.0.0:8640", "127.0.0.1:80", "[::1]:0"].map(beside),
            ["0.0.0.0:8643", "127.0.0.1:8643", "[::1]:0"]
        );
    }
}
