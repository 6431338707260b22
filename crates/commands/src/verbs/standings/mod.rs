//! Standings, ratings, norms, categories and prizes, each with its calculation.

pub(crate) mod ties;

use clap::Args;
use flagfall_model::SectionId;
use flagfall_proto::Connection;
use flagfall_proto::v1::report_service_client::ReportServiceClient;
use flagfall_proto::v1::sheet_cell::Value;
use flagfall_proto::v1::{Printout, Sheet, SheetRequest};
use flagfall_text::{Cell, Table};

use super::entries::rating_list::listed_players;
use super::teams::TeamOrPlayer;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{CommandError, Desk, Report};

/// Every norm of the largest section, missed ones too.
const LARGEST_SHEET_BYTES: usize = 64 << 20;

verbs! {
    /// Show the standings
    ///
    /// In a team section they are the teams', and --explain takes a team.
    #[example("standings --round 5 --category 'women U18'")]
    #[facts(Kind::Report, Scope::Section)]
    Standings {
        /// After this round, if not as they stand now
        #[arg(long)]
        round: Option<u32>,
        /// Rank only these players: women, U18, S50, U1800, 1600-1799, unrated, fed:ROU, club:Name
        #[arg(long, value_name = "WORDS")]
        category: Option<String>,
        #[command(flatten)]
        explain: ExplainPlayer,
        /// In a team section: the best players, and not the teams
        #[arg(long = "players", conflicts_with = "clubs")]
        of_players: bool,
        /// In a team section: the best players on each board
#[arg(long, conflicts_with_all = ["clubs", "of_players"])]
by_board: bool,
/// In an individual section: the clubs, in the first ranking that club-ranking has set up
        #[arg(long)]
        clubs: bool,
    },
    /// Show a player's games, and the working of their place
    ///
    /// In a team section it takes a team too.
    #[example("card Rookery")]
    #[facts(Kind::Report, Scope::Player)]
    Card {
        /// A start number, or the first letters of a name
        player: String,
    },
    /// Show FIDE rating changes, first ratings and performances
    #[example("ratings --explain Rookery")]
    #[facts(Kind::Report, Scope::Section)]
    Ratings(ExplainPlayer),
    /// Show the title norms made, and from round 7 what candidates still need
    #[example("norms --all")]
    #[facts(Kind::Report, Scope::Section)]
    Norms {
        /// List the norms that were missed too, each with the reason
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        explain: ExplainPlayer,
    },
    /// Show whether a round robin's field allows each candidate a norm, and the score needed
    #[example("norm-field")]
    #[facts(Kind::Report, Scope::Section)]
    NormField,
    /// Show what is doubtful or missing in the entries
    #[example("problems")]
    #[facts(Kind::Report, Scope::Section)]
    Problems,
    /// Show national ratings, norms and categories, under the scheme set with result-rules
    #[example("categories --explain 4")]
    #[facts(Kind::Report, Scope::Section)]
    Categories(ExplainPlayer),
    /// Show the prize list, from the prize file set with result-rules
    #[example("prizes --format csv")]
    #[facts(Kind::Report, Scope::Section)]
    Prizes(ExplainPlayer),
    /// Show what would get the section's TRF rejected by the rating officer
    #[example("check-report --edition 16")]
    #[facts(Kind::Report, Scope::Section)]
    CheckReport {
        /// The edition that the rating officer takes
        #[arg(long, default_value = "2026", value_parser = ["2026", "16"])]
        edition: String,
    },
}

#[derive(Clone, Args, Default)]
pub(crate) struct ExplainPlayer {
    /// Show the working for one player: a start number, or the first letters of a name
    #[arg(long, value_name = "PLAYER")]
    explain: Option<String>,
}

pub(crate) fn client(desk: &Desk) -> ReportServiceClient<Connection> {
    ReportServiceClient::new(desk.session.connection())
        .max_decoding_message_size(LARGEST_SHEET_BYTES)
}

