//! Typed files of `name = value` lines under `[headings]`.

use crate::{Problem, ReadError, text};

const MAX_MIB: usize = 1;
pub(crate) const MAX_SECTIONS: usize = 200;

pub(crate) struct Setting {
    pub(crate) line: usize,
    /// In lower case, with single spaces.
    pub(crate) name: String,
    pub(crate) value: String,
}

pub(crate) struct Section {
    pub(crate) line: usize,
    pub(crate) heading: String,
    pub(crate) settings: Vec<Setting>,
}

pub(crate) struct File {
    /// The settings before any heading.
    pub(crate) top: Vec<Setting>,
    pub(crate) sections: Vec<Section>,
    pub(crate) problems: Vec<Problem>,
}

pub(crate) fn read(bytes: &[u8]) -> Result<File, ReadError> {
    ReadError::check_size(bytes, MAX_MIB)?;
    let (mut top, mut sections, mut problems) = (Vec::new(), Vec::<Section>::new(), Vec::new());
    let decoded = text::decode(bytes);
    for (line, content) in text::lines(&decoded) {
        let content = text::one_line(content);
        let content = content.split(" # ").next().unwrap_or_default();
        if content.is_empty() || content.starts_with(['#', ';']) {
            continue;
        }
        if let Some(heading) = content.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            let heading = heading.trim().to_owned();
            if let Some(same) = sections.iter().find(|s| s.heading.eq_ignore_ascii_case(&heading)) {
                problems.push(Problem::at(
                    line,
                    format!("[{heading}] is already on line {}", same.line),
                ));
            } else if heading.is_empty() {
                problems.push(Problem::at(line, "the heading has no name"));
            }
            sections.push(Section { line, heading, settings: Vec::new() });
            if sections.len() > MAX_SECTIONS {
                return Err(ReadError::past_limit(format!("more than {MAX_SECTIONS} headings")));
            }
        } else if let Some((name, value)) = content.split_once(['=', ':']) {
            let name = text::one_line(&name.to_lowercase().replace('_', " "));
            let value = value.trim().trim_matches(['"', '“', '”']).to_owned();
            let settings = sections.last_mut().map_or(&mut top, |section| &mut section.settings);
            settings.push(Setting { line, name, value });
        } else {
            let cause = "is neither `name = value` nor a [heading]; start a comment with #";
            problems.push(Problem::at(line, format!("{content:?} {cause}")));
        }
    }
    for settings in sections.iter().map(|section| &section.settings).chain([&top]) {
        problems.extend(repeats(settings));
    }
    Ok(File { top, sections, problems })
}

fn repeats(settings: &[Setting]) -> Vec<Problem> {
    let mut seen = std::collections::HashMap::new();
    let repeat = |setting: &Setting| {
        let earlier = seen.insert(setting.name.clone(), setting.line)?;
        Some(Problem::at(setting.line, format!("{:?} is already on line {earlier}", setting.name)))
    };
    settings.iter().filter_map(repeat).collect()
}

/// Hands each setting to `take`, and notes its complaints.
pub(crate) fn apply(
    settings: &[Setting],
    problems: &mut Vec<Problem>,
    mut take: impl FnMut(&Setting) -> Result<(), String>,
) {
    for setting in settings {
        if let Err(cause) = take(setting) {
            problems.push(Problem::at(setting.line, format!("{}: {cause}", setting.name)));
        }
    }
}

pub(crate) fn yes_or_no(value: &str) -> Result<bool, String> {
    match value.to_lowercase().as_str() {
        "yes" | "y" | "true" | "on" => Ok(true),
        "no" | "n" | "false" | "off" => Ok(false),
        _ => Err(format!("write yes or no, not {value:?}")),
    }
}
