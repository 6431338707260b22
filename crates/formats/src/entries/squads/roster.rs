//! From players and the lines that name teams to squads, with the rules that a squad must keep.

use std::collections::HashMap;

use super::Squad;
use super::caption::Caption;
use super::words::{self, Place};
use crate::Problem;
use crate::entries::header::Header;
use crate::entries::{Entrant, Field, Row, duplicates, name_key, rows, values};

/// The most that a hall stores.
const MAX_TEXT: usize = 100;

/// Where a player's row belongs.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    team: Option<usize>,
    place: Place,
    is_captain: bool,
}

pub(super) struct Roster<'a> {
    header: &'a Header,
    squads: Vec<Squad>,
    /// The teams of each name, one for each section.
    by_name: HashMap<String, Vec<usize>>,
    current: Option<usize>,
    /// Under a line like `Reserves:`.
    among_reserves: bool,
    pub(super) problems: Vec<Problem>,
}

impl<'a> Roster<'a> {
    pub(super) fn new(header: &'a Header) -> Self {
        let (squads, by_name, problems) = Default::default();
        Self { header, squads, by_name, current: None, among_reserves: false, problems }
    }

    /// The rows that are players, each with its seat.
    pub(super) fn sort(&mut self, body: Vec<Row>, captions: Vec<Caption>) -> (Vec<Row>, Vec<Seat>) {
        let team_of = |row| self.header.cell(row, Field::Team);
        let is_on_every_line = body
            .windows(2)
            .any(|pair| !team_of(&pair[0]).is_empty() && team_of(&pair[0]) == team_of(&pair[1]));
        let mut captions = captions.into_iter().peekable();
        let mut players = (Vec::new(), Vec::new());
        for row in body {
            while let Some(caption) = captions.next_if(|caption| caption.line < row.line) {
                self.begin(caption);
            }
            players.extend(self.take(row, is_on_every_line));
        }
        captions.for_each(|caption| self.begin(caption));
        players
    }

    fn begin(&mut self, Caption { line, name, captain, .. }: Caption) {
        let known = self.squads.len();
        let team = self.team(line, &name, "");
        if team < known {
            let first = self.squads[team].line;
            self.fault(
                line,
                team,
                Place::Unstated,
                &format!("it is already on line {first}; a team is listed once"),
            );
        }
        self.name_captain(line, team, &captain);
    }

    /// Makes this team the current one, and adds it if it is new.
    fn team(&mut self, line: usize, name: &str, section: &str) -> usize {
        let key = Some(values::key(name)).filter(|key| !key.is_empty()).unwrap_or(name.to_owned());
        let namesakes = self.by_name.entry(key).or_default();
        let fits = |&&team: &&usize| {
            section.is_empty() || ["", section].contains(&&*self.squads[team].section)
        };
        let team = namesakes.iter().rfind(fits).copied().unwrap_or_else(|| {
            namesakes.push(self.squads.len());
            self.squads.len()
        });
        if team == self.squads.len() {
            self.squads.push(Squad {
                name: name.chars().take(MAX_TEXT).collect(),
                line,
                ..Squad::default()
            });
            if name.chars().count() > MAX_TEXT
                || name.starts_with('#') && name.ends_with(['!', '?'])
            {
                let cause = format!(
                    "its name is a spreadsheet error, or longer than {MAX_TEXT} characters"
                );
                self.fault(line, team, Place::Unstated, &cause);
            }
        }
        self.among_reserves &= self.current == Some(team);
        self.current = Some(team);
        team
    }

    fn take(&mut self, mut row: Row, is_on_every_line: bool) -> Option<(Row, Seat)> {
        let header = self.header;
        if words::says_reserves(&row.text()) {
            self.among_reserves = true;
            return None;
        }
        if header.is_repeated_in(&row) {
            return None;
        }
        if rows::is_a_total(&row) {
            return Some((row, Seat { team: None, place: Place::Unstated, is_captain: false }));
        }
        let is_marked = take_captains_mark(header, &mut row);
        let [team, board, captain, club, section] =
            [Field::Team, Field::Board, Field::Captain, Field::Club, Field::Section]
                .map(|field| header.cell(&row, field));
        let (name, line) = (header.name(&row), row.line);
        let team = match team {
            _ if values::is_blank(team) => {
                self.current.filter(|_| !is_on_every_line || name.is_empty())
            }
            // A club's second team is often just `B` or `2`.
            _ if !club.is_empty() && team.len() <= 2 => {
                Some(self.team(line, &format!("{club} {team}"), section))
            }
            _ => Some(self.team(line, team, section)),
        };
        let is_captain = is_marked || words::is_a_captains_mark(captain);
        let only_captains = board.eq_ignore_ascii_case("c") || words::says_captain(board);
        let place = Place::read(board).filter(|&it| it != Place::Unstated);
        let place =
            place.unwrap_or(if self.among_reserves { Place::AnyReserve } else { Place::Unstated });
        if let Some(team) = team {
            let squad = &mut self.squads[team];
            if squad.section.is_empty() {
                squad.section = section.to_owned();
            }
            if name.is_empty() && squad.club.is_empty() {
                squad.club = club.to_owned();
            }
            if only_captains {
                self.name_captain(line, team, &name);
            } else if !is_captain && !values::says_none(captain) && captain != "0" {
                self.name_captain(line, team, captain);
            }
            if Place::read(board).is_none() && !only_captains && !name.is_empty() {
                let cause =
                    format!("{board:?} is no board; write a number from 1, or R for a reserve");
                self.fault(line, team, Place::Unstated, &cause);
            }
        }
        let is_personal = |field| !header.cell(&row, field).is_empty();
        let is_a_player = !name.is_empty()
            || [Field::Rating, Field::FideId, Field::Born].into_iter().any(is_personal);
        (is_a_player && !only_captains).then_some((row, Seat { team, place, is_captain }))
    }

