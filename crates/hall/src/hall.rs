//! A running hall: opening its folder, serving it, and closing it in good order.

use std::fs::File;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use flagfall_proto::discovery::Announcement;
use flagfall_proto::{JoinCode, Secret};
use tokio::net::TcpListener;

use crate::api::Api;
use crate::api::safety::SafetyMonitor;
use crate::backup::AutomaticBackups;
use crate::failover::{self, Failover};
use crate::grpc::{self, Acceptor, Shared};
use crate::public_view::PublicView;
use crate::storage::OpenError;
use crate::storage::folder::{ADDRESS, CHIEF_CODE, Folder, IDENTITY, JOURNAL};
use crate::storage::identity::{self, Identity};
use crate::storage::recovery::{self, Recovered};
use crate::writer::checkpoints::Checkpoints;
use crate::writer::{OpenEvent, Writer, mate_search, ticks};

/// Where a hall listens for boards and consoles unless told otherwise: on every interface.
pub const DEFAULT_ADDRESS: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 7640);

/// How long a closing hall waits for its clients to hang up.
const FAREWELL: Duration = Duration::from_secs(1);

/// A hall that serves one event over gRPC.
pub struct Hall {
    api: Api,
    address: SocketAddr,
    chief_code: JoinCode,
    certificate: Vec<u8>,
    notices: Vec<String>,
    server: tokio::task::JoinHandle<()>,
    journal_thread: std::thread::JoinHandle<()>,
    checkpoints: Option<Checkpoints>,
    backups: tokio::task::JoinHandle<()>,
    announcement: Option<Announcement>,
    lock: File,
}

impl Hall {
    /// Opens the event in `folder`, or begins one, and serves it at `address`.
    pub async fn open(folder: &Folder, address: SocketAddr) -> Result<Self, OpenError> {
        let mut hall = Self::start(folder, address, None).await?;
        match Announcement::start(hall.api.event.fingerprint, hall.address) {
            Ok(announcement) => hall.announcement = announcement,
            Err(error) => {
                tracing::warn!("the hall cannot announce itself ({error}); typed addresses work")
            }
        }
        folder.write(ADDRESS, hall.address.to_string().as_bytes())?;
        folder.write(CHIEF_CODE, format!("{}\n", hall.chief_code).as_bytes())?;
        Ok(hall)
    }

    /// Opens an existing event for this process alone, as for one command of a script. The join
    /// codes it issues point to where the event is usually served.
    pub async fn open_privately(folder: &Folder) -> Result<Self, OpenError> {
        folder.need_event()?;
        Self::begin_privately(folder).await
    }

    /// [`Self::open_privately`], but a folder with no event gets a new one.
    pub async fn begin_privately(folder: &Folder) -> Result<Self, OpenError> {
        let usual = folder.last_address().unwrap_or(DEFAULT_ADDRESS);
        let hall = Self::start(folder, (Ipv4Addr::LOCALHOST, 0).into(), Some(usual)).await?;
        let code = hall.chief_code.at(identity::local_address(usual).to_string());
        if folder.chief_code().ok().as_ref() != Some(&code) {
            folder.write(CHIEF_CODE, format!("{code}\n").as_bytes())?;
        }
        Ok(hall)
    }

