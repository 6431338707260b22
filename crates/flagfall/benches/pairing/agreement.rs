//! Flagfall and bbpPairings checking each other's random tournaments.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use clap::Args;
use fastrand::Rng;
use flagfall_formats::trf::{self, Edition, Trf};
use flagfall_pairing::generate::{Generator, Kind, Recipe};
use flagfall_pairing::{BoardOrder, Pair, PairingError, PlayerIndex, RoundPairing, Tournament};
use flagfall_pairing::{check, pair};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The bbpPairings executable
    #[arg(long)]
    bbp: PathBuf,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// How many tournaments in each direction
    #[arg(long, default_value_t = 1000)]
    count: u64,
    /// Where to keep the tournaments on which the two differ
    #[arg(long)]
    keep: PathBuf,
}

#[derive(Debug, Default)]
struct Tally {
    tournaments: usize,
    rounds: usize,
    /// Rounds for which both found no legal pairing.
    deadlocks: usize,
    differences: usize,
}

struct Trial<'a> {
    bbp: &'a Path,
    file: &'a Path,
    seed: u64,
    tally: &'a mut Tally,
}

impl Arguments {
    pub(crate) fn run(self) {
        let folder = tempfile::tempdir().unwrap();
        let file = &folder.path().join("random.trf");
        let mut tallies: [Tally; 2] = Default::default();
        for (done, number) in (1..).zip(self.from..self.from + self.count) {
            for (direction, tally) in (0..).zip(&mut tallies) {
                let seed = 2 * number + direction;
                let mut trial = Trial { bbp: &self.bbp, file, seed, tally };
                let verdict = match (direction, number % 3) {
                    (0, _) => trial.bbp_checks(),
                    (_, 0) => trial.bbp_generates(),
                    _ => trial.bbp_pairs(),
                };
                tally.tournaments += 1;
                if let Err(difference) = verdict {
                    tally.differences += 1;
                    println!("seed {seed}: {difference}");
                    fs::create_dir_all(&self.keep).unwrap();
                    fs::copy(file, self.keep.join(format!("{seed}.trf"))).unwrap();
                }
            }
            if done % 1000 == 0 || done == self.count {
                println!("Flagfall pairs: {:?}\nbbpPairings pairs: {:?}", tallies[0], tallies[1]);
            }
        }
    }
}

/// Players and rounds. Small fields are where the rare criteria decide, and bbpPairings takes a
/// second for a large one.
fn size(rng: &mut Rng) -> (usize, usize) {
    let players = match rng.u8(..100) {
        ..70 => rng.u8(8..=24),
        70..92 => rng.u8(25..=50),
        92..98 => rng.u8(51..=100),
        _ => rng.u8(101..=150),
    };
    (players.into(), rng.u8(5..=11.min(players - 1)).into())
}

