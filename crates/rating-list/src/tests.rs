use std::fs;
use std::io::{Cursor, Write};
use std::sync::Arc;

use flagfall_pairing::{Player, Rating, Sex, Title};
use tempfile::TempDir;

use super::*;

const TEXT: &str = "\
ID Number      Name                Fed Sex Tit  WTit OTit FOA SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag\r
99000001       Møller, Anna        DEN F   IM   WGM  IA       2404  9   10 2350  0   20              2001  wi\r
99000002       O'Example & Co, Ben NGR M                                                1600  3   40 0000\r
";

const XML: &str = "<?xml version=\"1.0\"?><playerslist>
<player><fideid>99000001</fideid><name>M&#248;ller, Anna</name><country>DEN</country><sex>F</sex>
<title>IM</title><w_title>WGM</w_title><rating>2404</rating><k>10</k><rapid_rating>2350</rapid_rating>
<rapid_k>20</rapid_k><blitz_rating/><birthday>2001</birthday><flag>wi</flag></player>
<player><fideid>99000002</fideid><name>O'Example &amp; Co, Ben</name><country>NGR</country><sex>M</sex>
<rating>0</rating><blitz_rating>1600</blitz_rating><blitz_k>40</blitz_k><birthday></birthday></player>
</playerslist>";

