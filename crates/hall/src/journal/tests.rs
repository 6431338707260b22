use flagfall_proto::v1::{self, change::Change};

use super::*;

impl Disk for &mut Vec<u8> {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.extend(bytes);
        Ok(())
    }

    fn sync(&mut self) -> io::Result<()> {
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
    assert!(matches!(read(&frame::file_header(2)), Err(JournalError::NewerFormat(2))));

    let mut bytes = empty();
    let unknown =
        Entry { revision: 1, changes: vec![v1::Change { change: None }], ..Default::default() };
    Journal::resume(&mut bytes, Position::START).append(vec![unknown]).unwrap();
    assert!(matches!(read(&bytes), Err(JournalError::NewerEntry(1))));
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