    fn name_captain(&mut self, line: usize, team: usize, name: &str) {
        let known = &self.squads[team].captain;
        if name.chars().count() > MAX_TEXT {
            self.fault(
                line,
                team,
                Place::Unstated,
                &format!("the captain is longer than {MAX_TEXT} characters"),
            );
        } else if known.is_empty() {
            self.squads[team].captain = name.to_owned();
        } else if !name.is_empty() && name_key(known) != name_key(name) {
            let cause = format!("both {known:?} and {name:?} are named as captain; a team has one");
            self.fault(line, team, Place::Unstated, &cause);
        }
    }

    /// `team "Rooks", board 2`
    fn whereabouts(&self, team: usize, place: Place) -> String {
        let team = format!("team {:?}", self.squads[team].name);
        if place == Place::Unstated { team } else { format!("{team}, {}", place.name()) }
    }

    fn fault(&mut self, line: usize, team: usize, place: Place, cause: &str) {
        self.problems
            .push(Problem::at(line, format!("{}: {cause}", self.whereabouts(team, place))));
    }

    /// Takes in the faults of players' rows, each with its team and board.
    pub(super) fn add_faults(&mut self, faults: Vec<Problem>, rows: &[Row], seats: &[Seat]) {
        for fault in faults {
            let index = rows.partition_point(|row| Some(row.line) < fault.line);
            let is_on_it =
                |index: usize| rows.get(index).is_some_and(|row| Some(row.line) == fault.line);
            match seats.get(index).filter(|_| is_on_it(index)) {
                Some(&Seat { team: Some(team), place, .. }) => {
                    let place = if is_on_it(index + 1) { Place::Unstated } else { place };
                    self.fault(rows[index].line, team, place, &fault.message);
                }
                _ => self.problems.push(fault),
            }
        }
    }

    /// Puts each player in their seat, and the squads in board order.
    pub(super) fn fill(
        &mut self,
        mut players: Vec<(Entrant, Seat)>,
        warnings: &mut Vec<Problem>,
    ) -> Vec<Squad> {
        for (entrant, seat) in &mut players {
            match seat.team {
                Some(team) => entrant.section.clone_from(&self.squads[team].section),
                None => {
                    let cause =
                        format!("{} is in no team; every player needs one", entrant.player.name);
                    self.problems.push(Problem::at(entrant.line, cause));
                }
            }
        }
        self.find_duplicates(&players, warnings);
        players.sort_by_key(|(_, seat)| (seat.team, seat.place));
        let mut above: Option<(Seat, usize)> = None;
        for (entrant, seat) in players {
            let Some(team) = seat.team else { continue };
            let before = above.replace((seat, entrant.line)).filter(|it| it.0.team == seat.team);
            let doubt = match (before.map(|(seat, line)| (seat.place, line)), seat.place) {
                (Some((taken, line)), Place::Board(_) | Place::Reserve(_))
                    if taken == seat.place =>
                {
                    let cause =
                        format!("it is already taken on line {line}; a board has one player");
                    self.fault(entrant.line, team, seat.place, &cause);
                    None
                }
                (Some((Place::Board(last), _)), Place::Board(board)) if board > last + 1 => {
                    Some(format!("board {} has nobody, so the players below it move up", last + 1))
                }
                (Some((Place::Board(_), _)), Place::Unstated) => Some(format!(
                    "{} has no board, and goes below those who have",
                    entrant.player.name
                )),
                _ => None,
            };
            let whose = self.whereabouts(team, Place::Unstated);
            warnings
                .extend(doubt.map(|doubt| Problem::at(entrant.line, format!("{whose}: {doubt}"))));
            if seat.is_captain {
                self.name_captain(entrant.line, team, &entrant.player.name);
            }
            self.squads[team].entrants.push(entrant);
        }
        std::mem::take(&mut self.squads)
    }

    fn find_duplicates(&mut self, players: &[(Entrant, Seat)], warnings: &mut Vec<Problem>) {
        // Two clubs may well both enter one player, so a club tells nobody apart here.
        let mut entrants: Vec<_> = players.iter().map(|(entrant, _)| entrant.clone()).collect();
        entrants.iter_mut().for_each(|entrant| entrant.player.club.clear());
        for twice in duplicates::find(&entrants, warnings) {
            let [(entrant, seat), (first, first_seat)] =
                [twice.index, twice.first].map(|index| &players[index]);
            let (Some(team), Some(first_team)) = (seat.team, first_seat.team) else { continue };
            let cause = format!(
                "{} is already in {} (line {}); a player has one place in one team, so {}",
                twice.shared,
                self.whereabouts(first_team, first_seat.place),
                first.line,
                duplicates::CURE
            );
            self.fault(entrant.line, team, seat.place, &cause);
        }
    }
}

/// Cuts `(C)` or `(captain)` off the end of a name.
fn take_captains_mark(header: &Header, row: &mut Row) -> bool {
    let columns = [Field::Name, Field::Surname, Field::GivenName].map(|field| header.column(field));
    columns.into_iter().flatten().any(|column| {
        let Some(cell) = row.cells.get_mut(column) else { return false };
        let marked = cell.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        let name =
            marked.filter(|(_, mark)| mark.eq_ignore_ascii_case("c") || words::says_captain(mark));
        name.map(|(name, _)| name.trim_end().len())
            .inspect(|&length| cell.truncate(length))
            .is_some()
    })
}
