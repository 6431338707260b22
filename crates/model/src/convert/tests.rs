//! Records come back from the model as they went in, and a round's games make up its matches.

use flagfall_proto::Mirror;
use flagfall_proto::v1::record::Record;
use flagfall_proto::v1::{self, ByeKind, GameResult, RoundStage};
use flagfall_rules::Award;

use crate::{GameId, PlayerId, Records, SectionId, convert};

fn leg(id: u32, board: u32, leg: u32, [white, black]: [u32; 2], result: GameResult) -> Record {
    let (section, round, table, result) = (1, 1, board, result.into());
    Record::Game(v1::Game {
        id,
        section,
        round,
        board,
        table,
        leg,
        white,
        black,
        result,
        ..Default::default()
    })
}

/// A double round whose games' ids are not consecutive, listed before them as a hall sends it.
fn update() -> v1::Update {
    let settings = v1::SectionSettings {
        name: "Open".into(),
        rounds: 5,
        time_control: "25 min + 10 s".into(),
        tie_breaks: vec!["BH/C1".into()],
        double_rounds: true,
        ..Default::default()
    };
    let details = v1::PlayerDetails {
        name: "Rookery, Ada".into(),
        rating: 1834,
        title: "WFM".into(),
        sex: "w".into(),
        born: "2001-02-03".into(),
        fixed_table: 7,
        ..Default::default()
    };
    let records = [
        Record::Section(v1::Section {
            id: 1,
            settings: Some(settings),
            start_list: vec![1],
            ..Default::default()
        }),
        Record::Player(v1::Player {
            id: 1,
            section: 1,
            details: Some(details),
            byes: [(3, ByeKind::Half.into())].into(),
            adjustments: [(1, -50)].into(),
            ..Default::default()
        }),
        Record::Round(v1::Round {
            id: 1,
            section: 1,
            number: 1,
            stage: RoundStage::Started.into(),
            games: vec![1, 9, 2, 3],
            date: "2027-01-09".into(),
            ..Default::default()
        }),
        leg(1, 1, 1, [1, 2], GameResult::HalfZero),
        leg(2, 2, 1, [3, 4], GameResult::Unspecified),
        leg(3, 2, 2, [4, 3], GameResult::WhiteWinsByForfeit),
        leg(9, 1, 2, [2, 1], GameResult::Unspecified),
    ];
    let changed = records.map(|record| v1::Record { record: Some(record) }).into();
    v1::Update { revision: 4, changed, ..Default::default() }
}

fn records() -> Records {
    let mut records = Records::default();
    records.merge(update());
    records
}

#[test]
fn records_are_sent_as_they_were_received() {
    assert_eq!(records().update_since(&Records::default()), update());
}

#[test]
fn a_match_has_its_games_in_order_and_its_table_goes_to_the_first_unfinished_one() {
    let records = records();
    let matches = records.round(SectionId(1), 1).unwrap().matches();
    let games: Vec<_> = matches.iter().map(|it| GameId::numbers(it.games())).collect();
    assert_eq!(games, [[1, 9], [2, 3]]);
    assert_eq!(matches[1].sides, [3, 4].map(PlayerId));
    assert_eq!(records.seating(), [(1, GameId(9)), (2, GameId(2))].into());
}

#[test]
fn a_result_is_written_alike_in_the_model_and_in_the_schemas() {
    for &award in Award::ALL {
        assert_eq!(convert::award(convert::result(award)), Some(award));
        assert_eq!(convert::result(award).to_string(), award.to_string());
    }
}
