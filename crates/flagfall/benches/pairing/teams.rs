//! Whole processes that pair teams. See `docs/team-pairing.md`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use flagfall_formats::trf::{self, Edition, Trf};
use flagfall_pairing::teams::{
    self, Board, BoardResult, Team, TeamIndex, TeamMatch, TeamRound, TeamTournament,
};
use flagfall_pairing::{Bye, Colour, Entry, Outcome, Player, PlayerIndex};

use crate::peers::{Peers, print_heading};

const BOARDS: usize = 4;
const ROUNDS: usize = 11;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The conformance data, with its teams/large and teams/olympiad
    #[arg(long)]
    conformance: Option<PathBuf>,
    /// Gacrux's pairingchecker.py, to pair the cases of teams/large as well
    #[arg(long, requires = "conformance")]
    gacrux: Option<PathBuf>,
    /// The size of a generated Swiss, of which rounds 2, 6 and 11 are timed
    #[arg(long, default_value_t = 1000)]
    teams: usize,
}

impl Arguments {
    pub(crate) fn run(self) {
        let alone = Peers::default();
        let beside_gacrux = Peers { gacrux: self.gacrux, ..Peers::default() };
        print_heading();
        if let Some(data) = &self.conformance {
            reports(&data.join("teams/large")).iter().for_each(|trf| beside_gacrux.pair(trf));
            reports(&data.join("teams/olympiad/next-round")).iter().for_each(|trf| alone.pair(trf));
        }
        let (mut event, mut rng) = (entered(self.teams), fastrand::Rng::with_seed(1));
        for round in 2..=ROUNDS {
            play_round(&mut event, &mut rng);
            if [2, 6, ROUNDS].contains(&round) {
                let name = format!("t{}-r{round:02}.trf", self.teams);
                let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
                let text = trf::write(&Trf::from(event.clone()), Edition::Trf2026).unwrap();
                fs::write(&path, text).unwrap();
                alone.pair(&path);
            }
        }
    }
}

fn reports(folder: &Path) -> Vec<PathBuf> {
    let entries =
        fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "trf"));
    paths.sort();
    paths
}

fn entered(teams: usize) -> TeamTournament {
    let player = |number| Player {
        start_number: number as u32,
        name: format!("Player {number}"),
        ..Player::default()
    };
    let team = |index: usize| Team {
        number: index as u32 + 1,
        name: format!("Team {}", index + 1),
        squad: (index * BOARDS..).take(BOARDS).map(PlayerIndex).collect(),
        ..Team::default()
    };
    let mut event = TeamTournament {
        teams: (0..teams).map(team).collect(),
        colours: [Colour::White, Colour::Black].repeat(BOARDS / 2),
        ..TeamTournament::default()
    };
    event.games.players = (1..=teams * BOARDS).map(player).collect();
    event.games.planned_rounds = Some(ROUNDS);
    event.games.initial_colour = Some(Colour::White);
    event
}

fn play_round(event: &mut TeamTournament, rng: &mut fastrand::Rng) {
    let round = event.rounds.len() + 1;
    let pairing = teams::pair(event, round).unwrap();
    let matches = pairing.matches.iter().map(|&teams| play_match(event, teams, rng)).collect();
    event.rounds.push(TeamRound { matches, bye: pairing.bye });
    for player in &mut event.games.players {
        player.rounds.resize(round, Entry::Bye(Bye::Zero));
    }
}

fn play_match(
    event: &mut TeamTournament,
    teams: [TeamIndex; 2],
    rng: &mut fastrand::Rng,
) -> TeamMatch {
    use Outcome::{Draw, Loss, Win};
    let play_board = |board: usize| {
        let (players, colour) = (teams.map(|team| event[team].squad[board]), event.colours[board]);
        let outcomes = rng.choice([[Win, Loss], [Draw, Draw], [Loss, Win]]).unwrap();
        for (side, colour) in [(0, colour), (1, !colour)] {
            let (opponent, outcome) = (players[1 - side], outcomes[side]);
            let game = Entry::Played { opponent, colour, outcome, rated: true };
            event.games.players[players[side].0].rounds.push(game);
        }
        Board {
            players: players.map(Some),
            colour,
            result: Some(outcomes.map(BoardResult::Played)),
        }
    };
    TeamMatch { teams, boards: (0..BOARDS).map(play_board).collect() }
}
