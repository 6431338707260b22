//! The `event` and `hall` crates keep to the layers that their `lib.rs` lists.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Each module's layer: the place of its group of `mod` lines, from the top.
fn layers(lib: &str) -> HashMap<&str, usize> {
    let groups = lib.split("\n\n").enumerate();
    let lines = groups.flat_map(|(layer, group)| group.lines().map(move |line| (line, layer)));
    lines
        .filter_map(|(line, layer)| Some((line.split_once("mod ")?.1.strip_suffix(';')?, layer)))
        .collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The first names of the paths in `code` that begin with `root`, such as `crate::`.
fn named_under<'a>(root: &str, code: &'a str) -> Vec<&'a str> {
    let name = |path: &'a str| {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    };
    let paths = |rest: &'a str| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    };
    code.split(root).skip(1).flat_map(paths).map(name).collect()
}

/// The imports of a crate that reach a later layer. Tests may reach any.
fn against_the_layers(source: &Path, lib: &str) -> Vec<String> {
    let (layers, mut found) = (layers(lib), Vec::new());
    let exporter = |name: &str| {
        let exports = lib.split("pub use ").skip(1);
        let mut exports =
            exports.filter(|it| it.split(['{', '}', ',', ';', ':', ' ']).any(|it| it == name));
        layers.get(exports.next()?.split("::").next()?)
    };
    for file in sources(source).iter().filter(|it| !it.ends_with("tests.rs")) {
        let within = file.strip_prefix(source).unwrap().with_extension("");
        let parts: Vec<_> = within.iter().map(|part| part.to_str().unwrap()).collect();
        let Some(own) = layers.get(parts[0]).filter(|_| !parts.contains(&"tests")) else {
            continue;
        };
        let text = fs::read_to_string(file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut names = named_under("crate::", code);
        if matches!(parts[..], [_] | [_, "mod"]) {
            names.extend(named_under("super::", code));
        }
        names.retain(|name| layers.get(name).or_else(|| exporter(name)).is_some_and(|it| it > own));
        found.extend(names.iter().map(|name| format!("{} uses {name}", within.display())));
    }
    found
}

#[test]
fn no_import_runs_against_the_layers() {
    for name in ["event", "hall"] {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src");
        let lib = fs::read_to_string(source.join("lib.rs")).unwrap();
        assert_eq!(against_the_layers(&source, &lib), [""; 0], "{name}");

        let upside_down = lib.rsplit("\n\n").collect::<Vec<_>>().join("\n\n");
        assert!(against_the_layers(&source, &upside_down).len() > 20, "{name}");
    }
}
