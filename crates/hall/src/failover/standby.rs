//! The second laptop: it copies the journal as it grows, until it is promoted.

use std::convert::Infallible;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::net::SocketAddr;
use std::time::Duration;

use flagfall_proto::v1::standby_service_client::StandbyServiceClient;
use flagfall_proto::v1::{FromStandby, StandbyHello, from_standby};
use flagfall_proto::{ConnectError, Connection, JoinCode, KnownHalls};
use tokio::net::TcpSocket;
use tokio::sync::mpsc;
use tokio::task::block_in_place;
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Code, Status};

use super::takeover;
use crate::storage::folder::{Folder, IDENTITY, JOURNAL, STANDBY_CODE};
use crate::storage::identity::{Identity, network_address};
use crate::storage::journal::{self, End, JournalError, JournalFile, Replica};
use crate::storage::{OpenError, behind, recovery};
use crate::tcp;

/// The file with which `promote` asks a running standby to take over.
pub(super) const PROMOTE: &str = "promote";

const LOOK_EVERY: Duration = Duration::from_millis(100);
const TRY_AGAIN_AFTER: Duration = Duration::from_millis(500);

/// Why a standby gave up. What it has copied stays, and can be promoted.
#[derive(Debug, thiserror::Error)]
pub enum StandbyError {
    /// Its own folder failed.
    #[error(transparent)]
    Folder(#[from] OpenError),
    /// Another hall is at the address, or a new standby found none.
    #[error(transparent)]
    Connect(ConnectError),
    /// The hall turned it away.
    #[error("{}", .0.message())]
    Refused(Status),
}

enum Interruption {
    Fatal(StandbyError),
    Passing(String),
}

impl From<OpenError> for Interruption {
    fn from(error: OpenError) -> Self {
        Self::Fatal(error.into())
    }
}

impl From<Status> for Interruption {
    fn from(status: Status) -> Self {
        use Code::{FailedPrecondition, InvalidArgument, PermissionDenied, Unauthenticated};
        match status.code() {
            FailedPrecondition | InvalidArgument | PermissionDenied | Unauthenticated => {
                Self::Fatal(StandbyError::Refused(status))
            }
            _ => Self::Passing(status.message().to_owned()),
        }
    }
}

/// A copy of an event that follows its hall.
pub struct Standby {
    folder: Folder,
    code: JoinCode,
    /// Bound and not listening, so that the port is there when it is needed and refuses until then.
    port: TcpSocket,
    /// The `host:port` at which it will serve phones.
    phones_address: String,
    /// `None` until a hall has let it in, so that a wrong code leaves no event behind.
    replica: Option<Replica<JournalFile>>,
    is_following: Option<bool>,
    _lock: File,
}

impl Standby {
    /// Takes a folder that is empty or was a standby's, and the address that a hall on it would have.
    pub fn open(folder: &Folder, code: JoinCode, address: SocketAddr) -> Result<Self, OpenError> {
        let lock = folder.lock()?;
        let is_other_event =
            Identity::load(folder).is_ok_and(|it| it.fingerprint != code.fingerprint);
        if folder.holds_event() && (is_other_event || !folder.file(STANDBY_CODE).exists()) {
            let path = folder.path().display();
            return Err(OpenError::Refused(format!(
                "{path} holds an event of its own; give the standby an empty folder"
            )));
        }
        let port = tcp::bind(address).map_err(|cause| OpenError::Listen { address, cause })?;
        folder.remove(PROMOTE)?;
        let replica = folder.holds_event().then(|| open_replica(folder)).transpose()?;
        Ok(Self {
            folder: folder.clone(),
            code,
            port,
            phones_address: String::new(),
            replica,
            is_following: None,
            _lock: lock,
        })
    }

    /// Tells the hall, and through it the phones, where to find this one after a takeover.
    pub fn serves_phones_at(&mut self, address: String) {
        self.phones_address = address;
    }

    /// Where it will listen once it is promoted.
    pub fn address(&self) -> Result<SocketAddr, OpenError> {
        self.port.local_addr().map_err(self.folder.failure(""))
    }

