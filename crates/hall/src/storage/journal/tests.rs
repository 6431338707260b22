use flagfall_proto::v1;
use flagfall_proto::v1::change::Change;

use super::*;

impl Disk for &mut Vec<u8> {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.extend(bytes);
        Ok(())
    }

    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn set_header(&mut self, header: &[u8]) -> io::Result<()> {
        self[..header.len()].copy_from_slice(header);
        Ok(())
    }
}

fn entry(revision: u64) -> Entry {
    let change = Some(Change::PlayerRemoved(v1::PlayerRemoved { player: 7 }));
    Entry { revision, changes: vec![v1::Change { change }], ..Default::default() }
}

/// A journal of three frames holding entries 1, 2-3 and 4, and the offsets at which they end.
fn sample() -> (Vec<u8>, [usize; 3]) {
    let mut bytes = empty();
    let mut journal = Journal::resume(&mut bytes, Position::START);
    let ends = [vec![entry(1)], vec![entry(2), entry(3)], vec![entry(4)]].map(|entries| {
        journal.append(entries).unwrap();
        journal.position.bytes as usize
    });
    (bytes, ends)
}

fn read(bytes: &[u8]) -> Result<(Vec<u64>, End), JournalError> {
    let mut scanner = Scanner::new(bytes)?;
    let mut revisions = Vec::new();
    while scanner.advance()?.is_some() {
        revisions.extend(scanner.entries()?.iter().map(|entry| entry.revision));
    }
    Ok((revisions, scanner.end()?))
}

#[test]
fn a_write_cut_anywhere_leaves_whole_commits_and_keeps_the_rest() {
    let (bytes, ends) = sample();
    for cut in frame::FILE_HEADER_BYTES..=bytes.len() {
        let (revisions, end) = read(&bytes[..cut]).unwrap();
        let expected = [0, 1, 3, 4][ends.iter().filter(|&&end| end <= cut).count()];
        assert_eq!(revisions, (1..=expected).collect::<Vec<_>>(), "cut at {cut}");
        assert_eq!(end.torn, bytes[end.position.bytes as usize..cut], "cut at {cut}");
    }
}

#[test]
fn a_flipped_byte_is_never_passed_over() {
    let (bytes, ends) = sample();
    for offset in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[offset] ^= 0x10;
        match read(&damaged) {
            Err(JournalError::NotAJournal) => assert!(offset < frame::FILE_HEADER_BYTES),
            Err(JournalError::Damaged { offset: at, revision: 0 }) => {
                assert!(at == 16 && offset < ends[0])
            }
            Err(JournalError::Damaged { offset: at, revision: 1 }) => {
                assert!(at as usize == ends[0] && offset < ends[1])
            }
            Ok((revisions, end)) => {
                assert!(offset >= ends[1], "byte {offset}");
                assert_eq!((revisions, end.torn), (vec![1, 2, 3], damaged[ends[1]..].to_vec()));
            }
            Err(other) => panic!("byte {offset}: {other}"),
        }
    }
}

#[test]
fn a_missing_frame_is_damage() {
    let (bytes, ends) = sample();
    let spliced = [&bytes[..ends[0]], &bytes[ends[1]..]].concat();
    assert!(matches!(read(&spliced), Err(JournalError::Damaged { revision: 1, .. })));
}

#[test]
fn what_a_later_release_wrote_is_refused_by_name() {
    assert!(matches!(read(&frame::file_header(3)), Err(JournalError::NewerFormat(3))));

    let mut bytes = empty();
    let unknown =
        Entry { revision: 1, changes: vec![v1::Change { change: None }], ..Default::default() };
    Journal::resume(&mut bytes, Position::START).append(vec![unknown]).unwrap();
    assert!(matches!(read(&bytes), Err(JournalError::NewerEntry(1))));
}

/// `inner`, within the fields of these numbers, outermost first.
fn nested(numbers: &[u32], inner: &[u8]) -> Vec<u8> {
    numbers.iter().rev().fold(inner.to_vec(), |inner, &number| {
        let mut outer = Vec::new();
        prost::encoding::bytes::encode(number, &inner, &mut outer);
        outer
    })
}

/// Reads a frame of two entries, the second of which has `more` in it.
fn read_with(more: &[u8]) -> Result<Vec<u64>, String> {
    let second = [&entry(2).encode_to_vec(), more].concat();
    let payload = [nested(&[1], &entry(1).encode_to_vec()), nested(&[1], &second)].concat();
    let (length, payload_crc) = (payload.len() as u32, crc32fast::hash(&payload));
    let header = Header { length, epoch: 1, last_revision: 2, payload_crc }.to_bytes();
    let read = read(&[empty(), header, payload].concat());
    read.map(|(revisions, _)| revisions).map_err(|error| error.to_string())
}

