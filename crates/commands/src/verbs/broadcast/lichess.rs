//! Verbs for sending games to Lichess.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use flagfall_proto::v1::broadcast_action::Action;
use flagfall_proto::v1::broadcast_service_client::BroadcastServiceClient;
use flagfall_proto::v1::{
    LichessLink, LichessPlan, LichessServer, Receipt, SetLichessTokenRequest,
};

use super::execute;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{Answer, CommandError, Desk};

const TOKEN_FILE_BYTES: u64 = 4096;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Visibility {
    Public,
    Unlisted,
    Private,
    Off,
}

verbs! {
    /// Give the hall a Lichess token with the scope study:write, from a file
    #[example("lichess-token token.txt")]
    #[facts(Kind::Change, Scope::Hall)]
    LichessToken {
        /// The file that holds it; - for a pipe; off to forget the token
        file: PathBuf,
    },
    /// Send a section's rounds to Lichess, creating the broadcast and each round there
    #[example("lichess public")]
    #[facts(Kind::Change, Scope::Section)]
    Lichess {
        /// Who can see a broadcast that the hall creates; off to stop sending
        visibility: Visibility,
        /// Send only this many top boards
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        boards: Option<u32>,
    },
    /// Use a tournament or a round that already exists on Lichess
    #[example("lichess-link Xy12Ab34 --round 3")]
    #[facts(Kind::Change, Scope::Section)]
    LichessLink {
        /// Its id or its address; off to have the hall create another
        id: String,
        /// The round that it is; leave it out for the tournament
        #[arg(long = "round", value_name = "R", value_parser = clap::value_parser!(u32).range(1..))]
        for_round: Option<u32>,
        /// Which hundred of the games it takes
        #[arg(long, value_name = "N", default_value_t = 1)]
        part: u32,
    },
    /// Delete a round's games on Lichess and send them again, which clears the variations that corrections leave
    #[example("lichess-reset --round 3")]
    #[facts(Kind::AsksFirst, Scope::Round)]
    LichessReset {
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Say where Lichess is and how many pushes it allows
    #[example("lichess-server --pushes 360")]
    #[facts(Kind::Change, Scope::Hall)]
    LichessServer {
        /// Its web address, if not lichess.org
        #[arg(long)]
        address: Option<String>,
        /// Pushes a minute over all rounds, if not 120
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        pushes: Option<u32>,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let action = match self {
            Self::LichessToken { file } => return give_token(desk, &file).await,
            Self::LichessReset { round } => return reset(desk, round).await,
            Self::Lichess { visibility, boards } => Action::LichessPlan(LichessPlan {
                section: desk.section()?.id.0,
                visibility: match visibility {
                    Visibility::Public => "public".into(),
                    Visibility::Unlisted => "unlisted".into(),
                    Visibility::Private => "private".into(),
                    Visibility::Off => String::new(),
                },
                boards: boards.unwrap_or(0),
            }),
            Self::LichessLink { id, for_round, part } => Action::LichessLink(LichessLink {
                section: desk.section()?.id.0,
                part,
                round: for_round.unwrap_or(0),
                id: if id == "off" { String::new() } else { last_segment(&id).into() },
                ..Default::default()
            }),
            Self::LichessServer { address, pushes } => {
                let present = desk.records.broadcast.lichess_server.clone().unwrap_or_default();
                Action::LichessServer(LichessServer {
                    address: address.unwrap_or(present.address),
                    pushes_a_minute: pushes.unwrap_or(present.pushes_a_minute),
                })
            }
        };
        execute(desk, action).await
    }
}

fn last_segment(address: &str) -> &str {
    let path = address.trim().split(['#', '?']).next().unwrap_or_default();
    path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

async fn reset(desk: &Desk, round: Option<u32>) -> Outcome {
    let round = desk.published_round(round)?;
    let links = desk.records.broadcast.lichess_links.iter();
    let mut answer = Err(CommandError::NotNow(format!("round {} is not on Lichess", round.number)));
    for link in links.filter(|link| (link.section, link.round) == (round.section.0, round.number)) {
        answer =
            Ok(execute(desk, Action::LichessLink(LichessLink { reset: true, ..link.clone() }))
                .await?);
    }
    answer
}

/// The token is never an argument, which would stay on the screen and in the shell's history.
async fn give_token(desk: &Desk, file: &Path) -> Outcome {
    let (token, what) = match file.to_str() {
        Some("off") => (String::new(), "forgotten the Lichess token"),
        _ => (read_token(file)?, "the Lichess token"),
    };
    if desk.preview {
        return Ok(Answer::would(format!("The hall would have {what}")));
    }
    let mut client = BroadcastServiceClient::new(desk.session.connection());
    client.set_lichess_token(SetLichessTokenRequest { token }).await?;
    let (revision, summary) = (desk.records.revision, format!("The hall has {what}"));
    Ok(Answer::Done(Receipt { revision, summary, ..Default::default() }))
}

fn read_token(file: &Path) -> Outcome<String> {
    let source: io::Result<Box<dyn Read>> = match file.to_str() {
        Some("-") if io::stdin().is_terminal() => {
            return Err(CommandError::input(
                "a token typed here would show; pipe it in, or name a file",
            ));
        }
        Some("-") => Ok(Box::new(io::stdin())),
        Some(name) if name.starts_with("lip_") && !file.exists() => {
            return Err(CommandError::input(
                "that looks like the token; save it in a file, and name that",
            ));
        }
        _ => std::fs::File::open(file).map(|file| Box::new(file) as _),
    };
    let mut bytes = Vec::new();
    let read = source.and_then(|source| source.take(TOKEN_FILE_BYTES).read_to_end(&mut bytes));
    read.map_err(CommandError::file(file))?;
    // A token is ASCII, so this also sees through a byte-order mark and UTF-16.
    let text: String =
        bytes.into_iter().filter(|byte| (1..128).contains(byte)).map(char::from).collect();
    match text
        .split(|c: char| !c.is_ascii_graphic())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()[..]
    {
        [token] => Ok(token.into()),
        _ => Err(CommandError::input(format!(
            "{} must hold the token and nothing else",
            file.display()
        ))),
    }
}