    async fn start(
        folder: &Folder,
        address: SocketAddr,
        announced: Option<SocketAddr>,
    ) -> Result<Self, OpenError> {
        let lock = folder.lock()?;
        folder.need_in_charge()?;
        let listen_error = |cause| OpenError::Listen { address, cause };
        let listener = listen(address).map_err(listen_error)?;
        let address = listener.local_addr().map_err(listen_error)?;

        let failure = folder.failure(JOURNAL);
        let recovering = tokio::task::spawn_blocking({
            let folder = folder.clone();
            move || recovery::recover_whole(&folder)
        });
        let Recovered { state, journal, store, mut notices } =
            recovering.await.map_err(|error| failure(error.into()))??;
        if state.records.credentials.len() > 1 && !folder.file(IDENTITY).exists() {
            notices.push(format!(
                "{IDENTITY} was missing and is made anew, so no earlier join code works. Issue new ones, or stop the \
                 hall and get it back with `flagfall restore BACKUP DIR`."
            ));
        }
        let identity = Identity::load_or_create(folder)?;
        failover::ask_standbys(folder, &state, identity.fingerprint).await?;

        let known = folder
            .chief_code()
            .ok()
            .map(|code| code.secret)
            .filter(|secret| state.identify(secret).is_ok());
        let secret = known.or_else(Secret::random);
        let secret = secret.ok_or_else(|| {
            failure(io::Error::other("the system gives no randomness for a secret"))
        })?;
        let clock = Arc::new(|| jiff::Timestamp::now().as_millisecond());
        let (writer, journal_thread) = Writer::spawn(state, journal, clock).map_err(&failure)?;
        let opening = writer.commit(move |core, at_ms| {
            core.open(known.is_none().then(|| secret.sha256()), at_ms);
            Ok(())
        });
        opening.await.map_err(|refusal| failure(io::Error::other(refusal)))?;

        let event = OpenEvent::new(writer.clone(), folder, identity.fingerprint);
        let (failover, backups) =
            (Failover::new(event.clone()), AutomaticBackups::new(event.clone()));
        let acceptor = Arc::new(Acceptor::for_this_process());
        let monitor = SafetyMonitor {
            event: event.clone(),
            followers: failover.followers.clone(),
            backups: backups.status.subscribe(),
            notices: notices.clone(),
            room_for_connections: acceptor.capacity,
            latest: Default::default(),
        };
        let api = Api {
            event: event.clone(),
            failover: failover.clone(),
            public: PublicView::new(event.clone()),
            safety: monitor.start(),
            announced: announced.unwrap_or(address),
            web_ports: Arc::default(),
            link_key: Secret::of_key(&identity.pem),
        };
        let shared = Shared { api: api.clone(), acceptor, own_secret: secret };
        let server =
            grpc::serve(shared, listener, &identity).map_err(|_| Identity::damaged(folder))?;

        tokio::spawn(mate_search::run(event.clone()));
        tokio::spawn(ticks::run(event));
        tokio::spawn(failover.run());
        let backups = tokio::spawn(backups.run());
        let checkpoints = store
            .map(|store| Checkpoints::spawn(store, writer, folder))
            .transpose()
            .map_err(&failure)?;
        let chief_code = JoinCode::new(
            identity::local_address(address).to_string(),
            identity.fingerprint,
            secret,
        );
        Ok(Self {
            api,
            address,
            chief_code,
            certificate: identity.pem,
            notices,
            server: tokio::spawn(server),
            journal_thread,
            checkpoints,
            backups,
            announcement: None,
            lock,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The chief's join code for use on this machine.
    pub fn chief_code(&self) -> &JoinCode {
        &self.chief_code
    }

    /// What had to be mended to open the event. Show these to the arbiter.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The way in for a front end in this process.
    pub fn api(&self) -> &Api {
        &self.api
    }

    /// Its certificate and then its key, in PEM. They stay the same for the whole event.
    pub fn certificate(&self) -> &[u8] {
        &self.certificate
    }

    /// What the public may see of it.
    pub fn public_view(&self) -> PublicView {
        self.api.public.clone()
    }

    /// Waits until another hall turns out to have taken over. This one has then stopped serving.
    pub async fn replaced(&self) -> OpenError {
        self.api.event.closing.cancelled().await;
        OpenError::Replaced(self.api.event.folder.path().to_owned())
    }

    /// Ends every stream, saves the working store and lets go of the folder. Ending the process
    /// without this loses nothing that was acknowledged.
    pub async fn close(mut self) {
        self.api.event.closing.cancel();
        if tokio::time::timeout(FAREWELL, &mut self.server).await.is_err() {
            self.server.abort();
        }
        self.api.event.writer.stop().await;
        (&mut self.backups).await.ok();
        let finishing = tokio::task::spawn_blocking(move || {
            self.journal_thread.join().ok();
            if let Some(checkpoints) = self.checkpoints {
                checkpoints.finish();
            }
            drop(self.lock);
        });
        finishing.await.ok();
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    crate::tcp::bind(address)?.listen(crate::tcp::BACKLOG)
}
