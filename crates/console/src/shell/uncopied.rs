//! Acknowledged commands that the standby may lack. They are kept on disk until it has them, and
//! sent again if it takes over first.

use data_encoding::BASE64;
use flagfall_model::{Game, GameId, Records};
use flagfall_proto::prost::Message as _;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    Command, DayAction, GetHistoryRequest, LawsAction, Receipt, day_action, laws_action,
};
use flagfall_proto::{Session, Uncopied, is_lost_connection};
use flagfall_text::plural;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::timeout;
use tonic::{Code, Status};

use super::link::{CATCH_UP, HallState, MessageSender};
use super::local;
use super::outbox::Outbox;
use crate::app::Message;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct KeptCommand {
    /// The command in base64. Empty if it holds a sealed move, which is written nowhere but in the
    /// hall.
    command: String,
    summary: String,
    epoch: u32,
    revision: u64,
    token: String,
    /// For a result, where its game is, since a round that is published again has new ids.
    board: Option<Board>,
}

/// A section, a round, a board and a leg.
type Board = [u32; 4];

fn board_of(game: &Game) -> Board {
    [game.section.0, game.round, game.board, game.leg.unwrap_or(0)]
}

/// The id of the game that the command gives a result.
fn scored_game(command: &mut Command) -> Option<&mut u32> {
    match command.action.as_mut()? {
        Action::EnterResult(enter) => Some(&mut enter.game),
        Action::Day(DayAction { action: Some(day_action::Action::SecondEntry(second)) }) => {
            Some(&mut second.game)
        }
        _ => None,
    }
}

impl KeptCommand {
    fn of(uncopied: Uncopied, seen: &Records) -> Option<Self> {
        let Uncopied { mut command, receipt, epoch, token, .. } = uncopied;
        let board =
            scored_game(&mut command).and_then(|id| seen.games.get(GameId(*id))).map(board_of);
        let command =
            match &command.action {
                // These settings belong to one machine, and a takeover resets them.
                Some(Action::Keeping(_)) => return None,
                Some(Action::Laws(LawsAction {
                    action: Some(laws_action::Action::Adjourn(it)),
                })) if !it.sealed_move.is_empty() => String::new(),
                _ => BASE64.encode(&command.encode_to_vec()),
            };
        let (summary, revision) = (receipt.summary, receipt.revision);
        Some(Self { command, summary, epoch, revision, token, board })
    }

    /// The command, with the game id that the hall with `records` uses.
    fn command(&self, records: &Records) -> Option<Command> {
        let bytes = BASE64.decode(self.command.as_bytes()).ok().filter(|it| !it.is_empty())?;
        let mut command = Command::decode(&*bytes).ok()?;
        let game = records.games.iter().find(|game| Some(board_of(game)) == self.board);
        if let Some((id, game)) = scored_game(&mut command).zip(game) {
            *id = game.id.0;
        }
        Some(command)
    }

    fn copy_status(&self, heard: &HallState) -> CopyStatus {
        let records = &heard.records;
        let copied = heard.update.safety.as_ref().map_or(0, |safety| safety.copied_revision);
        let is_safe = self.revision <= copied || records.standbys().next().is_none();
        match records.keeping.takeovers.iter().find(|takeover| takeover.epoch > self.epoch) {
            None if records.epoch() == self.epoch && is_safe => CopyStatus::Safe,
            None => CopyStatus::AtRisk,
            Some(takeover) if self.revision <= takeover.after => CopyStatus::Safe,
            // A restore may be meant to take things back.
            Some(takeover) if takeover.from_backup => CopyStatus::GivenUp,
            Some(takeover) => CopyStatus::Lost { after: takeover.after },
        }
    }
}

enum CopyStatus {
    Safe,
    AtRisk,
    GivenUp,
    /// A standby took over after this entry.
    Lost {
        after: u64,
    },
}

pub(super) struct Resender {
    session: Session,
    /// Oldest first.
    kept: Vec<KeptCommand>,
    /// The request ids of what has been sent again.
    resent: Vec<String>,
    outbox: Outbox<KeptCommand>,
    sender: MessageSender,
}