impl Trial<'_> {
    fn generator(&self) -> Generator {
        let mut rng = Rng::with_seed(self.seed);
        let (players, rounds) = size(&mut rng);
        let kind = Kind::ALL[usize::from(rng.u8(..Kind::ALL.len() as u8))];
        Generator::new(Recipe::of_kind(kind, players, rounds, self.seed), self.seed).unwrap()
    }

    /// Hands `tournament` to bbpPairings; one seed in seven in the older codes, if they can say it.
    fn ask(&self, tournament: &Tournament, flag: &str) -> Output {
        let trf = Trf::from(tournament.clone());
        let lasting = tournament.forbidden.iter().all(|group| {
            *group.rounds.start() == 1 && Some(*group.rounds.end()) >= tournament.planned_rounds
        });
        let old = lasting && self.seed.is_multiple_of(7);
        let text = trf::write(&trf, if old { Edition::Trf16 } else { Edition::Trf2026 }).unwrap();
        fs::write(self.file, text).unwrap();
        Command::new(self.bbp).arg("--dutch").arg(self.file).arg(flag).output().unwrap()
    }

    /// Flagfall pairs a tournament and bbpPairings' checker reads it.
    fn bbp_checks(&mut self) -> Result<(), String> {
        let mut generator = self.generator();
        let stuck = generator.play_to_end().is_err();
        let (tournament, rounds) = (generator.tournament(), generator.tournament().paired_rounds());
        if stuck {
            let output = self.ask(tournament, "-p");
            if output.status.code() != Some(1) {
                return Err(format!("only Flagfall is stuck: {output:?}"));
            }
            self.tally.deadlocks += 1;
        }
        let mut played = tournament.clone();
        played.players.iter_mut().for_each(|player| player.rounds.truncate(rounds));
        let output = self.ask(&played, "-c");
        let report = String::from_utf8_lossy(&output.stdout);
        let lines: Vec<_> = report.lines().filter(|line| !line.trim().is_empty()).collect();
        self.tally.rounds += rounds;
        let is_clean = lines.len() == rounds && lines.iter().all(|line| line.contains(": Round #"));
        (is_clean && output.status.success()).then_some(()).ok_or_else(|| format!("{output:?}"))
    }

    /// bbpPairings pairs each round, and Flagfall must give the same boards in the same order.
    fn bbp_pairs(&mut self) -> Result<(), String> {
        let mut generator = self.generator();
        while let Some(round) = generator.next_round() {
            let output = self.ask(generator.tournament(), "-p");
            let mut ours = match (pair(generator.tournament(), round), output.status.code()) {
                (Ok(ours), Some(0)) => ours,
                (Err(PairingError::NoLegalPairing(_)), Some(1)) => {
                    self.tally.deadlocks += 1;
                    break;
                }
                (ours, _) => return Err(format!("round {round}: {ours:?} against {output:?}")),
            };
            ours.sort_boards(generator.tournament(), round, BoardOrder::RealScores);
            let theirs = read_boards(&String::from_utf8_lossy(&output.stdout));
            self.tally.rounds += 1;
            if ours != theirs {
                return Err(format!("round {round} differs"));
            }
            generator.play(&theirs);
        }
        Ok(())
    }

    /// bbpPairings' own generator makes a tournament, and Flagfall checks the file. A seed with
    /// which it gets stuck is handed to [`Self::bbp_pairs`].
    fn bbp_generates(&mut self) -> Result<(), String> {
        let mut rng = Rng::with_seed(self.seed);
        let (players, rounds) = size(&mut rng);
        let points = ["", "", "PointsForWin=3.0\nPointsForDraw=1.0\n", "PointsForPAB=0.5\n"];
        let points = points[usize::from(rng.u8(..4))];
        let settings = self.file.with_extension("cfg");
        fs::write(&settings, format!("PlayersNumber={players}\nRoundsNumber={rounds}\n{points}"))
            .unwrap();
        let mut command = Command::new(self.bbp);
        command.args(["--dutch", "-g"]).arg(settings).arg("-o").arg(self.file);
        if command.args(["-s", &self.seed.to_string()]).output().unwrap().status.code() == Some(1) {
            return self.bbp_pairs();
        }
        let trf = trf::read(&fs::read(self.file).unwrap()).map_err(|error| error.to_string())?;
        let mut tournament = trf.tournament;
        tournament.planned_rounds.get_or_insert(rounds);
        for round in 1..=rounds {
            self.tally.rounds += 1;
            match check::round(&tournament, round) {
                Ok(None) => {}
                other => return Err(format!("round {round}: {other:?}")),
            }
        }
        Ok(())
    }
}

fn read_boards(text: &str) -> RoundPairing {
    let index = |word: &str| word.parse::<usize>().unwrap().checked_sub(1).map(PlayerIndex);
    let numbers: Vec<_> = text.split_whitespace().skip(1).map(index).collect();
    let mut pairing = RoundPairing::default();
    for board in numbers.chunks(2) {
        match *board {
            [Some(white), Some(black)] => pairing.pairs.push(Pair { white, black }),
            _ => pairing.bye = board[0],
        }
    }
    pairing
}