#[test]
fn an_unknown_field_or_value_is_named_at_any_depth() {
    let cases = [
        (nested(&[900], &[]), "field 900 of entries"),
        (nested(&[6, 900], &[]), "field 900 of entries.changes"),
        (nested(&[6, 48, 900], &[]), "field 900 of entries.changes.day"),
        (nested(&[6, 32, 2, 900], &[]), "field 900 of entries.changes.round_published.games"),
        (nested(&[6, 1, 3, 900], &[]), "field 900 of entries.changes.reported.report"),
        (nested(&[6, 40], &[0x10, 77]), "value 77 of entries.changes.result_set.result"),
    ];
    for (more, name) in cases {
        let refusal = read_with(&more).unwrap_err();
        assert!(
            refusal.starts_with("entry 2 ") && refusal.contains(&format!("({name})")),
            "{refusal}"
        );
    }
    let odd_result_from_a_board = nested(&[6, 1, 3], &[0x48, 77]);
    assert_eq!(read_with(&odd_result_from_a_board), Ok(vec![1, 2]));
}

#[test]
fn format_1_is_raised_before_a_change_is_written_and_not_by_opening() {
    let gone = Some(Change::DeviceDisconnected(v1::DeviceDisconnected { device: 1 }));
    let opening = Entry { changes: vec![v1::Change { change: gone }], ..entry(1) };
    for (entry, format) in [(opening, 1), (entry(1), 2)] {
        let mut bytes = frame::file_header(1);
        Journal::resume(&mut bytes, Position::START).append(vec![entry]).unwrap();
        assert_eq!(frame::format_version(&bytes[..frame::FILE_HEADER_BYTES]), Some(format));
        assert_eq!(read(&bytes).unwrap().0, [1]);
    }
    let (whole, mut copy) = (sample().0, frame::file_header(1));
    Replica::resume(&mut copy, Position::START).take(&whole[frame::FILE_HEADER_BYTES..]).unwrap();
    assert_eq!(copy, whole);
}

#[test]
fn no_write_goes_into_a_file_that_another_program_has_changed() {
    use std::fs;
    use std::path::Path;
    use std::time::SystemTime;

    fn set_time(path: &Path) {
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    type Meddling = fn(&Path);
    let cases: [(&str, Meddling, bool); 5] = [
        ("renamed", |path| fs::rename(path, path.with_extension("aside")).unwrap(), true),
        ("deleted", |path| fs::remove_file(path).unwrap(), true),
        (
            "replaced by its like",
            |path| {
                fs::copy(path, path.with_extension("copy")).unwrap();
                fs::rename(path.with_extension("copy"), path).unwrap();
            },
            true,
        ),
        ("overwritten by an older one", |path| fs::write(path, empty()).unwrap(), false),
        (
            "overwritten at the same length",
            |path| {
                let mut bytes = fs::read(path).unwrap();
                *bytes.last_mut().unwrap() ^= 1;
                fs::write(path, bytes).unwrap();
                set_time(path);
            },
            false,
        ),
    ];
    for (how, meddle, is_rescued) in cases {
        let directory = tempfile::tempdir().unwrap();
        let (folder, path) =
            (crate::Folder::new(directory.path()), directory.path().join("journal"));
        fs::write(&path, empty()).unwrap();
        let file = JournalFile::open(&folder, Position::START).unwrap();
        let mut journal = Journal::resume(file, Position::START);
        journal.append(vec![entry(1)]).unwrap();
        set_time(&path);
        journal.append(vec![entry(2)]).expect("a new time alone is no change");
        let written = fs::read(&path).unwrap();

        meddle(&path);
        assert!(journal.append(vec![entry(3)]).is_err(), "{how}");
        assert_eq!(fs::read_to_string(folder.file("reached")).unwrap(), "1 2\n", "{how}");
        assert_eq!(fs::read(folder.file("journal.rescued")).ok(), is_rescued.then_some(written));
    }
}

/// `FLAGFALL_CASES` asks for a longer run.
#[test]
fn a_mangled_journal_gives_its_beginning_or_an_error_and_a_standby_keeps_whole_frames() {
    let cases = std::env::var("FLAGFALL_CASES").map_or(5_000, |cases| cases.parse().unwrap());
    let (sound, _) = sample();
    for seed in 0..cases {
        let (mut rng, mut bytes) = (fastrand::Rng::with_seed(seed), sound.clone());
        for _ in 0..rng.u8(1..4) {
            let start = rng.usize(..=bytes.len());
            let end = rng.usize(start..=bytes.len().min(start + 60));
            let from = rng.usize(..sound.len());
            let instead = match rng.u8(..4) {
                0 => Vec::new(),
                1 => vec![0; end - start],
                2 => (start..end).map(|_| rng.u8(..)).collect(),
                _ => sound[from..rng.usize(from..=sound.len())].to_vec(),
            };
            bytes.splice(start..end, instead);
        }
        if let Ok((revisions, end)) = read(&bytes) {
            let (kept, rest) = bytes.split_at(end.position.bytes as usize);
            assert!(sound.starts_with(kept) && end.torn == rest, "seed {seed}");
            assert!(revisions.into_iter().eq(1..=end.position.revision), "seed {seed}");
        }
        let mut copy = empty();
        let frames = bytes.get(frame::FILE_HEADER_BYTES..).unwrap_or_default();
        let taken = Replica::resume(&mut copy, Position::START).take(frames);
        let held = Scanner::new(&copy[..]).unwrap().skim().unwrap();
        assert_eq!(
            (held.position, held.torn),
            (taken.unwrap_or(Position::START), vec![]),
            "seed {seed}"
        );
    }
}
