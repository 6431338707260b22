//! `standings`, `rate`, `norms`, `categories` and `prizes`.

mod formats;
mod in_a_hall;
mod printouts;
mod rating_reports;
mod season;
mod through_a_trf;

use crate::support::{Run, flagfall, flagfall_with_input};

/// The ten-player round robin of FIDE's old rating handbook, with invented names and games.
fn round_robin(heading: &str) -> String {
    const RATINGS: [&str; 10] = ["2600", "2500", "", "2400", "", "2150", "2300", "", "", "2300"];
    const TITLES: [&str; 10] = ["GM", "GM", "", "GM", "", "FM", "IM", "", "", "FM"];
    /// Each pair's first player beat the second, who is listed higher. Otherwise the higher won.
    const UPSETS: [(usize, usize); 7] = [(2, 0), (4, 1), (4, 2), (6, 4), (7, 6), (8, 7), (9, 8)];
    let mut text = format!("042 2026/06/01\n092 Individual: Round Robin\n{heading}");
    for player in 0..10 {
        let (mut cells, mut points) = (String::new(), 0);
        for round in 0..9 {
            let opponent = match (round + 9 - player) % 9 {
                _ if player == 9 => round * 5 % 9,
                same if same == player => 9,
                other => other,
            };
            let upset = UPSETS.contains(&(player.max(opponent), player.min(opponent)));
            let won = u8::from((player < opponent) != upset);
            let colour = if player < opponent { 'w' } else { 'b' };
            cells += &format!("  {:4} {colour} {won}", opponent + 1);
            points += won;
        }
        let name = format!("Șahist {}, Test", char::from(b'A' + player as u8));
        let sex = if player == 4 { 'w' } else { 'm' };
        text += &format!(
            "001 {:4} {sex}{:>3} {name:33} {:>4} {} {:22} {points:2}.0     {cells}\n",
            player + 1,
            TITLES[player],
            RATINGS[player],
            ["ROU", "IRI", "NOR"][player % 3],
            "",
        );
    }
    text
}

fn run_on(heading: &str, command: &str, options: &[&str]) -> Run {
    flagfall_with_input([command, "-"].iter().chain(options), round_robin(heading).as_bytes())
}

fn run(command: &str, options: &[&str]) -> Run {
    run_on("", command, options)
}

#[track_caller]
fn assert_has(output: &str, part: &str) {
    assert!(output.contains(part), "expected {part:?} in:\n{output}");
}

#[test]
fn standings_use_the_files_tie_breaks_unless_others_are_given() {
    let of_the_file = run_on("202 DE,SB\n", "standings", &["--format=csv"]).success();
    assert!(of_the_file.starts_with("start,rank,PTS,DE,SB\n1,1,8.0,0,30.00\n2,2,7.0,1,"));
    let given = run_on("202 DE\n", "standings", &["--format=csv", "--tiebreaks=tpn/r"]).success();
    assert!(given.starts_with("start,rank,PTS,TPN/R\n1,1,8.0,1\n2,3,7.0,2\n3,2,7.0,3\n"));
    assert_has(&run("standings", &["--format=csv", "--lots=3,2"]).success(), "\n3,2,7.0,1\n");
    let women = run("standings", &["--category=women", "--round=0"]).success();
    assert_eq!(women.lines().nth(1), Some("   1      5  Șahist E, Test          0.0"));
}

#[test]
fn what_a_file_leaves_open_is_said_beside_the_rows() {
    let standings = run("standings", &["--format=csv"]);
    assert_has(&standings.stderr, "names no tie-breaks, so equal points share a place");
    assert_has(&standings.stderr, "--tiebreaks DE,WIN,SB,KS");
    assert!(standings.success().starts_with("start,rank,PTS\n"));
    assert_eq!(run("standings", &["--format=csv", "--tiebreaks=PTS"]).stderr, "");
    let rapid = run_on("222 900+10\n", "rate", &["--format=csv"]);
    assert_has(&rapid.stderr, "For the rapid list, by FIDE's rating regulations of 1 October 2025");
}

#[test]
fn standings_leave_out_a_round_that_has_no_result_yet() {
    let lines = ["1.0|2 w 1|3 b  ", "0.0|1 b 0|4 w  ", "1.0|4 w 1|1 w  ", "0.0|3 b 0|2 b  "];
    let file = crate::pairing::trf("142 3\n202 BH", &lines);
    let standings = |options: &[&str]| {
        let words = ["standings", "-", "--format=csv"].iter().chain(options);
        flagfall_with_input(words, file.as_bytes()).success()
    };
    assert_eq!(standings(&[]), standings(&["--round=1"]));
    assert_ne!(standings(&[]), standings(&["--round=2"]));
}

