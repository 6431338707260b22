//! A crosstable as chess-results.com saves it, in any of the site's languages.

use flagfall_pairing::round_robin;
use flagfall_pairing::{Bye, Colour, Entry, Outcome, Player, PlayerIndex, System, Tournament};

use super::{Options, grid, name_key};
use crate::trf::{self, Standing, Trf};
use crate::{Problem, ReadError};

/// The headings of a column of start numbers. Any other first column is the rank.
const START_NUMBER: &str = "no|nr|sno|snr|n|num|noini|nonum|stnr|c|nom";
const FEWEST_IN_A_MATRIX: usize = 3;

/// A TRF, or else a crosstable. One in the order of rank needs `start_list`, which is otherwise empty.
pub fn read_any(file: &[u8], start_list: &[u8]) -> Result<Trf, ReadError> {
    let not_a_trf = match trf::read(file) {
        Err(error) if !error.is_too_large() => error,
        read => return read,
    };
    let mut rows = Vec::new();
    match grid::read(
        file,
        |cells| result_columns(cells).is_some(),
        |line, cells| rows.push((line, cells)),
    ) {
        Ok(true) => read(file, &rows, start_list),
        _ => Err(not_a_trf),
    }
}

/// The columns headed like `1.Rd`, `2.Rd` or, in an all-play-all's matrix, `1`, `2`; and whether it is that.
fn result_columns(headings: &[String]) -> Option<(Vec<usize>, bool)> {
    [false, true].into_iter().find_map(|is_matrix| {
        let mut columns = Vec::new();
        for (index, heading) in headings.iter().enumerate() {
            let digits: String = heading.chars().filter(char::is_ascii_digit).collect();
            let fits = if is_matrix {
                *heading == digits
            } else {
                heading.contains('.') && heading.contains(char::is_alphabetic)
            };
            if fits
                && digits == (columns.len() + 1).to_string()
                && columns.last().is_none_or(|last| last + 1 == index)
            {
                columns.push(index);
            }
        }
        let is_enough = columns.len() >= if is_matrix { FEWEST_IN_A_MATRIX } else { 1 };
        (is_enough && columns[0] > 1).then_some((columns, is_matrix))
    })
}

fn read(file: &[u8], rows: &[(usize, Vec<String>)], start_list: &[u8]) -> Result<Trf, ReadError> {
    let header = rows
        .iter()
        .enumerate()
        .find_map(|(index, (_, cells))| Some((index, result_columns(cells)?)));
    let (header, (columns, is_matrix)) =
        header.ok_or_else(|| ReadError::general("it has no rounds"))?;
    let entrants = super::read(file, &Options::default())?.entrants;
    let cells_of = |line| rows.iter().find(|row| row.0 == line).map_or(&[][..], |row| &row.1);
    let results: Vec<Vec<&str>> = entrants
        .iter()
        .map(|it| {
            columns.iter().map(|&at| cells_of(it.line).get(at).map_or("", String::as_str)).collect()
        })
        .collect();
    let listed: Vec<_> = entrants.iter().map(|it| it.player.clone()).collect();
    let start_column = rows[header]
        .1
        .iter()
        .take(columns[0])
        .position(|it| START_NUMBER.split('|').any(|word| word == grid::key(it)));
    let stated = start_column.and_then(|at| {
        entrants
            .iter()
            .map(|it| grid::number(cells_of(it.line).get(at)?))
            .collect::<Option<Vec<_>>>()
    });
    let (mut players, places) = in_start_order(listed, stated, start_list)?;

    let lines: Vec<_> = entrants.iter().map(|it| it.line).collect();
    let mut trf = Trf::default();
    if is_matrix {
        enter_matrix(&mut players, &places, &results, &lines)?;
        trf.warnings.push(Problem::general(
            "the file has no rounds or colours, so they are taken from the Berger table",
        ));
    } else {
        enter_rounds(&mut players, &places, &results, &lines)?;
    }
    let system = if is_matrix { System::RoundRobin } else { System::default() };
    trf.standings = vec![Standing::default(); players.len()];
    trf.tournament = Tournament { players, system, ..Tournament::default() };
    let paired = trf.tournament.paired_rounds();
    if !is_matrix && paired < columns.len() {
        trf.tournament.planned_rounds = Some(columns.len());
        trf.tournament.players.iter_mut().for_each(|player| player.rounds.truncate(paired));
    }
    let mut titles = rows[..header].iter().map(|(_, cells)| cells.join(" ").trim().to_owned());
    trf.info.name = titles
        .find(|it| !it.is_empty() && !it.to_lowercase().contains("chess-results"))
        .unwrap_or_default();
    Ok(trf)
}

