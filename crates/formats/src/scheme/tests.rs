use super::*;

fn romania() -> Scheme {
    read(ROMANIA_2005.as_bytes()).unwrap()
}

fn required(class: &str, average: i64) -> Option<String> {
    let scheme = romania();
    let class = &scheme.classes[scheme.class(class).unwrap()];
    scheme.required(class, None, 11, average).map(|score| score.to_string())
}

#[test]
fn the_handbooks_worked_case_and_the_edges_of_its_bands() {
    let scores = ["M", "cm", "I", "II", "Category III"].map(|c| required(c, 14_580 / 12).unwrap());
    assert_eq!(scores, ["7.0", "5.5", "3.5", "3.5", "3.5"]);
    let master = [1198, 1199, 1235, 1236].map(|average| required("M", average).unwrap());
    assert_eq!(master, ["7.5", "7.0", "7.0", "6.5"]);
    let candidate = [1200, 1201, 1236, 1237].map(|average| required("CM", average).unwrap());
    assert_eq!(candidate, ["6.0", "5.5", "5.5", "5.0"]);
}

#[test]
fn what_the_handbook_lacks_stays_missing() {
    assert_eq!(required("I", 1214), None);
    assert_eq!(romania().k, None);
    assert!(romania().missing.contains(&"performance of Category III".to_owned()));
}

#[test]
fn every_bad_line_is_reported() {
    let file = "name = X\nstart = ?\n[A]\nnorms = 1\nclub = 3\ntitles = GM, XM\ntable = 12 of 11 from 5\n\
                norms = 2\nfide rated = 120%";
    let error = read(file.as_bytes()).unwrap_err();
    let lines: Vec<_> = error.problems().iter().filter_map(|problem| problem.line).collect();
    assert_eq!(lines, [2, 3, 5, 6, 7, 8, 9], "{error}");
}

#[test]
fn a_damaged_file_is_read_or_refused_with_a_cause() {
    for bytes in crate::mangle::variations(ROMANIA_2005.as_bytes(), 500) {
        match read(&bytes) {
            Ok(scheme) => {
                let mut scores =
                    scheme.classes.iter().flat_map(|c| scheme.required(c, None, 9, 1200));
                assert!(scores.all(|score| score.hundredths() <= 900));
            }
            Err(error) => assert!(!error.problems().is_empty()),
        }
    }
}