#[test]
fn a_player_is_found_by_number_or_by_name_without_accents() {
    let working = run("standings", &["--tiebreaks=DE", "--explain=c, sahist"]).success();
    assert_eq!(working, run("standings", &["--tiebreaks=DE", "--explain=3"]).success());
    assert_has(&working, "That settles place 3.");
}

#[test]
fn refusals_name_their_cause() {
    let cases: [(&str, &[&str], &str); 8] = [
        ("standings", &["--tiebreaks=BUH"], "tie-break \"BUH\": unknown"),
        ("standings", &["--round=10"], "no round 10; it has 9"),
        ("standings", &["--explain=11"], "no player \"11\""),
        ("standings", &["--explain=Test"], "fits 10 players"),
        ("standings", &["--lots=2,2"], "listed twice"),
        ("rate", &["--k=0"], "a K from 1 to 700"),
        ("norms", &["--event=national"], "--host"),
        ("categories", &["--earlier-norm=3:IV:9"], "no such class"),
    ];
    for (command, options, cause) in cases {
        run(command, options).fails(3, cause);
    }
    run_on("212 PTS,EDE\n", "standings", &[]).fails(3, "give a list with --tiebreaks");
    flagfall(["rate", "no-such-file.trf"]).fails(5, "no-such-file.trf");
    flagfall(["categories"]).fails(3, "<TRF>");
}

#[test]
fn the_rules_of_2012_give_the_handbooks_figures() {
    let expected = "\
start,name,rating,games,score,expected,k,change,first_rating
1,\"Șahist A, Test\",2600,9,8.0,7.36,20,12.8,
2,\"Șahist B, Test\",2500,9,7.0,6.48,20,10.4,
3,\"Șahist C, Test\",,9,7.0,,,,2423
4,\"Șahist D, Test\",2400,9,6.0,5.40,20,12.0,
5,\"Șahist E, Test\",,9,6.0,,,,2393
6,\"Șahist F, Test\",2150,9,4.0,2.55,30,43.5,
7,\"Șahist G, Test\",2300,9,3.0,4.21,30,-36.3,
8,\"Șahist H, Test\",,9,2.0,,,,2144
9,\"Șahist I, Test\",,9,1.0,,,,2006
10,\"Șahist J, Test\",2300,9,1.0,4.21,30,-96.3,
";
    assert_eq!(run("rate", &["--rules=2012", "--format=csv"]).success(), expected);
    assert_has(&run("rate", &["--rules=2012"]).success(), "2032     236  2322      2006");
    let other_k = run("rate", &["--rules=2012", "--k=15", "--k=1=10", "--format=csv"]).success();
    assert_has(&other_k, "7.36,10,6.4,\n2,\"Șahist B, Test\",2500,9,7.0,6.48,15,7.8,");
}

#[test]
fn the_time_control_decides_which_games_are_rated() {
    let games_of_the_first = |heading| {
        let output = run_on(heading, "rate", &["--format=json"]).success();
        serde_json::from_str::<serde_json::Value>(&output).unwrap()[0]["games"].clone()
    };
    let headings = ["", "222 40/4500+30:900+30\n", "222 5340+30\n", "222 900+10\n"];
    assert_eq!(headings.map(games_of_the_first), [5, 5, 0, 5]);
}

#[test]
fn a_fast_control_counts_even_if_it_is_given_in_words_alone() {
    let report = |heading| run_on(heading, "norms", &["--all"]).success();
    assert_eq!(report("122 3+2\n"), report("222 180+2\n"));
    assert_ne!(report("122 3+2\n"), report(""));
    let rated = |heading, options| run_on(heading, "rate", options).success();
    assert_eq!(
        rated("122 3 min + 2 s\n", &["--explain=1"]),
        rated("222 180+2\n", &["--explain=1"])
    );
    assert_has(&run_on("122 40/10, 5\n", "rate", &[]).stderr, "looks too fast");
    assert_eq!(report("122 Blitz 3+2\n"), report("222 180+2\n"));
    assert_eq!(report("122 60 min\n"), report("222 3600\n"));
    assert_has(&run_on("122 as last year\n", "rate", &[]).stderr, "cannot be read");
}

