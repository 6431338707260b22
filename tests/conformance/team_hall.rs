//! Team files through a hall: imported, and exported and imported again, they rank and pair as they should.

use std::path::{Path, PathBuf};

use flagfall_model::{Records, SectionId};
use flagfall_pairing::Score;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    ExportFormat, ExportRequest, GetStandingsRequest, ImportTrf, PairRound, RefusalCode,
};
use flagfall_proto::{Session, Watcher};

use crate::files;
use crate::support::hall::Served;

/// Each file makes two sections, and a hall takes a hundred.
const FILES_IN_A_HALL: usize = 40;

struct Desk {
    session: Session,
    watcher: Watcher<Records>,
    _hall: Served,
}

impl Desk {
    async fn open() -> Self {
        let hall = Served::start();
        let session = hall.session().await;
        Self { watcher: session.watch_into().await.unwrap(), session, _hall: hall }
    }

    async fn import(&mut self, file: Vec<u8>, name: String) -> SectionId {
        let import = ImportTrf { file, name: Some(name.clone()), ..Default::default() };
        let receipt =
            self.session.execute(Action::ImportTrf(import), u64::MAX, "").await.expect(&name);
        self.watcher.reach(receipt.revision).await.unwrap();
        SectionId(receipt.created[0])
    }

    /// The file as a section, and that section's export as another.
    async fn import_twice(&mut self, path: &Path) -> [SectionId; 2] {
        // Files of two folders may have one name.
        let name = &format!(
            "{} {}",
            self.watcher.records().sections.len(),
            path.file_stem().unwrap().display()
        );
        let first = self.import(std::fs::read(path).unwrap(), name.into()).await;
        let request = ExportRequest {
            format: ExportFormat::Trf.into(),
            section: first.0,
            ..Default::default()
        };
        let exported = self.session.export(request).await.expect(name);
        [first, self.import(exported, format!("{name} again")).await]
    }

    /// The next round, as an `.expected` file has it.
    async fn next_round(&mut self, section: SectionId) -> String {
        let round = self.watcher.records().rounds_published(section) + 1;
        let pair = Action::PairRound(PairRound { section: section.0, round, ..Default::default() });
        let receipt = match self.session.execute(pair, u64::MAX, "").await {
            Err(status) if RefusalCode::of(&status) == Some(RefusalCode::NoLegalPairing) => {
                return "NONE".into();
            }
            answer => answer.unwrap(),
        };
        let records = self.watcher.reach(receipt.revision).await.unwrap();
        let (list, round) = (
            &records.sections.get(section).unwrap().team_list,
            records.round(section, round).unwrap(),
        );
        let matches = records
            .fixtures(round)
            .into_iter()
            .map(|it| it.teams.map(|id| list.number_of(id).unwrap()));
        let bye = round.team_bye().map(|id| [list.number_of(id).unwrap(), 0]);
        let lines: Vec<_> =
            matches.chain(bye).map(|[first, second]| format!("{first} {second}")).collect();
        format!("{}\n{}", lines.len(), lines.join("\n"))
    }
}

fn all_of(folders: &[&str]) -> Vec<PathBuf> {
    folders.iter().flat_map(|folder| files(folder, "trf")).collect()
}

#[tokio::test]
async fn the_next_round_is_the_expected_one() {
    for paths in all_of(&["teams/next-round", "teams/large", "teams/olympiad/next-round"])
        .chunks(FILES_IN_A_HALL)
    {
        let mut desk = Desk::open().await;
        for path in paths {
            let expected = std::fs::read_to_string(path.with_extension("expected")).unwrap();
            for section in desk.import_twice(path).await {
                assert_eq!(
                    desk.next_round(section).await,
                    expected.trim(),
                    "{}, section {section}",
                    path.display()
                );
            }
        }
    }
}

#[tokio::test]
async fn the_table_is_the_expected_one() {
    let mut desk = Desk::open().await;
    for path in all_of(&["teams/standings", "tiebreaks/team"]) {
        let expected = std::fs::read_to_string(path.with_extension("csv")).unwrap();
        let mut lines = expected.lines().map(|line| line.split(',').collect::<Vec<_>>());
        let (heading, rows) = (lines.next().unwrap(), lines.collect::<Vec<_>>());
        for section in desk.import_twice(&path).await {
            let request = GetStandingsRequest { section: section.0, round: 0 };
            let table = desk.session.client().get_standings(request).await.unwrap().into_inner();
            assert_eq!(
                (table.teams.len(), table.team_tie_breaks.join(",")),
                (rows.len(), heading[3..].join(","))
            );
            for row in &rows {
                let team =
                    table.teams.iter().find(|team| team.number.to_string() == row[0]).unwrap();
                let score = if heading[2] == "GPTS" { team.game_points } else { team.match_points };
                let ours = [team.rank.to_string(), Score::from_hundredths(score).to_string()];
                let ours: Vec<_> = ours
                    .iter()
                    .chain(&team.tie_breaks)
                    .map(|it| it.parse::<Score>().ok())
                    .collect();
                let theirs: Vec<_> = row[1..].iter().map(|it| it.parse::<Score>().ok()).collect();
                assert_eq!(ours, theirs, "{}, section {section}, team {}", path.display(), row[0]);
            }
        }
    }
}

#[tokio::test]
async fn a_whole_event_is_exported_with_no_round_that_differs() {
    let folder = tempfile::tempdir().unwrap();
    for paths in all_of(&["teams/swiss"]).chunks(FILES_IN_A_HALL) {
        let mut desk = Desk::open().await;
        for path in paths {
            let [_, again] = desk.import_twice(path).await;
            let request = ExportRequest {
                format: ExportFormat::Trf.into(),
                section: again.0,
                ..Default::default()
            };
            let exported = folder.path().join(path.file_name().unwrap());
            std::fs::write(&exported, desk.session.export(request).await.unwrap()).unwrap();
            crate::support::flagfall(["check", exported.to_str().unwrap()]).success();
        }
    }
}
