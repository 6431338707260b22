//! The systems for teams as records `092` and `192` name them.

use flagfall_pairing::teams::{Measure, Preferences, RankKey, SwissRules, TeamSystem};

/// The system that a `192` code names, and whether Flagfall can pair by it. Both texts are in capitals.
pub(super) fn system(code: &str, description: &str) -> (TeamSystem, bool) {
    let parts: Vec<_> = code.split('_').collect();
    let has = |part| parts.contains(&part);
    let stated = parts.last().and_then(|last| last.strip_prefix('G')?.parse().ok());
    let cycles =
        stated.filter(|&cycles| cycles > 0).unwrap_or(1 + u32::from(code.contains("DOUBLE")));
    if code.contains("SCHEVENINGEN") {
        return (TeamSystem::Scheveningen { cycles }, true);
    }
    if code.contains("ROUNDROBIN") && !has("CUSTOM") {
        let swaps_last_rounds = has("FIDE") && cycles == 2;
        return (TeamSystem::RoundRobin { cycles, swaps_last_rounds }, true);
    }
    if ["ROUNDROBIN", "SCHILLER", "KNOCKOUT"].iter().any(|kind| code.contains(kind)) {
        return (TeamSystem::Fixtures, code.contains("ROUNDROBIN"));
    }
    let mut scores = parts.iter().filter_map(|&part| match part {
        "MP" => Some(Measure::MatchPoints),
        "GP" => Some(Measure::GamePoints),
        _ => None,
    });
    let (first, second) = (scores.next(), scores.next());
    let primary = first.unwrap_or_default();
    if has("CUSTOM") && primary == Measure::MatchPoints && description.contains("OLYMPIAD") {
        return (TeamSystem::Olympiad(RankKey::default()), true);
    }
    let known = ["FIDE", "TEAM", "TYPEA", "TYPEB", "MP", "GP", "BAKU"];
    if !has("FIDE") || !parts.iter().all(|part| known.contains(part)) {
        return (TeamSystem::Swiss(SwissRules { primary, ..SwissRules::default() }), false);
    }
    let preferences = if has("TYPEB") {
        Preferences::TypeB
    } else if has("TYPEA") || first.is_none() {
        Preferences::TypeA
    } else {
        Preferences::None
    };
    let uses_secondary = first.is_none() || second.is_some();
    (TeamSystem::Swiss(SwissRules { primary, uses_secondary, preferences }), true)
}