#[test]
fn a_norm_is_listed_and_explained() {
    // The unrated I made nothing against the rated, so nobody's game with I counts.
    assert_has(&run("norms", &["--all"]).success(), "WIM    no norm: 8 games counted");
    let rated =
        round_robin("").replace(&format!("{:31}", "I, Test"), &format!("{:27}2200", "I, Test"));
    let norms = |options: &[&str]| {
        flagfall_with_input(["norms", "-"].iter().chain(options), rated.as_bytes()).success()
    };
    // Two unrated opponents count 1400, and one of them is raised to 1850: 19700 / 9.
    assert_has(&norms(&[]), "WIM    made with 6.0 of 9 against 2189, performance 2314");
    assert_has(&norms(&["--explain=5"]), "raised from 1400 to 1850");
}

#[test]
fn categories_follow_the_scheme_and_say_what_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let scheme = folder.path().join("scheme.txt");
    let shipped = run("categories", &["--format=csv"]);
    assert_has(&shipped.stderr, "yet to supply: k,");
    assert_has(&shipped.success(), "\n1,\"Șahist A, Test\",1600,,Master,Master,\n");
    let printed = flagfall(["categories", "--print-scheme"]).success();
    std::fs::write(&scheme, printed.replace("\nk = ?", "\nk = 20")).unwrap();
    let options = ["--format=csv", "--scheme", scheme.to_str().unwrap()];
    assert_has(
        &run("categories", &options).success(),
        "\n3,\"Șahist C, Test\",400,510,,Category II,",
    );
}

#[test]
fn prizes_add_up_to_the_fund() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("prizes.txt");
    let file = "sharing = Hort\n[Main]\n1 = 500 + =Cup\n2 = 300\n3 = 100\n[Women]\n1-2 = 50\n";
    std::fs::write(&path, file).unwrap();
    let expected = "\
fund,place,start,name,amount,trophy
Main,1,1,\"Șahist A, Test\",500.00,'=Cup
Main,2,2,\"Șahist B, Test\",250.00,
Main,3,3,\"Șahist C, Test\",150.00,
Women,1,5,\"Șahist E, Test\",50.00,
Women,2,,not awarded,50.00,
";
    let path = path.to_str().unwrap();
    assert_eq!(run("prizes", &[path, "--tiebreaks=DE", "--format=csv"]).success(), expected);
    assert_has(&run("prizes", &[path]).success(), "Awarded: 950.00 of 1000.00");
    std::fs::write(path, "[Main]\n1 = 5oo\n").unwrap();
    run("prizes", &[path]).fails(3, "prizes.txt: line 2");
}

#[test]
fn an_approved_fast_control_is_rated_and_gives_norms() {
    let rated = |heading: &str, options: &[&str]| run_on(heading, "rate", options).success();
    assert_ne!(rated("222 2700+30\n", &[]), rated("222 5400+30\n", &[]));
    assert_eq!(rated("222 2700+30\n", &["--approved-fast"]), rated("222 5400+30\n", &[]));
    let has_no_norms = |heading: &str, options: &[&str]| {
        run_on(heading, "norms", options).success().contains("No norm can be made")
    };
    assert!(has_no_norms("222 3600+30\n", &[]));
    assert!(!has_no_norms("222 3600+30\n", &["--approved-fast"]));
    assert!(has_no_norms("222 3600\n", &["--approved-fast"]));
    assert_has(&run_on("222 3600+30\n", "norms", &[]).stderr, "--approved-fast");
}

#[test]
fn a_report_is_rejected_for_a_control_that_cannot_be_rated() {
    let findings =
        |heading: &str, options: &[&str]| run_on(heading, "rating-report", options).stdout;
    let cases = [
        ("222 60+1\n", "three minutes or less"),
        ("222 W300-B240\n", "unequal times"),
        ("222 20/3600:3600\n", "under 30 moves"),
        ("222 3600+30\n", "rated 2400 or more (here 3)"),
        ("122 45 min + 30 sec\n", "rated 1800 or more (here 6)"),
        ("222 90+30\n", "looks like minutes"),
    ];
    for (heading, cause) in cases {
        let found = findings(heading, &[]);
        let is_rejection = |line: &str| line.starts_with("rejected") && line.contains(cause);
        assert!(found.lines().any(is_rejection), "{found}");
    }
    assert_eq!(findings("222 2700+30\n", &["--approved-fast"]), findings("222 5400+30\n", &[]));
}

#[test]
fn what_a_file_cannot_say_is_asked_for() {
    run("standings", &["--category=club:Aue"]).fails(3, "--clubs");
    assert_has(&run("rate", &[]).stderr, "no time control is given");
}