fn zipped(text: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [("readme.txt", "A list"), ("players_list.txt", text)] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn put(home: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> Result<Imported, Error> {
    fs::write(home.path().join(name), bytes).unwrap();
    import(&home.path().join(name), &home.path().join("store"), |_| {})
}

fn open(home: &TempDir) -> RatingList {
    RatingList::open(&home.path().join("store")).unwrap()
}

fn both(bytes: impl AsRef<[u8]>) -> [Listing; 2] {
    let home = TempDir::new().unwrap();
    put(&home, "list", bytes).unwrap();
    let list = open(&home);
    [99_000_001, 99_000_002].map(|id| list.get(id).unwrap().unwrap())
}

#[test]
fn every_form_of_the_list_gives_the_same_players() {
    let expected = both(TEXT);
    let [anna, ben] = &expected;
    assert_eq!(
        (&*anna.name, &*anna.federation, anna.sex),
        ("Møller, Anna", "DEN", Some(Sex::Female))
    );
    assert_eq!((anna.title, anna.birth_year, anna.inactive), (Some(Title::Im), Some(2001), true));
    assert_eq!(
        (anna.rating(List::Rapid), anna.k_factor(List::Standard)),
        (Rating::new(2350), Some(10))
    );
    assert_eq!((ben.rating(List::Standard), ben.rating(List::Blitz)), (None, Rating::new(1600)));
    assert_eq!(both(XML), expected);
    assert_eq!(both(zipped(TEXT)), expected);
    assert_eq!(both(zipped(XML)), expected);
    assert_eq!(both(TEXT.replace("Anna ", "Anna")), expected, "padded by bytes");
    assert_eq!(both(encoding_rs::WINDOWS_1252.encode(TEXT).0), expected);
}

#[test]
fn long_other_titles_push_the_rest_of_a_line_along() {
    for titles in ["IA,FT", "IA,FT,IO", "IA,FT,IO,", "LSI,DI,FI,SLI,IO,FAA", "IA,FT,IO    "] {
        let text = TEXT.replace("IA       2404", &format!("{titles:9}2404"));
        assert_eq!(both(text), both(TEXT), "{titles}");
    }
}

#[test]
fn a_list_of_one_rate_of_play_is_known_by_its_name() {
    let home = TempDir::new().unwrap();
    put(
        &home,
        "rapid_dec26frl.txt",
        "ID Number Name Fed DEC26 Gms K\n7         Ann  NZL 1900  0   20",
    )
    .unwrap();
    let ann = open(&home).get(7).unwrap().unwrap();
    assert_eq!((ann.rating(List::Standard), ann.rating(List::Rapid)), (None, Rating::new(1900)));
}

#[test]
fn a_name_is_found_however_it_is_typed() {
    let home = TempDir::new().unwrap();
    put(&home, "list", TEXT).unwrap();
    let list = open(&home);
    let ids = |query| list.search(query, 9).unwrap().iter().map(|l| l.fide_id).collect::<Vec<_>>();
    for query in ["MOLL", "møller,anna", "Anna Moller", "mol an", " 99000001 "] {
        assert_eq!(ids(query), [99_000_001], "{query}");
    }
    assert_eq!(ids("oexample"), [99_000_002]);
    for query in ["", ",", "anna", "moller b", "5", "99999999999999"] {
        assert_eq!(ids(query), [0; 0], "{query}");
    }
}

#[test]
fn search_agrees_with_a_plain_filter_across_blocks() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut word = |most| (0..rng.usize(1..=most)).map(|_| rng.char('a'..='c')).collect::<String>();
    let names: Vec<_> = (0..9000).map(|_| word(6)).collect();
    let rows =
        names.iter().enumerate().map(|(id, name)| format!("{:<10}{name:<8}NZL\n", 7 * id + 7));
    let home = TempDir::new().unwrap();
    put(&home, "list", "ID Number Name    Fed\n".to_owned() + &rows.collect::<String>()).unwrap();
    let list = open(&home);
    for prefix in (0..30).map(|_| word(4)) {
        let mut expected: Vec<_> =
            names.iter().filter(|name| name.starts_with(&prefix)).cloned().collect();
        expected.sort();
        expected.truncate(700);
        let found: Vec<_> =
            list.search(&prefix, 700).unwrap().into_iter().map(|l| l.name).collect();
        assert_eq!(found, expected, "{prefix}");
    }
    for (id, name) in names.iter().enumerate().step_by(13) {
        assert_eq!(&list.get(7 * id as u64 + 7).unwrap().unwrap().name, name);
        assert_eq!(list.get(7 * id as u64 + 6).unwrap(), None);
    }
}

#[test]
fn a_bad_file_leaves_the_old_list_and_a_good_one_replaces_it() {
    let home = TempDir::new().unwrap();
    assert!(matches!(RatingList::open(home.path()), Err(Error::Missing)));
    put(&home, "old", TEXT).unwrap();
    let slipped = TEXT.replace("2404", "24O4");
    let bad = [
        (&b"name,rating\n"[..], "no FIDE rating list"),
        (b"", "no players"),
        (&XML.as_bytes()[..XML.len() - 20], "broken after 1 players"),
        (&zipped(TEXT)[..200], "zip file is damaged"),
        (slipped.as_bytes(), "row 2: \"24O4\" is no rating"),
    ];
    for (bytes, cause) in bad {
        let message = put(&home, "bad", bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(open(&home).source(), "old");
    let mostly_good = slipped + &format!("{}\n", TEXT.lines().last().unwrap()).repeat(30);
    assert_eq!(put(&home, "new", mostly_good).unwrap().skipped, 1);
    assert_eq!(open(&home).players(), 31);
    let entries = fs::read_dir(home.path().join("store")).unwrap();
    let stores = entries.filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(stores.count(), 1, "the old store is gone");
}

#[test]
fn a_kept_list_is_opened_once_and_gives_way_to_others_and_to_a_new_list() {
    let home = TempDir::new().unwrap();
    put(&home, "old", TEXT).unwrap();
    let (cache, store) = (ListCache::default(), home.path().join("store"));
    let first = Arc::downgrade(&cache.list(&store).unwrap());
    assert!(first.ptr_eq(&Arc::downgrade(&cache.list(&store).unwrap())));
    assert_eq!(open(&home).source(), "old");
    assert_eq!(cache.list(&store).unwrap().source(), "old");
    put(&home, "new", TEXT).unwrap();
    assert_eq!(cache.list(&store).unwrap().source(), "new");
}

#[test]
fn an_import_removes_the_old_store_only_after_its_reader_is_done() {
    let home = TempDir::new().unwrap();
    put(&home, "old", TEXT).unwrap();
    let list = open(&home);
    let old = list.path.clone();
    std::thread::scope(|scope| {
        let importing = scope.spawn(|| put(&home, "new", TEXT).unwrap());
        let is_current = || store::current(&home.path().join("store")).unwrap() == old;
        while is_current() && !importing.is_finished() {
            std::thread::yield_now();
        }
        assert_eq!(open(&home).source(), "new");
        assert_eq!(list.search("moller", 5).unwrap().len(), 1);
        assert!(old.is_dir());
        drop(list);
    });
    assert!(!old.exists());
}

#[test]
fn a_refresh_says_what_it_changed() {
    let [anna, ben] = both(TEXT);
    let mut entry =
        Player { rating: Rating::new(2390), federation: "DEN".into(), ..Player::default() };
    let changes = anna.refresh(&mut entry, List::Blitz);
    let changes: Vec<_> = changes.iter().map(|c| (c.field, &*c.before, &*c.after)).collect();
    assert_eq!(changes, [("rating", "2390", "2404"), ("title", "", "IM")]);
    ben.refresh(&mut entry, List::Standard);
    assert_eq!(entry.rating, Rating::new(2404), "an estimate stays where the list has nothing");
}

#[test]
fn mangled_lists_never_give_a_nameless_player() {
    let home = TempDir::new().unwrap();
    let (path, mut rng) = (home.path().join("list"), fastrand::Rng::with_seed(2));
    for original in [TEXT.into(), XML.into(), zipped(TEXT)].iter().cycle().take(900) {
        let mut bytes: Vec<u8> = original.clone();
        let at = rng.usize(..bytes.len() - 2);
        bytes.splice(at..at + rng.usize(..3), [rng.u8(..)]);
        fs::write(&path, bytes).unwrap();
        let named = |row: source::Row, _| {
            assert!(row.iter().all(|listing| !listing.name.is_empty()));
            Ok(())
        };
        source::read(&path, named).ok();
    }
}