/// The players by start number, and each line's place among them.
fn in_start_order(
    listed: Vec<Player>,
    stated: Option<Vec<u64>>,
    start_list: &[u8],
) -> Result<(Vec<Player>, Vec<usize>), ReadError> {
    let (mut players, places): (_, Vec<_>) = match stated {
        _ if !start_list.is_empty() => {
            let start_list = super::read(start_list, &Options::default())
                .map_err(|error| ReadError::general(format!("the start list: {error}")))?;
            let players: Vec<_> = start_list.entrants.into_iter().map(|it| it.player).collect();
            let place = |own: &Player| {
                let is_own = |it: &Player| name_key(&it.name) == name_key(&own.name);
                let mut found: Vec<_> =
                    (0..players.len()).filter(|&at| is_own(&players[at])).collect();
                if found.len() > 1 {
                    found.retain(|&at| players[at].rating == own.rating);
                }
                match found[..] {
                    [place] => Ok(place),
                    _ => Err(ReadError::general(format!(
                        "the start list has {} {} times, and must have them once",
                        own.name,
                        found.len()
                    ))),
                }
            };
            let places = listed.iter().map(place).collect::<Result<_, _>>()?;
            (players, places)
        }
        Some(numbers) => {
            let mut order: Vec<_> = (0..listed.len()).collect();
            order.sort_by_key(|&line| numbers[line]);
            let mut places = vec![0; listed.len()];
            order.iter().enumerate().for_each(|(place, &line)| places[line] = place);
            (order.iter().map(|&line| listed[line].clone()).collect(), places)
        }
        None => {
            return Err(ReadError::general(
                "this crosstable is in the order of rank, and has no start numbers; save the start list too and give it as the \
                 start list, or save the starting rank crosstable",
            ));
        }
    };
    players
        .iter_mut()
        .zip(1..)
        .for_each(|(player, number): (&mut Player, _)| player.start_number = number);
    Ok((players, places))
}

/// The letter for White. `b` is Black beside English `w`, and White in French, Spanish or Polish.
fn white_letter(results: &[Vec<&str>]) -> char {
    let is_used = |letter: &char| results.iter().flatten().any(|cell| cell.contains(*letter));
    ['w', 'a', 'б'].into_iter().find(is_used).unwrap_or('b')
}

fn game(opponent: PlayerIndex, colour: Colour, result: &str) -> Option<Entry> {
    let played = |outcome| Entry::Played { opponent, colour, outcome, rated: true };
    Some(match result.trim() {
        "1" => played(Outcome::Win),
        "½" | "0.5" | "0,5" | "=" | "1/2" => played(Outcome::Draw),
        "0" => played(Outcome::Loss),
        "" => Entry::Pending { opponent, colour },
        sign @ ("+" | "-") => Entry::Forfeit { opponent, colour: Some(colour), won: sign == "+" },
        _ => return None,
    })
}

/// `17b1`, `9b½`, `32b+`, `4w`; or with no opponent `-1`, `-½` or `0`. The opponent is a line of the table.
fn entry(cell: &str, white: char, places: &[usize]) -> Option<Entry> {
    match cell.replace(' ', "").trim_start_matches('-') {
        "" | "0" => Some(Entry::Bye(Bye::Zero)),
        "½" | "0.5" | "0,5" => Some(Entry::Bye(Bye::Half)),
        "1" => Some(Entry::Bye(Bye::Pairing)),
        cell => {
            let (line, result) = cell.split_once(char::is_alphabetic)?;
            let opponent = *places.get(line.parse::<usize>().ok()?.checked_sub(1)?)?;
            game(
                PlayerIndex(opponent),
                if cell.contains(white) { Colour::White } else { Colour::Black },
                result,
            )
        }
    }
}

fn enter_rounds(
    players: &mut [Player],
    places: &[usize],
    results: &[Vec<&str>],
    lines: &[usize],
) -> Result<(), ReadError> {
    let (white, mut problems) = (white_letter(results), Vec::new());
    players
        .iter_mut()
        .for_each(|player| player.rounds = vec![Entry::Bye(Bye::Zero); results[0].len()]);
    for ((cells, &place), &line) in results.iter().zip(places).zip(lines) {
        for (round, cell) in cells.iter().enumerate() {
            match entry(cell, white, places) {
                Some(entry) => players[place].rounds[round] = entry,
                None => problems.push(Problem::at(
                    line,
                    format!("round {}: {cell:?} is not like 17b1, or names no line", round + 1),
                )),
            }
        }
    }
    if problems.is_empty() {
        problems.extend(
            places
                .iter()
                .zip(lines)
                .filter_map(|(&place, &line)| Some(Problem::at(line, mismatch(players, place)?))),
        );
    }
    if problems.is_empty() { Ok(()) } else { Err(ReadError::new(problems)) }
}

/// The first of a player's games that the opponent's line does not bear out.
fn mismatch(players: &[Player], place: usize) -> Option<String> {
    let is_win = |entry| {
        matches!(
            entry,
            Entry::Played { outcome: Outcome::Win, .. } | Entry::Forfeit { won: true, .. }
        )
    };
    players[place].rounds.iter().zip(1..).find_map(|(&own, round)| {
        let opponent = &players[own.opponent()?.0];
        let other = opponent.entry(round);
        let is_borne_out = other.opponent() == Some(PlayerIndex(place))
            && other.colour() != own.colour()
            && std::mem::discriminant(&own) == std::mem::discriminant(&other)
            && !(is_win(own) && is_win(other));
        (!is_borne_out).then(|| {
            format!(
                "round {round}: the line of {} has another game; is a line missing?",
                opponent.name
            )
        })
    })
}

