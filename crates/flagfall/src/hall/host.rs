//! A hall with its public site, as `serve`, the demo and `flagfall DIR` run it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Args;
use flagfall_broadcast::{Broadcast, SiteFolder};
use flagfall_hall::{DEFAULT_ADDRESS, Folder, Hall, OpenError, network_address};
use flagfall_phones::{Certificate, PhonePort};
use flagfall_text::{Conjunction, list, plural};

use super::address::LOOK_AGAIN;
use super::phones::Phones;
use crate::exit::{Exit, Outcome};

const DEFAULT_HTTP: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 8640);
/// A script's command, or a hall that was just killed, may hold the folder for a moment.
const WAIT_FOR_FOLDER: Duration = Duration::from_millis(1500);

#[derive(Args, Clone)]
pub(crate) struct Listen {
    /// Where to listen for boards, consoles and scripts
    #[arg(long, value_name = "ADDR", default_value_t = DEFAULT_ADDRESS, value_parser = socket_address)]
    pub(crate) grpc: SocketAddr,
    /// Where to serve the public site
    #[arg(long, value_name = "ADDR", default_value_t = DEFAULT_HTTP, value_parser = socket_address)]
    http: SocketAddr,
    #[command(flatten)]
    pub(crate) phones: Phones,
}

pub(crate) fn socket_address(text: &str) -> Result<SocketAddr, String> {
    let numeric = text.replacen("localhost", "127.0.0.1", 1);
    numeric
        .parse()
        .map_err(|_| "write an IP address and a port, like 0.0.0.0:7640 or 127.0.0.1:0".into())
}

impl Listen {
    /// Free ports that only this machine can reach, unless the phones are given one.
    pub(crate) fn loopback_but(phones: Phones) -> Self {
        let any_port = (Ipv4Addr::LOCALHOST, 0).into();
        Self { grpc: any_port, http: any_port, phones }
    }

    /// Where phones would reach a hall that listens so, if that is known before it does.
    pub(crate) fn phones_address(&self) -> Option<String> {
        self.phones.announced(self.http)
    }
}

fn site_url(http: SocketAddr) -> String {
    format!("http://{}/", network_address(http))
}

/// Does for a script's command what a served hall would. The command itself stands if this fails.
pub(super) fn update_site_folder(site: SiteFolder) {
    if let Err(error) = site.update(|| site_url(DEFAULT_HTTP)) {
        tell!("warning: the site's folder does not show this change: {error}");
    }
}

pub(crate) struct Host {
    pub(crate) hall: Hall,
    site_url: String,
    broadcast: Broadcast,
    phones: Arc<PhonePort>,
    /// What the arbiter must be told about opening it.
    pub(crate) notices: Vec<String>,
}

impl Host {
    pub(crate) async fn open(folder: &Folder, listen: Listen) -> Outcome<Self> {
        let given_certificate = listen.phones.certificate()?;
        let began = Instant::now();
        while folder.is_in_use() {
            if began.elapsed() > WAIT_FOR_FOLDER {
                return Err(OpenError::InUse(folder.path().to_owned()).into());
            }
            tokio::time::sleep(LOOK_AGAIN).await;
        }
        let cannot_listen = |error| {
            Exit::FileAccess.because(format!(
                "cannot listen on {}: {error}; choose another address with --http",
                listen.http
            ))
        };
        let listener = flagfall_broadcast::listen(listen.http).map_err(cannot_listen)?;
        let http = listener.local_addr().map_err(cannot_listen)?;
        let hall = loop {
            match Hall::open(folder, listen.grpc).await {
                Err(OpenError::InUse(_)) if began.elapsed() < WAIT_FOR_FOLDER => {
                    tokio::time::sleep(LOOK_AGAIN).await
                }
                outcome => break outcome?,
            }
        };
        super::logs::keep_in(folder);
        tracing::info!(grpc = %hall.address(), %http, "the hall is open");
        let site_url = site_url(http);
        let broadcast = Broadcast::start(
            hall.public_view(),
            listener,
            site_url.clone(),
            flagfall_hall::open_files(),
            flagfall_phones::for_players(hall.api().clone()),
        )
        .map_err(|error| Exit::Internal.because(format!("cannot start the broadcast: {error}")))?;
        let own_certificate = || {
            Certificate::from_pem(hall.certificate(), hall.certificate())
                .map_err(|cause| Exit::Internal.because(cause))
        };
        let settings = listen.phones.settings(
            listen.http,
            given_certificate.map_or_else(own_certificate, Ok)?,
            site_url.clone(),
        );
        let (phones, failure) = PhonePort::attach(hall.api(), settings);
        let failure = failure.map(|cause| {
            format!("No phone can get in: {cause}; choose another address with --https.")
        });
        let notices = hall.notices().iter().cloned().chain(failure).collect();
        Ok(Self { hall, site_url, broadcast, phones, notices })
    }

    pub(crate) fn site_url(&self) -> &str {
        &self.site_url
    }

    /// What the delay still keeps from the public, in words.
    pub(super) fn held_back(&self) -> Option<String> {
        let public = self.hall.public_view().snapshot();
        let (games, points) = (public.games_held_back(), public.points_held_back());
        let games = (games > 0).then(|| plural!(games, "1 game", "{games} games"));
        let points = (points > 0)
            .then(|| plural!(points, "1 point adjustment", "{points} point adjustments"));
        let held: Vec<_> = games.into_iter().chain(points).collect();
        (!held.is_empty())
            .then(|| format!("The delay still holds back {}", list(held, Conjunction::And)))
    }

    pub(crate) async fn close(self) {
        if let Some(held) = self.held_back() {
            let advice = "To let that out, serve the event again: wait, or give the verb release.";
            tell!("{held}. {advice}");
        }
        drop(self.phones);
        self.broadcast.close().await;
        self.hall.close().await;
    }
}
