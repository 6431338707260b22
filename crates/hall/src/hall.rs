//! A running hall: opening its folder, serving it, and closing it in good order.

use std::fs::File;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use flagfall_proto::discovery::Announcement;
use flagfall_proto::{JoinCode, Secret};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::checkpoints::Checkpoints;
use crate::folder::{ADDRESS, CHIEF_CODE, Folder, IDENTITY, JOURNAL};
use crate::identity::{self, Identity};
use crate::recovery::{self, Recovered};
use crate::service::{self, Shared};
use crate::writer::Writer;
use crate::{JournalError, PublicView, keeping, mate_search};

/// Where a hall listens for boards and consoles unless told otherwise: on every interface.
pub const DEFAULT_ADDRESS: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 7640);

/// How long a closing hall waits for its clients to hang up.
const FAREWELL: Duration = Duration::from_secs(1);

/// An event that could not be opened. Nothing in its folder was lost.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The folder holds no event.
    #[error("there is no event in {}", .0.display())]
    NoEvent(PathBuf),
    /// A hall has the folder.
    #[error("another hall is already running on {}; stop it first, or join it with a console", .0.display())]
    InUse(PathBuf),
    /// The folder is a standby's.
    #[error("{0} is a standby's copy; to put it in charge, run `flagfall promote {0}`")]
    Standby(PathBuf),
    /// Another hall has taken over from this one.
    #[error(
        "another hall has taken over from the one in {0}; use that one, and `flagfall verify {0}` to list what only this one holds"
    )]
    Replaced(PathBuf),
    /// It would overwrite or give up something, and was not told to.
    #[error("{0}")]
    Refused(String),
    /// A file cannot be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// Which.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
    /// The journal cannot be replayed.
    #[error("{}: {cause}{}", path.display(), keeping::remedy(path, cause))]
    #[non_exhaustive]
    Journal {
        /// Where it is.
        path: PathBuf,
        /// What is wrong with it.
        cause: JournalError,
    },
    /// The address cannot be had.
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    Listen {
        /// Which.
        address: SocketAddr,
        /// Why not.
        cause: io::Error,
    },
}

/// A hall that serves one event over gRPC.
pub struct Hall {
    shared: Shared,
    address: SocketAddr,
    chief_code: JoinCode,
    notices: Vec<String>,
    server: tokio::task::JoinHandle<()>,
    journal_thread: std::thread::JoinHandle<()>,
    checkpoints: Option<Checkpoints>,
    keeping: tokio::task::JoinHandle<()>,
    announcement: Option<Announcement>,
    lock: File,
}

impl Hall {
    /// Opens the event in `folder`, or begins one, and serves it at `address`.
    pub async fn open(folder: &Folder, address: SocketAddr) -> Result<Self, OpenError> {
        let mut hall = Self::start(folder, address, None).await?;
        match Announcement::start(hall.shared.fingerprint, hall.address) {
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

    /// The same, but a folder with no event gets a new one.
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
        keeping::ask_standbys(folder, &state, identity.fingerprint).await?;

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

        let shared = Shared {
            writer: writer.clone(),
            journal: folder.file(JOURNAL).into(),
            closing: CancellationToken::new(),
            fingerprint: identity.fingerprint,
            announced: announced.unwrap_or(address),
            slow_work: Arc::new(tokio::sync::Semaphore::new(service::SLOW_JOBS)),
            broadcast: Arc::default(),
            folder: Arc::new(folder.clone()),
            door: Arc::new(service::Door::for_this_process()),
            keeper: Arc::new(keeping::Keeper::new(notices.clone())),
            own_secret: secret,
        };
        let server = service::serve(shared.clone(), listener, &identity)
            .map_err(|_| Identity::damaged(folder))?;
        tokio::spawn(mate_search::run(shared.clone()));
        let keeping = keeping::start(&shared);
        tokio::spawn(crate::ticks::run(shared.clone()));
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
            shared,
            address,
            chief_code,
            notices,
            server: tokio::spawn(server),
            journal_thread,
            checkpoints,
            keeping,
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

    /// What the public may see of it.
    pub fn public_view(&self) -> PublicView {
        PublicView::new(self.shared.clone())
    }

    /// Waits until another hall turns out to have taken over. This one has then stopped serving.
    pub async fn replaced(&self) -> OpenError {
        self.shared.closing.cancelled().await;
        OpenError::Replaced(self.shared.folder.path().to_owned())
    }

    /// Ends every stream, saves the working store and lets go of the folder. Ending the process
    /// without this loses nothing that was acknowledged.
    pub async fn close(mut self) {
        self.shared.closing.cancel();
        if tokio::time::timeout(FAREWELL, &mut self.server).await.is_err() {
            self.server.abort();
        }
        self.shared.writer.stop().await;
        (&mut self.keeping).await.ok();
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