    /// Follows the hall through every outage. Returns, with what there is to say, once
    /// [`promote`](super::promote) has been called and the folder is ready to be served.
    pub async fn run(mut self) -> Result<Vec<String>, StandbyError> {
        let asked = self.folder.file(PROMOTE);
        let promotion = async {
            while !asked.exists() {
                tokio::time::sleep(LOOK_EVERY).await;
            }
        };
        tokio::select! {
            error = self.follow() => return Err(error),
            () = promotion => {}
        }
        self.replica
            .iter_mut()
            .try_for_each(Replica::check)
            .map_err(self.folder.failure(JOURNAL))?;
        block_in_place(|| behind::need_whole(&self.folder, None))?;
        let mut notices = Vec::new();
        let after = block_in_place(|| takeover::take_over(&self.folder, None, &mut notices))?;
        notices.push(format!("This hall has taken over after entry {after}."));
        Ok(notices)
    }

    async fn follow(&mut self) -> StandbyError {
        let known = KnownHalls::default();
        loop {
            let Err(interruption) = self.converse(&known).await;
            let cause = match interruption {
                Interruption::Fatal(error) => return error,
                Interruption::Passing(cause) if self.replica.is_none() => {
                    return StandbyError::Refused(Status::unavailable(cause));
                }
                Interruption::Passing(cause) => cause,
            };
            if self.is_following.replace(false) != Some(false) {
                let revision = self.replica.as_mut().map_or(0, |replica| replica.rewind().revision);
                tracing::warn!(
                    "the hall cannot be followed ({cause}); this copy has {revision} entries, and goes on looking"
                );
            }
            tokio::time::sleep(TRY_AGAIN_AFTER).await;
        }
    }

    async fn converse(&mut self, known: &KnownHalls) -> Result<Infallible, Interruption> {
        let connection =
            Connection::open_knowing(&self.code, known).await.map_err(|error| match error {
                ConnectError::Unreachable { .. } if self.replica.is_some() => {
                    Interruption::Passing(error.to_string())
                }
                _ => Interruption::Fatal(StandbyError::Connect(error)),
            })?;
        let (sender, outgoing) = mpsc::channel(1);
        // A closed stream shows on the incoming side, with its cause.
        let send = async |message| drop(sender.send(FromStandby { message: Some(message) }).await);
        let held = self.replica.as_mut().map_or(journal::Position::START, Replica::rewind);
        let address = network_address(self.address()?).to_string();
        send(from_standby::Message::Hello(StandbyHello {
            address,
            bytes: held.bytes,
            digest: held.digest,
            format: journal::FORMAT_VERSION,
            phones_address: self.phones_address.clone(),
        }))
        .await;
        let mut incoming = StandbyServiceClient::new(connection)
            .follow(ReceiverStream::new(outgoing))
            .await?
            .into_inner();
        loop {
            let message = incoming.message().await?;
            let message =
                message.ok_or_else(|| Interruption::Passing("the hall hung up".into()))?;
            if !message.identity.is_empty() {
                block_in_place(|| self.settle_in(&message.identity))?;
            }
            let Some(replica) = &mut self.replica else { continue };
            let position =
                block_in_place(|| replica.take(&message.journal)).map_err(|error| match error {
                    JournalError::Io(error) => self.folder.failure(JOURNAL)(error),
                    damage => {
                        OpenError::Refused(format!("the hall's journal cannot be copied: {damage}"))
                    }
                })?;
            send(from_standby::Message::Synced(position.revision)).await;
        }
    }

    fn settle_in(&mut self, identity: &[u8]) -> Result<(), OpenError> {
        self.folder.write(STANDBY_CODE, format!("{}\n", self.code).as_bytes())?;
        self.folder.write(IDENTITY, identity)?;
        if self.replica.is_none() {
            self.folder.write(JOURNAL, &journal::empty())?;
            self.replica = Some(open_replica(&self.folder)?);
        }
        self.is_following = Some(true);
        tracing::info!("following the hall");
        Ok(())
    }
}

/// One write of a standby's holds many frames, and a power cut may lose any of them. Whatever follows
/// the first bad one is set aside, and the hall sends it again.
fn open_replica(folder: &Folder) -> Result<Replica<JournalFile>, OpenError> {
    let position = recovery::scanner(folder)?.sound_part().map_err(folder.failure(JOURNAL))?;
    let mut torn = Vec::new();
    let mut read_rest = || {
        let mut file = File::open(folder.file(JOURNAL))?;
        file.seek(SeekFrom::Start(position.bytes))?;
        file.read_to_end(&mut torn)
    };
    read_rest().map_err(folder.failure(JOURNAL))?;
    let mut notices = Vec::new();
    let file = recovery::open_at_end(folder, &End { position, torn }, &mut notices)?;
    notices.iter().for_each(|notice| tracing::warn!("{notice}"));
    Ok(Replica::resume(file, position))
}