fn enter_matrix(
    players: &mut [Player],
    places: &[usize],
    results: &[Vec<&str>],
    lines: &[usize],
) -> Result<(), ReadError> {
    if results[0].len() != players.len() || places.len() != players.len() {
        return Err(ReadError::general(
            "the crosstable must have a line and a column for every player",
        ));
    }
    let line_of = |player: PlayerIndex| {
        places.iter().position(|&place| place == player.0).unwrap_or_default()
    };
    let cell = |own, other| results[line_of(own)][line_of(other)];
    let schedule: Vec<_> = round_robin::schedule(players.len(), System::RoundRobin).collect();
    let begun = schedule
        .iter()
        .rposition(|round| round.pairs.iter().any(|it| !cell(it.white, it.black).is_empty()));
    for (index, round) in schedule.iter().enumerate().take(begun.map_or(0, |last| last + 1)) {
        players.iter_mut().for_each(|player| player.rounds.push(Entry::Bye(Bye::Zero)));
        for pair in &round.pairs {
            for (own, other, colour) in
                [(pair.white, pair.black, Colour::White), (pair.black, pair.white, Colour::Black)]
            {
                let fault = || {
                    Problem::at(
                        lines[line_of(own)],
                        format!(
                            "{:?} is not one game's result; import a TRF of this event",
                            cell(own, other)
                        ),
                    )
                };
                players[own.0].rounds[index] = game(other, colour, cell(own, other))
                    .ok_or_else(|| ReadError::new(vec![fault()]))?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOP: &str = "From the Tournament-Database of Chess-Results https://chess-results.com\nRiverside Open\nLast update 09.01.2027\n";
    const FOOT: &str =
        "You find all details to this tournament under https://chess-results.com/tnr1.aspx\n";

    fn saved(table: &str) -> Vec<u8> {
        format!("{TOP}{table}\n{FOOT}").into_bytes()
    }

    fn start_list() -> Vec<u8> {
        saved(
            "Starting rank\nNo.;;Name;FideID;FED;Rtg\n1;FM;Ash, Al;990001;ENG;2300\n2;;Birch, Bo;990002;WLS;2000\n3;;Cedar, Cy;990003;ENG;0",
        )
    }

    fn ranking() -> String {
        "Final Ranking crosstable\nRk.;;Name;Rtg;FED;1.Rd;2.Rd;Pts.;TB1\n\
         1;;Cedar, Cy;0;ENG;-1;3w1;2;1\n2;;Birch, Bo;2000;WLS;3b½;-½;1;2\n3;FM;Ash, Al;2300;ENG;2w½;1b0;0,5;3".to_owned()
    }

    #[test]
    fn a_ranking_crosstable_takes_its_numbers_from_the_start_list_in_any_language() {
        let trf = read_any(&saved(&ranking()), &start_list()).unwrap();
        let [al, bo, cy] = &trf.tournament.players[..] else { panic!("{trf:?}") };
        assert_eq!(
            (&*trf.info.name, &*al.name, al.fide_id),
            ("Riverside Open", "Ash, Al", Some(990_001))
        );
        assert_eq!(al.entry(2), game(PlayerIndex(2), Colour::Black, "0").unwrap());
        assert_eq!([bo.entry(2), cy.entry(1)], [Bye::Half, Bye::Pairing].map(Entry::Bye));

        let french = ranking().replace("b½", "n½").replace("b0", "n0").replace('w', "b");
        assert_eq!(read_any(&saved(&french), &start_list()).unwrap().tournament, trf.tournament);
    }

    #[test]
    fn what_is_missing_or_does_not_agree_is_named() {
        let refusal = |table: &str, start_list: &[u8]| {
            read_any(&saved(table), start_list).unwrap_err().to_string()
        };
        assert!(refusal(&ranking(), b"").contains("save the start list too"));
        assert!(
            refusal(&ranking().replace("1b0", "1b1"), &start_list())
                .contains("line 6: round 2: the line of Ash, Al")
        );
    }

    #[test]
    fn a_matrix_is_laid_on_the_berger_table() {
        let table = "No.;Name;Rtg;1;2;3;4;Pts.\n1;Ash, Al;2300;*;;;1;1\n2;Birch, Bo;2000;;*;½;;0,5\n3;Cedar, Cy;1900;;½;*;;0,5\n4;Elm, Ed;1800;0;;;*;0";
        let tournament = read_any(&saved(table), b"").unwrap().tournament;
        assert_eq!((tournament.system, tournament.paired_rounds()), (System::RoundRobin, 1));
        assert_eq!(
            tournament.players[0].entry(1),
            game(PlayerIndex(3), Colour::White, "1").unwrap()
        );
    }
}
