//! Verbs for the broadcast.

mod lichess;
pub(crate) mod outlets;

use std::path::PathBuf;

use clap::Subcommand;
use flagfall_proto::v1::broadcast_action::Action;
use flagfall_proto::v1::{BroadcastAction, Delay, command};

use super::example;
use crate::answer::Outcome;
use crate::{Desk, DeskError};

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    /// Show each way out to the public with its health, lag and last error, and the delay
    #[command(after_help = example!("outlets"))]
    Outlets,
    /// Hold back moves, clocks and results from the public, in the section meant or else in all
    #[command(after_help = example!("delay 15"))]
    Delay {
        /// In minutes, or like 90s or 1h; 0 for none
        #[arg(value_parser = seconds)]
        length: u32,
    },
    /// Keep a copy of the public site in a folder, for a web host or an uploader
    #[command(after_help = example!("site-folder /srv/www/riverside"))]
    SiteFolder {
        /// A new or empty folder on the hall's machine; off to stop
        folder: PathBuf,
    },
    /// Say where the public finds the site, for the QR code
    #[command(after_help = example!("site-address https://chess.example/riverside/"))]
    SiteAddress {
        /// A web address; off for the hall's own
        address: String,
    },
    #[command(flatten)]
    Lichess(lichess::Verb),
}

impl Verb {
    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        let action = match self {
            Self::Outlets => return Ok(outlets::report(desk).await?.into()),
            Self::Lichess(verb) => return verb.run(desk).await,
            Self::Delay { length } => {
                Action::Delay(Delay { section: desk.section.unwrap_or(0), seconds: length })
            }
            Self::SiteFolder { folder } if folder.as_os_str() == "off" => {
                Action::Folder(String::new())
            }
            Self::SiteFolder { folder } => {
                let full = std::path::absolute(&folder).map_err(DeskError::file(&folder))?;
                Action::Folder(full.display().to_string())
            }
            Self::SiteAddress { address } if address == "off" => Action::Site(String::new()),
            Self::SiteAddress { address } => Action::Site(address),
        };
        execute(desk, action).await
    }
}

async fn execute(desk: &Desk, action: Action) -> Outcome {
    desk.execute(command::Action::Broadcast(BroadcastAction { action: Some(action) })).await
}

fn seconds(text: &str) -> Result<u32, String> {
    let text = text.trim().to_lowercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let factor = match unit.trim() {
        "off" | "none" if number.is_empty() => return Ok(0),
        "s" | "sec" | "second" | "seconds" => Some(1),
        "" | "m" | "min" | "minute" | "minutes" => Some(60),
        "h" | "hour" | "hours" => Some(3600),
        _ => None,
    };
    let seconds =
        number.parse::<u32>().ok().zip(factor).and_then(|(n, factor)| n.checked_mul(factor));
    seconds.ok_or_else(|| "write whole minutes like 15, or a length like 90s or 1h".into())
}

#[cfg(test)]
mod tests {
    use super::seconds;

    #[test]
    fn a_delay_is_in_minutes_unless_it_says_otherwise() {
        for (text, expected) in
            [("15", 900), ("15 min", 900), ("90s", 90), ("1H", 3600), ("off", 0)]
        {
            assert_eq!(seconds(text), Ok(expected), "{text}");
        }
        assert!(["", "-1", "1.5", "15:00", "99999999h"].iter().all(|text| seconds(text).is_err()));
    }
}
