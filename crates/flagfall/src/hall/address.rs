//! `HALL` on the command line: a folder on this machine, or a join code.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use flagfall_hall::{Folder, Hall, OpenError};
use flagfall_proto::{JoinCode, Session};

use crate::exit::{Exit, Outcome};

/// How long to wait for a hall that has its folder but does not answer yet.
const START_UP: Duration = Duration::from_secs(10);
/// How long to wait for a hall that a script has only just started in the background.
const BENEFIT_OF_DOUBT: Duration = Duration::from_secs(1);
pub(crate) const LOOK_AGAIN: Duration = Duration::from_millis(50);

#[derive(Args)]
pub(crate) struct HallAddress {
    /// The event's folder, on the hall's own machine
    #[arg(long, value_name = "DIR", global = true, help_heading = "Which hall")]
    data: Option<PathBuf>,
    /// A join code, from any machine; or set FLAGFALL_JOIN
    #[arg(long, value_name = "CODE", global = true, help_heading = "Which hall")]
    join: Option<String>,
}

pub(crate) enum Place {
    Folder(Folder),
    Code(JoinCode),
}

impl HallAddress {
    pub(crate) fn place(self) -> Outcome<Place> {
        match (self.data, self.join) {
            (Some(_), Some(_)) => Err(Exit::BadInput.because("give --data or --join, not both")),
            (Some(path), None) => Ok(Place::Folder(Folder::new(path))),
            (None, code) => join_code(code)?.map(Place::Code).ok_or_else(|| {
                Exit::BadInput
                    .because("say which hall: --data DIR on its own machine, or --join CODE")
            }),
        }
    }
}

/// That of `--join`, or else of the environment. clap would echo a nearly right secret in its complaint.
pub(crate) fn join_code(given: Option<String>) -> Outcome<Option<JoinCode>> {
    let from_environment = || std::env::var("FLAGFALL_JOIN").ok().filter(|code| !code.is_empty());
    let code = given.or_else(from_environment).map(|code| code.parse());
    code.transpose().map_err(|error| Exit::BadInput.because(error))
}

async fn local_session(folder: &Folder) -> Outcome<(JoinCode, Session)> {
    let code = folder.chief_code()?;
    let session = Session::open(&code).await?;
    Ok((code, session))
}

impl Place {
    /// Connects to a hall that is running.
    pub(crate) async fn connect(self) -> Outcome<(JoinCode, Session)> {
        let folder = match self {
            Self::Code(code) => return Ok((code.clone(), Session::open(&code).await?)),
            Self::Folder(folder) => folder,
        };
        let began = Instant::now();
        loop {
            let (served, waited) = (folder.is_in_use(), began.elapsed());
            if served {
                match local_session(&folder).await {
                    Err(_) if waited < START_UP => {}
                    outcome => return outcome,
                }
            } else if waited > BENEFIT_OF_DOUBT {
                folder.chief_code()?;
                let path = folder.path().display();
                let advice =
                    format!("start one with `flagfall serve --data {path}` or `flagfall {path}`");
                return Err(
                    Exit::FileAccess.because(format!("no hall is running on {path}; {advice}"))
                );
            }
            tokio::time::sleep(LOOK_AGAIN).await;
        }
    }

    /// Connects to a running hall, or opens the event for the length of one command. If there is
    /// none, and no hall is about to begin one, `may_begin` lets it.
    pub(crate) async fn connect_or_open(self, may_begin: bool) -> Outcome<(Session, Option<Hall>)> {
        let Self::Folder(folder) = &self else { return Ok((self.connect().await?.1, None)) };
        let began = Instant::now();
        loop {
            let opened = match may_begin && began.elapsed() > BENEFIT_OF_DOUBT {
                true => Hall::begin_privately(folder).await,
                false => Hall::open_privately(folder).await,
            };
            let failure = match opened {
                Ok(hall) => {
                    hall.notices().iter().for_each(|notice| tell!("warning: {notice}"));
                    return Ok((Session::open(hall.chief_code()).await?, Some(hall)));
                }
                // Whoever has the folder may be a hall, or another script that will soon be done.
                Err(OpenError::InUse(_)) => match local_session(folder).await {
                    Ok((_, session)) => return Ok((session, None)),
                    Err(failure) => match folder.chief_code() {
                        Err(error @ OpenError::Standby(_)) => return Err(error.into()),
                        _ => failure,
                    },
                },
                Err(error @ OpenError::NoEvent(_))
                    if !may_begin && began.elapsed() > BENEFIT_OF_DOUBT =>
                {
                    return Err(error.into());
                }
                Err(error @ OpenError::NoEvent(_)) => error.into(),
                Err(error) => return Err(error.into()),
            };
            if began.elapsed() > START_UP {
                return Err(failure);
            }
            tokio::time::sleep(LOOK_AGAIN).await;
        }
    }
}
