//! The World Cup of 2025 through a hall.

use flagfall_model::knockout::{MatchState, read_stages};
use flagfall_model::{Game, PlayerId, Records, SectionId};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    AwardMatch, ChooseColours, EnterBids, EnterPlayers, EnterResult, Entrant, GameResult,
    KnockoutRules, PairRound, PairingSystem, PlayerDetails, PublishRound, SectionSettings, Side,
    knockout_action,
};
use flagfall_proto::{Session, Watcher};

use crate::data;
use crate::support::hall::Served;

const PLAYERS: u32 = 206;
const STAGES: &str = "2 x 40/90+30, 30+30 then 2 x 15+10 then 2 x 10+10 then 2 x 5+3 then 2 x 3+2 \
                      then Armageddon by bids at 4+2";
const ARMAGEDDON: usize = 11;

/// A player's id is their seed.
struct Cup {
    session: Session,
    watcher: Watcher<Records>,
}

impl Cup {
    async fn execute(&mut self, action: impl Into<Action>, reason: &str) {
        let receipt = self.session.execute(action.into(), u64::MAX, reason).await.unwrap();
        self.watcher.reach(receipt.revision).await.unwrap();
    }

    fn games(&self, round: u32, board: u32) -> (Vec<Game>, MatchState) {
        let records = self.watcher.records();
        let round = records.round(SectionId(1), round).unwrap();
        let of = round.board(board).unwrap();
        (records.games_in(of).cloned().collect(), records.knockout_score(round, of).unwrap().state)
    }

    /// `games` are from the side of the first of `seeds`.
    async fn play(&mut self, (round, board): (u32, u32), [a, b]: [u32; 2], games: &str) {
        for (text, number) in games.split(' ').zip(1..) {
            let [white, black] = if text.starts_with('w') { [a, b] } else { [b, a] };
            if number == ARMAGEDDON {
                let bids = EnterBids {
                    section: 1,
                    round,
                    board,
                    bids_s: [(white, 200), (black, 180)].into(),
                };
                self.execute(knockout_action::Action::EnterBids(bids), "").await;
            } else if number > 2 && number % 2 == 1 {
                let game = self.games(round, board).0[number - 1].id.0;
                self.execute(
                    knockout_action::Action::ChooseColours(ChooseColours { game, white }),
                    "",
                )
                .await;
            }
            let (so_far, state) = self.games(round, board);
            assert_eq!(
                (so_far.len(), state),
                (number, MatchState::InPlay),
                "round {round}, {a}-{b}"
            );
            assert_eq!(so_far[number - 1].white.0, white, "round {round}, {a}-{b}, game {number}");
            let result = match &text[1..] {
                "=" => GameResult::Draw,
                own if (own == "1") == (white == a) => GameResult::WhiteWins,
                _ => GameResult::BlackWins,
            };
            let enter = EnterResult {
                game: so_far[number - 1].id.0,
                result: result.into(),
                unrated: false,
            };
            self.execute(Action::EnterResult(enter), "").await;
        }
        assert_eq!(
            self.games(round, board).0.len(),
            games.split(' ').count(),
            "round {round}, {a}-{b}"
        );
    }
}

#[tokio::test]
async fn the_world_cup_has_its_pairs_and_colours_and_each_match_ends_at_its_last_game() {
    let hall = Served::start();
    let session = hall.session().await;
    let mut cup = Cup { watcher: session.watch_into().await.unwrap(), session };
    let settings = SectionSettings {
        name: "World Cup".into(),
        system: PairingSystem::Knockout.into(),
        initial_colour: Side::Black.into(),
        knockout: Some(KnockoutRules { stages: read_stages(STAGES).unwrap(), third_place: true }),
        ..Default::default()
    };
    cup.execute(Action::AddSection(settings), "").await;
    let details = |seed| PlayerDetails {
        name: format!("Seed {seed}"),
        rating: 2900 - seed,
        ..Default::default()
    };
    let entrants =
        (1..=PLAYERS).map(|seed| Entrant { section: 1, details: Some(details(seed)) }).collect();
    cup.execute(Action::EnterPlayers(EnterPlayers { entrants }), "").await;

    let file = std::fs::read_to_string(data("systems/knockout/world-cup-2025.csv")).unwrap();
    let lines: Vec<Vec<_>> = file.lines().skip(1).map(|line| line.split(',').collect()).collect();
    let (mut paired, mut played) = (0, 0);
    for (matches, round) in lines.chunk_by(|a, b| a[0] == b[0]).zip(1..) {
        cup.execute(Action::PairRound(PairRound { section: 1, round, ..Default::default() }), "")
            .await;
        cup.execute(
            Action::PublishRound(PublishRound {
                section: 1,
                round,
                start: true,
                even_if_stale: false,
            }),
            "",
        )
        .await;
        assert_eq!(
            cup.watcher.records().round(SectionId(1), round).unwrap().matches().len(),
            matches.len()
        );
        for (line, board) in matches.iter().zip(1..) {
            let [a, b] = [line[2], line[3]].map(|seed| seed.parse().unwrap());
            let expected = if line[4] == "w" { [a, b] } else { [b, a] };
            assert_eq!(cup.games(round, board).0[0].players(), expected.map(PlayerId), "{line:?}");
            paired += 1;
            let Ok(winner) = line[5].parse() else { continue };
            if line[6].is_empty() {
                let award = AwardMatch { section: 1, round, board, winner };
                cup.execute(knockout_action::Action::AwardMatch(award), "its games are not known")
                    .await;
            } else {
                cup.play((round, board), [a, b], line[6]).await;
                played += 1;
            }
            assert_eq!(cup.games(round, board).1, MatchState::Won(PlayerId(winner)), "{line:?}");
        }
    }
    assert_eq!((paired, played), (202, 132));
}
