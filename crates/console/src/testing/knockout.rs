//! A knockout for the tests. They add each game as the hall would.

use flagfall_model::knockout::read_stages;
use flagfall_model::{
    Game, GameId, Pairing, Play, Player, PlayerId, Preset, Records, Round, RoundId, Section,
    SectionId, Stage,
};
use flagfall_proto::v1::{KnockoutRules, PlayerDetails, SectionSettings};
use flagfall_rules::Award;

use super::{NAMES, score};

const CUP: SectionId = SectionId(1);

/// So many players, whose ids are their seeds, before round 1.
pub(crate) fn entered(players: u32) -> Records {
    let mut records = Records::default();
    let stages = read_stages("2 x 90+30, then Armageddon by bids at 4+2").unwrap();
    let knockout = Some(KnockoutRules { stages, third_place: players >= 4 });
    let settings = SectionSettings { name: "Cup".into(), knockout, ..Preset::Knockout.settings() };
    let start_list = (1..=players).map(PlayerId).collect();
    records.sections.put(Section { start_list, ..Section::new(CUP, settings.into()) });
    for id in 1..=players {
        let name = NAMES.get(id as usize - 1).map_or(format!("Player {id}"), |it| it.to_string());
        let details = PlayerDetails { name, rating: 2600 - id, ..Default::default() };
        records.players.put(Player::new(PlayerId(id), CUP, details.into()));
    }
    records
}

/// Adds the next game of the first stage on a board of round 1, and returns its id.
pub(crate) fn add_game(records: &mut Records, board: u32, colours: [u32; 2]) -> u32 {
    let id = GameId(records.games.last_id() + 1);
    let leg = records.games.iter().filter(|game| game.board == board).count() as u32 + 1;
    let [white, black] = colours.map(PlayerId);
    let rules = records.sections.get(CUP).unwrap().settings.knockout.as_ref().unwrap();
    let stage = rules.game_stage(0).map(Box::new);
    let game = Game::new(id, (CUP, 1), board, Pairing { white, black, table: Some(board) }, None);
    records.games.put(Game { leg: Some(leg), stage, ..game });
    records.regroup(RoundId(1), [id]);
    id.0
}

/// Seven players in round 1. Board 1 is in its first game, board 2 is won, and board 3 waits for bids.
pub(crate) fn in_play() -> Records {
    let mut records = entered(7);
    records.sections.get_mut(CUP).unwrap().seeds = (1..=7).map(PlayerId).collect();
    let stage = Stage::Started(Play::default());
    let (id, section) = (RoundId(1), CUP);
    records.rounds.put(Round { id, revision: 0, section, number: 1, amendments: 0, stage });
    add_game(&mut records, 1, [2, 7]);
    for (board, colours, result) in [
        (2, [6, 3], Award::WhiteWins),
        (2, [3, 6], Award::Draw),
        (3, [4, 5], Award::Draw),
        (3, [5, 4], Award::Draw),
    ] {
        let game = add_game(&mut records, board, colours);
        score(&mut records, game, result);
    }
    records
}
