use std::io::{Cursor, Write};

use super::*;

mod columns;

const CLEAN: &str = "name,fide_id,rating,title,federation,sex,born,club,section\n\
    \"Møller, Anna\",99000001,2104,WFM,DEN,f,2001-02-03,Riverside,A\n\
    \"Okafor, Ben\",,,,NGR,m,1987-11-25,,B\n";

fn list(bytes: impl AsRef<[u8]>) -> EntryList {
    read(bytes.as_ref(), &Options::default()).unwrap()
}

fn players(bytes: impl AsRef<[u8]>) -> Vec<(Player, String)> {
    list(bytes).entrants.into_iter().map(|entrant| (entrant.player, entrant.section)).collect()
}

fn names(text: &str) -> Vec<String> {
    players(text).into_iter().map(|(player, _)| player.name).collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes.as_ref(), &Options::default()).unwrap_err().to_string()
}

/// A workbook of one sheet. A cell is a number, a date's number after `@`, or text.
fn xlsx(rows: &[&str]) -> Vec<u8> {
    let cell = |(column, value): (usize, &str), row: usize| {
        let at = format!("{}{}", char::from(b'B' + column as u8), row + 1);
        match (value.strip_prefix('@'), value.parse::<f64>()) {
            (Some(day), _) => format!(r#"<c r="{at}" s="1"><v>{day}</v></c>"#),
            (_, Ok(_)) => format!(r#"<c r="{at}"><v>{value}</v></c>"#),
            _ => format!(r#"<c r="{at}" t="inlineStr"><is><t>{value}</t></is></c>"#),
        }
    };
    let row = |(row, text): (usize, &&str)| {
        format!(
            "<row>{}</row>",
            text.split('|').enumerate().map(|c| cell(c, row)).collect::<String>()
        )
    };
    let rows: String = rows.iter().enumerate().map(row).collect();
    let styles = r#"<styleSheet><cellXfs><xf/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    xlsx_with(&rows, ("xl/styles.xml", styles.into()))
}

/// A workbook with these `row` elements, and one more part.
pub(super) fn xlsx_with(rows: &str, part: (&str, String)) -> Vec<u8> {
    let far_corner = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let relation = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    zipped([
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/a.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="A" r:id="r1"/></sheets></workbook>"#.into(),
        ),
        part,
        (
            "xl/worksheets/a.xml",
            format!("<worksheet><sheetData>{rows}{far_corner}</sheetData></worksheet>"),
        ),
    ])
}

pub(super) fn zipped<'a>(parts: impl IntoIterator<Item = (&'a str, String)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn clean_xlsx() -> Vec<u8> {
    xlsx(&[
        "Riverside Open",
        "",
        "Name|FIDE ID|Rating|Title|Fed|Sex|Born|Club|Section",
        "Møller, Anna|9.9000001E7|2104.0|WFM|DEN|f|@36925|Riverside|A",
        "Okafor, Ben||||NGR|m|25 Nov 1987||B",
    ])
}

#[test]
fn every_field_is_read() {
    let (anna, section) = &players(CLEAN)[0];
    assert_eq!((&*anna.name, anna.fide_id, &**section), ("Møller, Anna", Some(99_000_001), "A"));
    assert_eq!((anna.rating.unwrap().get(), anna.title.unwrap().code()), (2104, "WFM"));
    assert_eq!((&*anna.federation, &*anna.club), ("DEN", "Riverside"));
    assert_eq!(anna.sex, Some(flagfall_pairing::Sex::Female));
    assert_eq!(anna.born.unwrap().to_string(), "2001-02-03");
}

#[test]
fn however_it_was_saved_the_players_are_the_same() {
    let typed = [
        "Entries, as of \"Friday\n\nNr.;Nachname;Vorname;FIDE-ID;Elo;Titel;Land;Geschlecht;Geburtsdatum;Verein;Gruppe\r\n\
         1;Møller;Anna;99.000.001;2104,0;wfm;den;W;03.02.2001;Riverside;A\r\n;;;\r\n\
         2;Okafor ; Ben;0;0;;NGR;M;25.11.1987;-;B\r\n3;;;;\r\nTotal: 2\r\n",
        "PLAYER\tFideID\tRtgN\tRtgI\tFED\tGender\tDOB\tTeam\tSection\tPaid\n\
         WFM Møller,Anna\t99000001\t1900\t2,104\tDenmark (DEN)\tFemale\t03/02/2001\tRiverside\tA\tyes\n\
         Okafor,  Ben\tn/a\t1500\tunrated\tNGR\tMale\t25/11/1987\t\tB",
        "sep=,\nSection, Your name, FIDE, Rating (standard), Title, Country, Sex, Date of birth, Club, Note\n\
         A, \"Møller, Anna\", =\"99000001\", ۲۱۰۴, Woman FIDE Master, DEN, F, 2/3/2001, Riverside, \"two\nlines\"\n\
         B, \"Okafor, Ben\", , , , NGR, M, 11/25/1987,,\n",
        "| Name | First name | FIDE id | Elo | Title | Fed | Sex | Born | Club | Section |\n|---|---|\n\
         | Møller | Anna | 99000001 | 2104 | WFM | DEN | f | 36925 | Riverside | A |\n\
         | Okafor | Ben | | | | NGR | m | Nov 25, 1987 | | B |\n",
    ];
    for text in typed {
        assert_eq!(players(text), players(CLEAN), "{text}");
    }
    assert_eq!(players(encoding_rs::WINDOWS_1252.encode(CLEAN).0), players(CLEAN));
    assert_eq!(players(clean_xlsx()), players(CLEAN));
}

#[test]
fn a_bare_list_of_names_needs_no_header() {
    let expected = ["Møller, Anna", "Ben Okafor", "Šťastná, Zoë"];
    assert_eq!(names("1. Møller, Anna\n\n2. Ben Okafor\n3) S\u{30c}ťastná,Zoe\u{308}"), expected);
    assert_eq!(names("Name\nMøller, Anna\nBen Okafor\n\"Šťastná, Zoë\""), expected);
    assert_eq!(names("Name      Rating\nNa, Li    1800\n'=SUM(A1)\n"), ["Na, Li", "=SUM(A1)"]);
    for text in [
        "wer;stärke\nAnna;2104",
        "[Event \"?\"]",
        "Anna Møller\tRiverside\t2104",
        "Anna Møller,Riverside,2104",
        "Anna Møller 2104 Riverside",
        "Anna Møller DEN Riverside 2104",
        "Anna Møller 2104 1850",
        "Anna Møller 0171 555123",
        "Anna Møller +49 1715551",
        "Anna Møller 2001\nBen Okafor 1987",
        "Anna Møller,20110304\nBen Okafor,20120506",
        "Anna Møller,04032011\nBen Okafor,25122012",
        "Anna Møller,1800,712345678\nBen Okafor,1700,723456789",
        "Anna Møller,1800,4155551234\nBen Okafor,1700,99000002",
    ] {
        assert!(refusal(text).contains("no header row"), "{text}");
    }
}

#[test]
fn a_typed_list_may_give_ratings_without_a_header() {
    let clean =
        players("name,rating,title,fed\nAnn Smith,1800,WFM,NZL\n\"Okafor, Ben\",950\nLi Na");
    for text in [
        "Friday blitz 2027\n1. WFM Ann Smith 1800 NZL\n2. Okafor, Ben 950P\n3. Li Na",
        "Riverside Open 2027\nAnn Smith (WFM) (1800, NZL)\nOkafor, Ben - 950\nLi Na (unrated)",
        "1\tAnn Smith\t1800\tWFM\tNZL\n2\tOkafor, Ben\t950\n3\tLi Na\t0",
        "```text\nAnn Smith\t1,800\tWFM\tNZL\nOkafor, Ben\t950\nLi Na\n```",
        "Ann Smith\t1\u{a0}800\tWFM\tNZL\nOkafor, Ben\t950\nLi Na",
        "1 Ann Smith;1800;WFM;NZL\n2 Okafor, Ben;950\n3 Li Na",
    ] {
        assert_eq!(players(text), clean, "{text}");
        assert!(list(text).warnings[0].message.ends_with("like 1800 are read as ratings"));
    }
    assert_eq!(players(xlsx(&["Ann Smith|WFM|1800|NZL", "Okafor, Ben||950", "Li Na"])), clean);
    let with_ids = "Ann Smith,1800,99000001\nBen Okafor,950,429000002";
    assert_eq!(players(with_ids), players(format!("name,rating,fide id\n{with_ids}").as_str()));
    assert_eq!(names("Player 123\nMei Ling TAN"), ["Player 123", "Mei Ling TAN"]);
}

#[test]
fn a_cell_is_read_in_its_usual_spellings() {
    let cases = [
        (
            "title",
            "IM",
            "IM/WGM|WGM, IM|wgm im|IM (IA)|MI|Maître international|ММ|استاد بین المللی",
        ),
        ("title", "WGM", "GMF|Woman Grandmaster|WGM/FM|wg"),
        ("title", "", "Arena Grandmaster|NM|MM|n/c"),
        ("fed", "GER", "DEU|de|Germany|Deutschland|Allemagne (GER)"),
        ("fed", "IRI", "IRN|Iran|ایران|ايران"),
        ("fed", "NED", "The Netherlands|NLD"),
        ("rating", "1650", "1650P|1650p12|1650/12|1650 (prov.)|1650*|1650 N|1650E"),
        ("born", "2001-02-03", "1379/11/15|۱۳۷۹/۱۱/۱۵|15-11-1379|13791115|۱۵ بهمن ۱۳۷۹"),
        ("born", "2025-03-20", "1403/12/30"),
        ("born", "1979-02-11", "22 Bahman 1357"),
        ("born", "2006-09-22", "1385/6/31"),
        ("born", "2006", "1385"),
    ];
    for (heading, clean, spellings) in cases {
        let with = |cell| players(format!("name;{heading}\nAnna;{cell}"));
        for cell in spellings.split('|') {
            assert_eq!(with(cell), with(clean), "{cell}");
        }
    }
    assert_eq!(players("name;fed\nAnna;BRN")[0].0.federation, "BRN");
    for day in ["1402/12/30", "1385/7/31", "1385/13/1"] {
        assert_previews("name;born\nAnna;", &[(day, "Anna", "is left out")]);
    }
}

#[test]
fn a_column_without_a_heading_is_read_if_it_holds_titles_and_else_named() {
    let rows = ["No.||Name|Rtg", "1|WFM|Anna|2104|paid", "2||Ben|1500|"];
    let text = rows.join("\n").replacen("Rtg", "Rtg|", 1);
    for (list, column) in [(list(text), 5), (list(xlsx(&rows)), 6)] {
        assert_eq!(list.entrants[0].player.title.unwrap().code(), "WFM");
        let expected = format!("not read: column {column} (no heading; it starts with \"paid\")");
        assert_eq!(list.warnings, [Problem::general(expected)]);
    }
}

#[test]
fn a_short_year_is_read_where_the_column_shows_its_place() {
    let born =
        |cells: &str| players(format!("name;born\nA;{cells}"))[0].0.born.unwrap().to_string();
    for cells in ["03-Feb-01", "03/02/01\nB;25/11/87", "2/3/01\nB;11/25/87", "03.02.01\nB;01.01.87"]
    {
        assert_eq!(born(cells), "2001-02-03", "{cells}");
    }
    assert!(refusal("name;born\nA;03/02/01\nB;04/02/01").contains("year of four digits"));
    assert_eq!(names("نام,نام خانوادگی,ریتینگ\nسارا,نمونه,۲۱۰۰"), ["نمونه, سارا"]);
}

#[test]
fn all_bad_lines_are_reported_at_once() {
    let message = refusal(
        "name,rating,fide id,born\nC,,1.25E+07,\nE,,,01/02/2001\n,1500,,\nG, Given,1500,,2001\n\
         H, Given,1500\nGood,1500,,1999\n",
    );
    let causes = [
        "line 2: the FIDE id 1.25E+07 may have lost digits",
        "line 3: the birth date 01/02/2001 could have the day or the month first",
        "line 4: the name is missing",
        "line 5: \"2001\" stands beyond",
        "line 6: \"Given\" stands in the place of the rating",
        "5 problems",
    ];
    for cause in causes {
        assert!(message.contains(cause), "{cause} in {message}");
    }
    assert!(refusal("name,club\n\"A, B,x\n\"C, D\",y\n").contains("line 2: a quotation mark"));
    assert!(refusal("name,rating\n").contains("no players"));
    let trf = format!("012 Riverside\n001    1      {:33} 2104\n", "Møller, Anna");
    assert_eq!(refusal(trf), "this is a TRF, not an entry list; use import-trf");
    assert!(refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").contains("neither a spreadsheet nor text"));
}

#[test]
fn options_settle_what_a_file_leaves_open() {
    let text = "name,born,rapid rating,blitz rating\nDvořák,01/02/2001,1800,1900\n";
    let bytes = encoding_rs::WINDOWS_1250.encode(text).0;
    assert!(refusal(&bytes).contains("both \"rapid rating\" and \"blitz rating\""));
    let options = Options {
        date_order: Some(DateOrder::MonthFirst),
        encoding: Some("cp1250".into()),
        rating_column: Some("Blitz Rating".into()),
        ..Options::default()
    };
    let player = &read(&bytes, &options).unwrap().entrants[0].player;
    assert_eq!((&*player.name, player.rating.unwrap().get()), ("Dvořák", 1900));
    assert_eq!(player.born.unwrap().to_string(), "2001-01-02");
    let options = Options { sheet: Some("B".into()), ..Options::default() };
    assert!(read(&clean_xlsx(), &options).unwrap_err().to_string().ends_with("the sheets are A"));
}

#[test]
fn one_person_twice_is_refused_and_namesakes_are_not() {
    let with =
        |rows: &str| format!("name;fide id;rating;section\nMüller, Anna;99000001;2000;A\n{rows}");
    assert!(refusal(with("Other;99000001;;A")).contains("FIDE id 99000001 is already on line 2"));
    assert!(refusal(with("anna MULLER;;;A")).contains("line 3: anna MULLER is already on line 2"));
    assert_eq!(list(with("Müller, Anna;99000002;2000;A")).warnings, []);
    for rows in ["Müller, Anna;;1500;A", "Müller, Anna;99000001;2000;B"] {
        assert!(list(with(rows)).warnings[0].message.ends_with("is also on line 2"), "{rows}");
    }
}

#[test]
fn what_is_left_out_is_said() {
    let list = list(
        "name,title,country,e-mail,rating,born\nAnna,NM,Atlantis,a\nBen,,GBR,,1650P,1379/11/15",
    );
    assert_eq!(list.columns[3], ("e-mail".into(), None));
    let expected = [
        "not read: \"e-mail\"",
        "line 2: the title \"NM\" is no FIDE title, and is left out",
        "line 2: the federation \"Atlantis\" is not known as FIDE's, and is left out",
        "line 3: the rating \"1650P\" is read as 1650",
        "line 3: the federation GBR is not known as FIDE's, but is kept",
        "line 3: dates like 1379/11/15 are read in the Persian calendar, as 2001-02-03",
    ];
    assert_eq!(list.warnings.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
}

#[test]
fn a_list_past_the_limit_is_refused() {
    let text = "name\n".to_owned() + &"A\n".repeat(MAX_ROWS + 1);
    assert!(read(text.as_bytes(), &Options::default()).unwrap_err().is_too_large());
}

#[test]
fn mangled_files_never_give_a_nameless_player() {
    let text = crate::mangle::variations(CLEAN.as_bytes(), 600);
    for bytes in text.chain(crate::mangle::variations(&clean_xlsx(), 300)) {
        let list = read(&bytes, &Options::default()).unwrap_or_default();
        assert!(list.entrants.iter().all(|entrant| !entrant.player.name.is_empty()));
    }
}

#[test]
fn any_list_reads_back_however_it_is_saved() {
    let surnames =
        ["Møller", "O'Example", "Șahist", "de la Torre", "Пример", "نمونه", "A \"Q\" B; C"];
    for seed in 0..crate::mangle::cases(300) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut rows = vec![["Name", "FIDE ID", "Rating", "Fed", "Born"].map(String::from)];
        for number in 0..rng.u8(1..6) {
            let name =
                format!("{}, {}na", rng.choice(surnames).unwrap(), char::from(b'A' + number));
            let born = format!("{}-{:02}-{}", rng.u16(1940..2020), rng.u8(1..13), rng.u8(10..29));
            let (id, rating) = (99_000_000 + u32::from(number), rng.u16(1000..2900));
            let mut row = [name, id.to_string(), rating.to_string(), "NZL".into(), born];
            row[rng.usize(1..5)].clear();
            rows.push(row);
        }
        let mut order = [0, 1, 2, 3, 4];
        rng.shuffle(&mut order);
        let (separator, quotes_all) = (rng.choice([",", ";", "\t", "|"]).unwrap(), rng.bool());
        let cell =
            |text: &String| match quotes_all || text.contains(separator) || text.contains('"') {
                true => format!("\"{}\"", text.replace('"', "\"\"")),
                false => text.clone(),
            };
        let lines = rows.iter().map(|row| order.map(|at| cell(&row[at])).join(separator));
        let above = rng.choice(["", "Riverside Open\n\n"]).unwrap();
        let text = (above.to_owned() + &lines.collect::<Vec<_>>().join("\n"))
            .replace('\n', rng.choice(["\n", "\r\n", "\r", "\n\n"]).unwrap());
        let marked = format!("\u{feff}{text}");
        let bytes = match rng.u8(..3) {
            0 => text.clone().into_bytes(),
            1 => marked.into_bytes(),
            _ => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        let list =
            read(&bytes, &Options::default()).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let fields = |Entrant { player, .. }: &Entrant| {
            let id = player.fide_id.map(|id| id.to_string());
            let rating = player.rating.map(|rating| rating.to_string());
            let born = player.born.map(|born| born.to_string());
            [Some(player.name.clone()), id, rating, Some(player.federation.clone()), born]
                .map(Option::unwrap_or_default)
        };
        assert_eq!(list.entrants.iter().map(fields).collect::<Vec<_>>(), rows[1..], "{text}");
    }
}

#[test]
fn m_beside_h_is_a_woman_and_the_heading_of_a_section_is_no_player() {
    let sexes = |text| players(text).into_iter().map(|it| it.0.sex.unwrap()).collect::<Vec<_>>();
    let (male, female) = (flagfall_pairing::Sex::Male, flagfall_pairing::Sex::Female);
    assert_eq!(sexes("Name,Sexo\nJuan Alfil,H\nMaria Torre,M\n"), [male, female]);
    assert_eq!(sexes("Name,Sex\nJean Fou,H\nLuc Tour,M\nEve Dame,F\n"), [male, male, female]);
    assert_eq!(
        names("Name,Rating\nOpen section,\nCarl Rook,2500\nU1600 section,\n"),
        ["Carl Rook"]
    );
}

/// Each player's name, rating, title, federation and birth, then the warnings about single lines.
fn preview(text: &str) -> Result<String, String> {
    let options = Options { today: Date::new(2027, 3, 1), ..Options::default() };
    let list = read(text.as_bytes(), &options).map_err(|error| error.to_string())?;
    let player = |Entrant { player, .. }: &Entrant| {
        let fields = [
            Some(player.name.clone()),
            player.rating.map(|it| it.to_string()),
            player.title.map(|it| it.to_string()),
            Some(player.federation.clone()).filter(|it| !it.is_empty()),
            player.born.map(|it| it.to_string()),
        ];
        fields.into_iter().flatten().collect::<Vec<_>>().join("|")
    };
    let warnings = list.warnings.iter().filter(|it| it.line.is_some()).map(|it| it.message.clone());
    Ok(list.entrants.iter().map(player).chain(warnings).collect::<Vec<_>>().join("\n"))
}

/// A case is the text, the players, and a part of the only warning, or nothing.
fn assert_previews(above: &str, cases: &[(&str, &str, &str)]) {
    for (text, players, warning) in cases {
        let shown = preview(&format!("{above}{text}")).unwrap();
        let rest = shown.strip_prefix(players).unwrap_or_else(|| panic!("{text}: {shown}"));
        let is_one = rest.starts_with('\n') && rest.lines().count() == 2;
        let fits = if warning.is_empty() { rest.is_empty() } else { is_one };
        assert!(fits && rest.contains(warning), "{text}: {shown}");
    }
}

#[test]
fn a_bracket_never_overrides_the_country() {
    let cases = [
        ("India (TN)", "A|IND", "is read as IND"),
        ("USA (CA)", "A|USA", "is read as USA"),
        ("Australia (NSW)", "A|AUS", "is read as AUS"),
        ("Germany (DE)", "A|GER", ""),
        ("Korea (South)", "A|KOR", ""),
        ("UK (England)", "A|ENG", ""),
        ("Korea (North)", "A", "left out"),
        ("Chennai (TN)", "A", "left out"),
        ("Georgia (USA)", "A", "could be GEO or USA"),
        ("NA", "A", "could be Namibia"),
        ("n/a", "A", ""),
    ];
    assert_previews("name;country\nA;", &cases);
}

#[test]
fn a_typed_line_leaves_nothing_in_the_name_unsaid() {
    for line in [
        "Bo Ek-1600",
        "Bo Ek:1600",
        "Bo Ek/1600",
        "Bo Ek / 1600",
        "Bo Ek ~1600",
        "1.Bo Ek 1600",
        "3)Bo Ek 1600",
        "5: Bo Ek 1600",
        "#6 Bo Ek 1600",
        "7 - Bo Ek 1600",
        "(8) Bo Ek 1600",
    ] {
        assert_eq!(preview(line).unwrap(), "Bo Ek|1600", "{line}");
    }
    let cases = [
        ("Anna Berg 950", "Anna Berg|950", ""),
        ("Tom Lee IM 2400", "Tom Lee|2400|IM", ""),
        ("Tom Lee ENG IM 2400", "Tom Lee|2400|IM|ENG", ""),
        ("gm Jo Ko 2500", "Jo Ko|2500|GM", ""),
        ("FM. Al Bo", "Al Bo|FM", ""),
        ("Anna Berg GER", "Anna Berg|GER", ""),
        ("Bo Ek SWE 1800", "Bo Ek|1800|SWE", ""),
        ("GM Jan Li (NED) 2600", "Jan Li|2600|GM|NED", ""),
        ("Anna Berg Germany 1800", "Anna Berg|1800|GER", "Germany is read as the federation"),
        ("Anna Berg New Zealand", "Anna Berg|NZL", "is read as the federation NZL"),
        ("Mei Ling TAN 1800", "Mei Ling TAN|1800", "TAN is kept in the name"),
        ("Ada May Jordan", "Ada May Jordan", "Jordan is kept in the name"),
        ("Ada Jordan\nMei Ling Tan\nJo Ma Li", "Ada Jordan\nMei Ling Tan\nJo Ma Li", ""),
        ("van Ek\tJordan\t1800", "van Ek|1800|JOR", "Jordan is read as the federation"),
        ("Bo Ek,Hilltop\nAl Bo,Dale", "Bo Ek, Hilltop\nAl Bo, Dale", "if it is two columns"),
        ("van Ek,Bo\nBo,Al", "van Ek, Bo\nBo, Al", ""),
        ("Tom Lee1700\nBo Ek 12", "Tom Lee1700\nBo Ek 12", "digit or a bracket in it, as has"),
    ];
    assert_previews("", &cases);
}

#[test]
fn a_typed_list_reports_all_its_bad_lines() {
    let message = refusal("Lee\tJordan\t1800\nSmith\tChad\t1700\nBo Ek 1500 paid");
    let causes = [
        "line 1: \"Lee Jordan 1800\" may have its name in two columns",
        "line 2: \"Smith Chad 1700\" may have",
        "line 3: \"Bo Ek 1500 paid\" is more than",
    ];
    for cause in causes {
        assert!(message.contains(cause), "{cause} in {message}");
    }
}

#[test]
fn a_caption_is_no_player_wherever_it_stands() {
    let captions = "Riverside Rapid 2027|1 March 2027|1-3 March 2027|01.03.2027|U1400|U-12 girls|\
        Reserves:|Under 1600|Open|Group B";
    for caption in captions.split('|') {
        let above = format!("{caption}\n1. Bo Ek 1800\n2. Marco 2030");
        let between = format!("Bo Ek 1800\n{caption}\nMarco 2030");
        let players = "Bo Ek|1800\nMarco|2030";
        assert_previews("", &[(&above, players, "a note"), (&between, players, "a note")]);
    }
    assert_eq!(names("Name,Rating\nU1400\nBo Ek,1300\nReserves:,\n"), ["Bo Ek"]);
}

#[test]
fn a_title_above_a_list_without_a_header_is_no_player() {
    let (rated, unrated) = ("Bo Ek|1800\nAl Bo|1700", "Bo Ek\nAl Bo");
    let cases = [
        ("Riverside 2027\nBo Ek 1800\nAl Bo 1700", rated, "a note"),
        ("Riverside 2026/27\nBo Ek 1800\nAl Bo 1700", rated, "a note"),
        ("2027 Castle Hill\nBo Ek 1800\nAl Bo 1700", rated, "a note"),
        ("Castle Hill 2027\n\nBo Ek 1800\nAl Bo 1700", rated, "a note"),
        ("Castle Hill 2027\n=====\nBo Ek 1800\nAl Bo 1700", rated, "a note"),
        ("Castle Hill 2027\nBo Ek\t1800\nAl Bo\t1700", rated, "a note"),
        ("Castle Hill 2027\n- Bo Ek 1800\n- Al Bo 1700", rated, "a note"),
        ("Castle Hill\n\nBo Ek 1800\nAl Bo 1700", rated, "a note"),
        ("Castle Hill 2027\nBo Ek\nAl Bo", unrated, "a note"),
        ("Castle Hill Chess Club\nBo Ek\nAl Bo", unrated, "a note"),
        ("Castle Hill\n\nEk, Bo\nBo, Al", "Ek, Bo\nBo, Al", "a note"),
        ("Jo Ko\n\nBo Ek\n\nAl Bo", "Jo Ko\nBo Ek\nAl Bo", ""),
        ("Marco\nBo Ek 1800", "Marco\nBo Ek|1800", ""),
        ("Marco 2045\n\nBo Ek 1800\nAl Bo 1700", "Marco|2045\nBo Ek|1800\nAl Bo|1700", ""),
    ];
    assert_previews("", &cases);
    assert_eq!(names("Riverside 2027\nMain Hall\n\nBo Ek 1800\nAl Bo 1700"), ["Bo Ek", "Al Bo"]);
    assert_eq!(players(xlsx(&["Riverside 2027", "Bo Ek", "Al Bo"])), players("Bo Ek\nAl Bo"));
}

#[test]
fn a_first_line_that_may_be_a_title_or_a_player_is_refused() {
    let names = "Lis Quarn\nMats Grell";
    let firsts =
        "Learner Details|Young champion|Young Champion|Year Five|Mchezaji|Jo Ko\n|Elm Hall helpers";
    let mut cases: Vec<_> = firsts.split('|').map(|first| format!("{first}\n{names}")).collect();
    cases.extend(["Jo Ko 2027\nBo Ek 1800", "Elm Hall\nBo Ek 1800\nAl Bo 1700"].map(String::from));
    cases.push(format!("Riverside Open 2027\nLearner Details\n{names}"));
    for text in cases {
        let message = preview(&text).unwrap_err();
        assert!(message.contains("could be a heading") && message.contains("--column"), "{text}");
    }
    for first in ["Nick Ward", "Ada Champion", "Bo Young", "Jan de Vries", "Anna Bye", "ANNA BERG"]
    {
        assert_eq!(preview(&format!("{first}\n{names}")), Ok(format!("{first}\n{names}")));
    }
    for text in ["Player One\nPlayer Two\nPlayer Three", "Player 1\nPlayer 2", "Lis\nMats\nBo"] {
        assert!(preview(text).unwrap().starts_with(text), "{text}");
    }
    assert!(preview("Li Na (unrated)\nBo Ek 1800\nAl Bo 1700").unwrap().starts_with("Li Na\n"));
}

#[test]
fn a_placeholder_is_no_player() {
    for name in ["BYE", "TBD", "tba 2", "N.N.", "n/a", "To be confirmed", "spielfrei", "Player TBD"]
    {
        let texts = [
            format!("Name;Club\nBo Ek;\n{name};Aue\nAl Bo;"),
            format!("{name}\nBo Ek\nAl Bo"),
            format!("1. Bo Ek\n2. Al Bo\n3. {name}"),
        ];
        assert_previews("", &texts.each_ref().map(|text| (&**text, "Bo Ek\nAl Bo", "a note")));
    }
    assert_eq!(names("Surname,First name\nTBD,TBD\nBye,Anna\nNa,"), ["Bye, Anna", "Na"]);
}

#[test]
fn nobody_is_born_in_the_future_or_on_a_guessed_day() {
    let cases = [
        ("14/05/29", "A|1929-05-14", "14/05/29 is read as 1929-05-14"),
        ("14/05/15", "A|2015-05-14", ""),
        ("36925", "A|2001-02-03", "count of days"),
        ("2027", "A|2027", ""),
    ];
    assert_previews("name;born (dd/mm/yy)\nA;", &cases);
    let left_out = [
        ("050687", "A", "no date with a year of four digits"),
        ("010203", "A", "no date with a year of four digits"),
        ("50687", "A", "in the future (2038-10-09)"),
        ("2027-03-02", "A", "in the future"),
        ("2028", "A", "in the future"),
    ];
    assert_previews("name;born\nA;", &left_out);
}

#[test]
fn no_title_is_invented() {
    let cases = [
        ("WIM JANSEN", "WIM JANSEN", "WIM is kept in the name"),
        ("DE VRIES WIM", "DE VRIES WIM", "WIM is kept in the name"),
        ("IM Sung-jae", "IM Sung-jae", "IM is kept in the name"),
        ("Berg GM", "Berg GM", "GM is kept in the name"),
        ("Wim de Vries", "Wim de Vries", ""),
        ("IM Sung Jae;;1400", "Sung Jae|1400|IM", "IM is read as a title"),
        ("WIM Anna Berg;;2200", "Anna Berg|2200|WIM", ""),
        ("WIM ANNA BERG;WIM", "ANNA BERG|WIM", ""),
        ("A;IM (norm)", "A", "is no FIDE title"),
        ("A;IM (ICCF)", "A", "is no FIDE title"),
        ("A;GM (Arena)", "A", "is no FIDE title"),
        ("A;GM (2019)", "A|GM", ""),
    ];
    assert_previews("name;title;rating\n", &cases);
    let cases = [
        ("GM Berg;Anna;2500", "Berg, Anna|2500|GM", ""),
        ("Berg;GM Anna;2500", "Berg, Anna|2500|GM", ""),
        ("Berg GM;Anna;2500", "Berg, Anna|2500|GM", ""),
        ("IM;Sung-jae", "IM, Sung-jae", ""),
    ];
    assert_previews("surname;first name;rating\n", &cases);
}
