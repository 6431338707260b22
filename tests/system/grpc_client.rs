//! What the console and the scripts can do, a client can do with nothing but the schemas.

use flagfall_proto::Session;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::report_service_client::ReportServiceClient;
use flagfall_proto::v1::{
    BoardProblemKind, Command, CompareWithListRequest, CreateEvent, EventDetails, GameNeed,
    GetAttentionRequest, GetReadinessRequest, ImportCounts, ImportTrf, ListDifferenceKind,
    ListedPlayer, NewSection, NextStep, PlayerDetails, Post, Preset, Printout, RefusalCode,
    RoundRef, SectionSettings, SheetRequest,
};

use crate::support::hall::Served;

#[tokio::test]
async fn an_event_is_created_and_a_file_past_four_mebibytes_is_imported_by_one_command_each() {
    let (hall, source) = (Served::start(), Served::in_play(4));
    let session = hall.session().await;
    let settings = Some(SectionSettings { name: "Blitz".into(), ..Default::default() });
    let create = Action::CreateEvent(CreateEvent {
        details: Some(EventDetails { name: "Riverside".into(), ..Default::default() }),
        sections: vec![NewSection { settings, preset: Preset::Blitz.into(), ..Default::default() }],
    });
    let created = session.execute(create.clone(), 0, "").await.unwrap();
    assert_eq!(created.summary, "Event: name Riverside (was none); Added section Blitz");
    let again = session.execute(create, created.revision, "").await.unwrap_err();
    assert_eq!(RefusalCode::of(&again), Some(RefusalCode::EventExists));

    source.done("result 1 1-0");
    let file = source.export("trf") + &format!("### {}\n", "-".repeat(100)).repeat(45_000);
    assert!(file.len() > 4 << 20);
    let import = ImportTrf { file: file.into(), name: Some("Open".into()), ..Default::default() };
    let imported = session.execute(Action::ImportTrf(import), created.revision, "").await.unwrap();
    let counts =
        ImportCounts { name: "Open".into(), players: 4, rounds_paired: 1, results_to_come: 1 };
    assert_eq!((imported.revision, imported.imported), (created.revision + 1, Some(counts)));
    assert_eq!(hall.column("sections", "time_control"), ["3+2", "90+30"]);
}

#[tokio::test]
async fn a_deputy_is_told_what_needs_attention_in_their_sector() {
    let hall = Served::in_play(8);
    hall.all(&["result 2 1-0", "resign 3 black", "enter Latecomer"]);
    let _board = hall.board(4).await;
    let code = hall.done("invite deputy Floor --tables 2-4").trim().parse().unwrap();
    let mut client = Session::open(&code).await.unwrap().client();

    let attention =
        client.get_attention(GetAttentionRequest::default()).await.unwrap().into_inner();
    let games: Vec<_> = attention.games.iter().map(|it| (it.table, it.need())).collect();
    assert_eq!(games, [(3, GameNeed::Alert), (4, GameNeed::Playing), (2, GameNeed::Finished)]);
    assert_eq!(attention.alerts.iter().map(|it| it.grave).collect::<Vec<_>>(), [true]);
    let open = &attention.sections[0];
    assert_eq!(
        (open.next_step(), open.results_missing, &*open.latecomers),
        (NextStep::EnterResults, 3, &[9][..])
    );

    let asking = |post| GetAttentionRequest { sector: Some(post) };
    assert_eq!(
        client.get_attention(asking(Post::default())).await.unwrap().get_ref().games.len(),
        4
    );
    let nowhere = client.get_attention(asking(Post { section: 7, ..Post::default() })).await;
    assert_eq!(RefusalCode::of(&nowhere.unwrap_err()), Some(RefusalCode::NotFound));

    let readiness =
        client.get_readiness(GetReadinessRequest::default()).await.unwrap().into_inner();
    let tables =
        readiness.tables.iter().map(|it| (it.table, it.problems.first().map(|it| it.kind())));
    assert_eq!(tables.collect::<Vec<_>>(), [(3, Some(BoardProblemKind::Missing)), (4, None)]);
}

#[tokio::test]
async fn a_preview_says_whether_to_ask_first() {
    let hall = Served::with_section(4, "--rounds 3");
    hall.all(&["pair", "publish"]);
    let (mut client, round) = (hall.session().await.client(), RoundRef { section: 1, round: 1 });
    for (action, is_grave) in
        [(Action::StartRound(round), false), (Action::RetractRound(round), true)]
    {
        let command = Command {
            request_id: "1".into(),
            seen_revision: u64::MAX,
            action: Some(action),
            ..Default::default()
        };
        assert_eq!(client.preview(command).await.unwrap().get_ref().grave, is_grave);
    }
}

#[tokio::test]
async fn the_hall_compares_the_rows_of_a_rating_list_and_prints_what_differs() {
    let hall = Served::start();
    hall.all(&["add-section Open --rounds 3", "enter 'Rookery, Ada' --rating 1900 --fide-id 7"]);
    let details = PlayerDetails { name: "Rookery, Ada".into(), rating: 2000, ..Default::default() };
    let listed =
        vec![ListedPlayer { player: 1, details: Some(details), k: 20, ..Default::default() }];
    let mut client = ReportServiceClient::new(hall.session().await.connection());

    let request = CompareWithListRequest { listed: listed.clone(), ..Default::default() };
    let comparison = client.compare_with_list(request).await.unwrap().into_inner();
    let kinds: Vec<_> = comparison.differences.iter().map(|it| it.kind()).collect();
    assert_eq!(kinds, [ListDifferenceKind::Rating, ListDifferenceKind::K]);
    assert_eq!((comparison.refreshed[0].rating, comparison.refreshed[0].k), (2000, 20));

    let request = SheetRequest {
        section: 1,
        printout: Printout::Problems.into(),
        listed,
        ..Default::default()
    };
    let last = client.get_sheet(request).await.unwrap().into_inner().rows.pop().unwrap();
    let words = r#"rating: entered as "1900", the rating list has "2000""#;
    assert_eq!(
        last.cells[2].value,
        Some(flagfall_proto::v1::sheet_cell::Value::Text(words.into()))
    );
}