/// A name is enough to tell the section. Some printouts take a team in place of a player.
pub(crate) fn request(
    desk: &Desk,
    printout: Printout,
    named: Option<&str>,
) -> Outcome<SheetRequest> {
    let takes_a_team = matches!(printout, Printout::Standings | Printout::Prizes | Printout::Card);
    let find = |typed| match takes_a_team {
        true => desk.team_or_player(typed),
        false => desk.player(typed).map(TeamOrPlayer::Player),
    };
    let (section, player, team) = match named.map(find).transpose()? {
        Some(TeamOrPlayer::Player(player)) => (player.section, player.id.0, 0),
        Some(TeamOrPlayer::Team(team)) => (team.section, 0, team.id.0),
        None => (desk.section()?.id, 0, 0),
    };
    Ok(SheetRequest {
        section: section.0,
        printout: printout.into(),
        player,
        team,
        ..Default::default()
    })
}

impl crate::Verb {
    /// `standings`, with no options.
    pub fn standings() -> Self {
        Self::Standings(Verb::Standings {
            round: None,
            category: None,
            explain: ExplainPlayer::default(),
            of_players: false,
            by_board: false,
            clubs: false,
        })
    }
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let of =
            |printout, explain: ExplainPlayer| request(desk, printout, explain.explain.as_deref());
        let request = match self {
            Self::Standings { round, category, explain, of_players, by_board, clubs } => {
                let printout = match (clubs, of_players && desk.section()?.has_teams()) {
                    (true, _) => Printout::ClubStandings,
                    (_, true) => Printout::BestPlayers,
                    _ if by_board => Printout::BestByBoard,
                    _ => Printout::Standings,
                };
                SheetRequest {
                    round: round.unwrap_or(0),
                    category: category.unwrap_or_default(),
                    ..of(printout, explain)?
                }
            }
            Self::Card { player } => request(desk, Printout::Card, Some(&player))?,
            Self::Ratings(explain) => of(Printout::Ratings, explain)?,
            Self::Norms { all, explain } => {
                SheetRequest { missed: all, ..of(Printout::Norms, explain)? }
            }
            Self::NormField => request(desk, Printout::NormField, None)?,
            Self::Problems => {
                let mut request = request(desk, Printout::Problems, None)?;
                let lack = listed_players(desk).map(|rows| request.listed = rows).err();
                let lack = lack.map(|error| format!("Not compared with the rating list: {error}."));
                return Ok(report(client(desk).get_sheet(request).await?.into_inner())
                    .with_notes(lack)
                    .into());
            }
            Self::Categories(explain) => of(Printout::Categories, explain)?,
            Self::Prizes(explain) => of(Printout::Prizes, explain)?,
            Self::CheckReport { edition } => SheetRequest {
                trf16: edition == "16",
                ..request(desk, Printout::RatingCheck, None)?
            },
        };
        need_files(desk, &request)?;
        Ok(report(client(desk).get_sheet(request).await?.into_inner()).into())
    }
}

/// Says how to set the file that a printout is made from, which the hall cannot know.
pub(crate) fn need_files(desk: &Desk, request: &SheetRequest) -> Outcome<()> {
    let Some(section) = desk.records.sections.get(SectionId(request.section)) else {
        return Ok(());
    };
    let (name, rules) = (section.name(), &section.reckoning.rules);
    let (what, option) = match request.printout() {
        Printout::Categories if rules.scheme.is_empty() => ("national scheme", "--scheme FILE"),
        Printout::Prizes | Printout::Ceremony | Printout::Receipts if rules.prizes.is_empty() => {
            ("prize list", "--prizes FILE, or type it in with --prize-list")
        }
        _ => return Ok(()),
    };
    Err(CommandError::NotNow(format!("{name} has no {what}; set one with result-rules {option}")))
}

fn report(sheet: Sheet) -> Report {
    let warnings = sheet.warnings.into_iter().map(|warning| format!("Note: {warning}."));
    let notes = warnings.chain(sheet.lines);
    if sheet.columns.is_empty() {
        return Report::prose(sheet.title, notes.collect());
    }
    let mut table = Table::new(sheet.columns);
    for row in sheet.rows {
        table.push(row.cells.into_iter().map(|cell| match cell.value {
            None => Cell::Empty,
            Some(Value::Text(text)) => Cell::Text(text),
            Some(Value::Code(code)) => Cell::Code(code),
            Some(Value::Number(digits)) => Cell::Number(digits),
        }));
    }
    Report::table(sheet.title, table).with_notes(notes)
}