impl Resender {
    /// Takes over the commands that this hall's earlier consoles on this machine left behind.
    pub(super) fn open(session: Session, sender: MessageSender) -> Self {
        let (hall, console) = (session.connection().fingerprint(), session.request_prefix());
        let folder = local::outbox_folder().join("uncopied");
        let (outbox, mut kept) =
            Outbox::<KeptCommand>::open(&folder, &hall.to_string(), &console, sender.clone());
        kept.sort_by_key(|it| (it.epoch, it.revision));
        Self { session, kept, resent: Vec::new(), outbox, sender }
    }

    pub(super) fn has_any(&self) -> bool {
        !self.kept.is_empty()
    }

    /// Keeps what the session has just done. Returns whether the standby was away for any of it.
    pub(super) fn keep(&mut self, seen: &Records) -> bool {
        let uncopied = self.session.take_uncopied();
        let was_away = uncopied.iter().any(|it| it.standby_is_away);
        self.kept.extend(uncopied.into_iter().filter_map(|it| KeptCommand::of(it, seen)));
        self.outbox.keep(self.kept.clone());
        was_away
    }

    /// Forgets what the standby has, and sends again what it took over without.
    pub(super) async fn settle(&mut self, heard: &mut watch::Receiver<HallState>) {
        let (mut place, mut sent) = (0, 0);
        while let Some(kept) = self.kept.get(place).cloned() {
            let now = heard.borrow_and_update().clone();
            let failure = match kept.copy_status(&now) {
                _ if now.lost.is_some() => break,
                CopyStatus::AtRisk => {
                    place += 1;
                    continue;
                }
                CopyStatus::Safe => None,
                CopyStatus::GivenUp => Some("the event was restored from before it".to_owned()),
                CopyStatus::Lost { after } => match self.resend(&kept, &now.records, after).await {
                    Ok(receipt) => {
                        sent += 1;
                        self.keep(&now.records);
                        let shown = heard.wait_for(|it| it.records.revision >= receipt.revision);
                        drop(timeout(CATCH_UP, shown).await);
                        None
                    }
                    Err(status) if is_lost_connection(&status) => break,
                    Err(status) => Some(status.message().to_owned()),
                },
            };
            self.kept.remove(place);
            if let Some(cause) = failure {
                let lack = format!("This hall lacks \"{}\"; do it again: {cause}", kept.summary);
                self.sender.send(Message::Local(Err(lack))).await.ok();
            }
        }
        self.outbox.keep(self.kept.clone());
        if sent > 0 {
            let done = plural!(
                sent,
                "Sent again 1 change that the standby lacked.",
                "Sent again {sent} changes that the standby lacked."
            )
            .to_string();
            self.sender.send(Message::Local(Ok(done))).await.ok();
        }
    }

    /// Sends a command again, as one that has seen nothing since the takeover but this console's
    /// own commands. Another arbiter's later change then shows as a conflict.
    async fn resend(
        &mut self,
        kept: &KeptCommand,
        records: &Records,
        after: u64,
    ) -> Result<Receipt, Status> {
        let command = kept.command(records);
        let command = command.ok_or_else(|| Status::not_found("a sealed move is not kept here"))?;
        self.resent.push(command.request_id.clone());
        let seeing = |seen_revision| Command { seen_revision, ..command.clone() };
        match self.session.resend(seeing(after), &kept.token).await {
            Err(status) if status.code() == Code::Aborted => {
                let seen = self.last_before_others(after).await?;
                self.session.resend(seeing(seen), &kept.token).await
            }
            outcome => outcome,
        }
    }

    /// The last entry from `after` on that no other arbiter's command comes before.
    async fn last_before_others(&self, after: u64) -> Result<u64, Status> {
        let history = self.session.client().get_history(GetHistoryRequest::default()).await?;
        let entries = history.into_inner().entries;
        let since = entries.iter().rev().skip_while(|entry| entry.revision <= after);
        let own =
            since.take_while(|it| it.request_id.is_empty() || self.resent.contains(&it.request_id));
        let reaches_back = entries.last().is_some_and(|oldest| oldest.revision <= after);
        Ok(own.last().filter(|_| reaches_back).map_or(after, |entry| entry.revision))
    }
}
