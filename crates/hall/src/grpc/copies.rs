//! Copies of the event: a backup in one piece, and the journal as it grows.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::time::Instant;

use flagfall_event::backup::copies;
use flagfall_event::{OrRefuse, Refusal};
use flagfall_proto::JoinCode;
use flagfall_proto::v1::backup_service_server::BackupService;
use flagfall_proto::v1::keeping_change::Change::StandbyJoined;
use flagfall_proto::v1::standby_service_server::StandbyService;
use flagfall_proto::v1::{
    BackupPiece, BackupRequest, FromStandby, Standby, StandbyHello, ToStandby, from_standby,
};
use flagfall_text::message;
use tokio::runtime::Handle;
use tonic::{Request, Response, Status, Streaming};

use super::{ResponseStream, Shared, StreamError, StreamSender, gate, opening};
use crate::storage::backup_file;
use crate::storage::folder::IDENTITY;
use crate::storage::journal::{FORMAT_VERSION, JournalError, Scanner};

const PIECE_BYTES: usize = 512 << 10;

pub(super) struct Copies(pub(super) Shared);

#[tonic::async_trait]
impl BackupService for Copies {
    type BackupStream = ResponseStream<BackupPiece>;

    /// The backup never touches this machine's disk, so it can be had when that is full.
    async fn backup(
        &self,
        _: Request<BackupRequest>,
    ) -> Result<Response<Self::BackupStream>, Status> {
        let (folder, position) =
            (self.0.api.event.folder.clone(), self.0.api.event.writer.snapshot().journal);
        Ok(self.0.stream(|sender| async move {
            let pieces = BufWriter::with_capacity(PIECE_BYTES, Pieces(sender, Handle::current()));
            off_thread(move || backup_file::write(&folder, position, 0, pieces)).await?;
            Ok(())
        }))
    }
}

struct Pieces(StreamSender<BackupPiece>, Handle);

impl Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let data = bytes[..bytes.len().min(PIECE_BYTES)].to_vec();
        let length = data.len();
        self.1
            .block_on(self.0.send(BackupPiece { data }))
            .map(|()| length)
            .map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

async fn off_thread<T: Send + 'static, E: std::fmt::Display + Send + 'static>(
    work: impl FnOnce() -> Result<T, E> + Send + 'static,
) -> Result<T, Refusal> {
    let outcome = tokio::task::spawn_blocking(work).await;
    let outcome = outcome.or_refuse(Refusal::failed)?;
    outcome.map_err(|error| Refusal::unavailable(message!("the event cannot be copied: {error}")))
}

#[tonic::async_trait]
impl StandbyService for Copies {
    type FollowStream = ResponseStream<ToStandby>;

    async fn follow(
        &self,
        request: Request<Streaming<FromStandby>>,
    ) -> Result<Response<Self::FollowStream>, Status> {
        let (caller, shared) = (gate::caller(&request)?.credential, self.0.clone());
        Ok(self.0.stream(move |sender| lead(shared, caller, request.into_inner(), sender)))
    }
}

async fn lead(
    shared: Shared,
    credential: u32,
    mut incoming: Streaming<FromStandby>,
    sender: StreamSender<ToStandby>,
) -> Result<(), StreamError> {
    let first = opening(&mut incoming, "standby").await?;
    let Some(from_standby::Message::Hello(hello)) = first.and_then(|it| it.message) else {
        return Err(Refusal::invalid("the first message must be a hello").into());
    };
    let mut sent = hello.bytes;
    let following = shared.api.failover.followers.follow(credential)?;
    welcome(&shared, credential, hello).await?;
    let folder = shared.api.event.folder.clone();
    let identity = off_thread(move || fs::read(folder.file(IDENTITY))).await?;
    let mut message = ToStandby { identity, journal: Vec::new() };
    let (mut snapshots, mut in_step_at) = (shared.api.event.writer.snapshots(), None);
    loop {
        sender.send(message).await?;
        let Some(from_standby::Message::Synced(revision)) =
            incoming.message().await?.and_then(|it| it.message)
        else {
            return Ok(());
        };
        following.synced(revision, in_step_at);
        let was_idle = snapshots.borrow().journal.bytes == sent;
        let snapshot = tokio::select! {
            grown = snapshots.wait_for(|it| it.journal.bytes > sent) => grown.map_err(|_| Refusal::closing())?.clone(),
            _ = incoming.message() => return Ok(()),
        };
        snapshot.caller(credential)?;
        if was_idle {
            following.synced(revision, Some(Instant::now()));
        }
        let range = sent..snapshot.journal.bytes.min(sent + PIECE_BYTES as u64);
        (sent, in_step_at) = (range.end, (range.end == snapshot.journal.bytes).then(Instant::now));
        drop(snapshot);
        let path = shared.api.event.journal();
        let journal = off_thread(move || {
            let (mut file, mut bytes) =
                (File::open(path)?, vec![0; (range.end - range.start) as usize]);
            file.seek(SeekFrom::Start(range.start))?;
            file.read_exact(&mut bytes).map(|()| bytes)
        });
        message = ToStandby { journal: journal.await?, identity: Vec::new() };
    }
}

/// A standby's address is journalled before it gets a byte, so a hall knows who could replace it.
async fn welcome(shared: &Shared, credential: u32, hello: StandbyHello) -> Result<(), Refusal> {
    JoinCode::check_address(&hello.address).or_refuse(Refusal::invalid)?;
    if !hello.phones_address.is_empty() {
        JoinCode::check_address(&hello.phones_address).or_refuse(Refusal::invalid)?;
    }
    // It would keep this hall's entries under its own header, and later skip what it does not know.
    if hello.format < FORMAT_VERSION {
        return Err(Refusal::not_now(message!(
            "the hall writes its journal in format {FORMAT_VERSION}, which this standby cannot keep; \
             put the hall's release of Flagfall on it"
        )));
    }
    let (path, length) = (
        shared.api.event.journal(),
        hello.bytes.min(shared.api.event.writer.snapshot().journal.bytes),
    );
    let shared_part = off_thread(move || -> Result<_, JournalError> {
        Ok(Scanner::new(io::BufReader::new(File::open(path)?).take(length))?.skim()?.position)
    });
    let position = shared_part.await?;
    if (position.bytes, position.digest) != (hello.bytes, hello.digest) {
        return Err(Refusal::not_now(
            "the standby's folder holds entries that this hall lacks; keep it, and follow into an empty one",
        ));
    }
    let standby =
        Standby { credential, address: hello.address, phones_address: hello.phones_address };
    // A hall that can no longer write must still be able to hand over all that it has.
    if !shared.api.event.writer.snapshot().records.standbys().any(|known| *known == standby) {
        let joining = shared.api.event.writer.commit(move |core, at_ms| {
            core.record(copies::journalled(StandbyJoined(standby)), at_ms);
            Ok(())
        });
        joining.await?;
    }
    Ok(())
}
