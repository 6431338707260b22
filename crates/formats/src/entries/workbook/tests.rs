use std::io::{Cursor, Write};

use crate::entries::tests::{xlsx_with, zipped};
use crate::entries::{Options, read};

/// The names, or whether the refusal is for the size.
fn names(bytes: &[u8]) -> Result<Vec<String>, bool> {
    let list = read(bytes, &Options::default()).map_err(|error| error.is_too_large())?;
    Ok(list.entrants.into_iter().map(|it| it.player.name).collect())
}

/// A list of one player, then `more` rows.
fn ods(more: &str) -> Vec<u8> {
    let rows = ["Name", "Rookery, Ada"].map(|text| ods_row(1, &ods_cell(1, text))).concat();
    let content = format!(r#"<table:table table:name="A">{rows}{more}</table:table>"#);
    zipped([
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml", "<manifest:manifest/>".into()),
        ("content.xml", content),
    ])
}

fn ods_row(times: u32, cells: &str) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>"#)
}

fn ods_cell(times: u32, text: &str) -> String {
    let start = format!(r#"<table:table-cell table:number-columns-repeated="{times}""#);
    match text {
        "" => format!("{start}/>"),
        _ => format!(
            r#"{start} office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        ),
    }
}

#[test]
fn an_ods_file_may_repeat_empty_cells_but_not_span_or_fill_them() {
    let empty_rows = ods_row(1_048_000, &ods_cell(16_384, ""));
    assert_eq!(names(&ods(&empty_rows)).unwrap(), ["Rookery, Ada"]);
    let far_cell = empty_rows + &ods_row(1, &(ods_cell(80, "") + &ods_cell(1, "x")));
    let long_text = ods_row(10_000, &ods_cell(10, &"x".repeat(30_000)));
    let spaces = ods_row(10_000, &ods_cell(10, r#"x<text:s text:c="30000"/>"#));
    for rows in [far_cell, long_text, spaces] {
        assert_eq!(names(&ods(&rows)), Err(true));
    }
}

#[test]
fn an_xlsx_file_may_not_repeat_a_long_text_or_font_without_end() {
    let long = "x".repeat(4 << 20);
    let strings = ("xl/sharedStrings.xml", format!("<sst><si><t>{long}</t></si></sst>"));
    let rows = r#"<row><c t="s"><v>0</v></c></row>"#.repeat(500);
    assert_eq!(names(&xlsx_with(&rows, strings)), Err(true));
    let formats = r#"<xf fontId="0"/>"#.repeat(500);
    let styles = format!(
        r#"<styleSheet><fonts><font><name val="{long}"/></font></fonts><cellXfs>{formats}</cellXfs></styleSheet>"#
    );
    assert_eq!(names(&xlsx_with("", ("xl/styles.xml", styles))), Err(true));
}

/// A sheet whose cells, each a row, a column and an index, hold `Name`, a name or a long text.
fn xls(cells: impl IntoIterator<Item = [u16; 3]>) -> Vec<u8> {
    let record = |kind: u16, data: &[u8]| {
        [&kind.to_le_bytes()[..], &(data.len() as u16).to_le_bytes(), data].concat()
    };
    let begin = |kind| record(0x809, &[0, 6, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    // The name runs on into a second record, in characters of two bytes.
    let strings = [
        record(0xfc, b"\x03\0\0\0\x03\0\0\0\x04\0\0Name\x05\0\0Bo "),
        record(0x3c, &[&b"\x01E\0k\0\x40\x1f\0"[..], &[b'x'; 8000]].concat()),
        record(0x0a, &[]),
    ]
    .concat();
    let sheet_at = (begin(5).len() + 13 + strings.len()) as u32;
    let sheet = record(0x85, &[&sheet_at.to_le_bytes()[..], b"\0\0\x01\0A"].concat());
    let mut stream = [begin(5), sheet, strings, begin(0x10)].concat();
    for [row, column, index] in cells {
        stream.extend(record(0xfd, &[row, column, 0, index, 0].map(u16::to_le_bytes).concat()));
    }
    stream.extend(record(0x0a, &[]));
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn an_xls_file_may_not_span_or_repeat_too_much() {
    let list = [[0, 0, 0], [1, 0, 1]];
    assert_eq!(names(&xls(list)).unwrap(), ["Bo Ek"]);
    assert_eq!(names(&xls(list.into_iter().chain([[65_535, 255, 1]]))), Err(true));
    assert_eq!(names(&xls((0..10_000).map(|row| [row, 0, 2]))), Err(true));
}
