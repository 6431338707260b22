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

/// The description (`092`) and the code (`192`) of a system.
pub(super) fn names(system: TeamSystem, baku: bool) -> (&'static str, String) {
    let repeated = |maker: &str, kind: &str, cycles: u32| match cycles {
        0 | 1 => format!("{maker}_{kind}"),
        2 => format!("{maker}_DOUBLE{kind}"),
        _ => format!("{maker}_{kind}_G{cycles}"),
    };
    match system {
        TeamSystem::Swiss(rules) => ("Team: Swiss-System", swiss_code(rules, baku)),
        TeamSystem::Olympiad(_) => {
            ("Team: Swiss-System, Olympiad rules", "CUSTOM_TEAM_SWISS_MP".into())
        }
        TeamSystem::RoundRobin { cycles, swaps_last_rounds } => {
            let maker = if swaps_last_rounds && cycles == 2 { "FIDE_TEAM" } else { "BERGER_TEAM" };
            ("Team: Round Robin", repeated(maker, "ROUNDROBIN", cycles))
        }
        TeamSystem::Scheveningen { cycles } => {
            ("Team: Scheveningen", repeated("FIDE", "SCHEVENINGEN", cycles))
        }
        TeamSystem::Fixtures => {
            ("Team: Round Robin, own fixtures", "CUSTOM_TEAM_ROUNDROBIN".into())
        }
    }
}

fn swiss_code(
    SwissRules { primary, uses_secondary, preferences }: SwissRules,
    baku: bool,
) -> String {
    let preferences = match preferences {
        Preferences::TypeA => "_TYPEA",
        Preferences::TypeB => "_TYPEB",
        Preferences::None => "",
    };
    let scores = match (primary, uses_secondary) {
        (Measure::MatchPoints, true) => "MP_GP",
        (Measure::MatchPoints, false) => "MP",
        (Measure::GamePoints, true) => "GP_MP",
        (Measure::GamePoints, false) => "GP",
    };
    let baku = if baku && primary == Measure::MatchPoints { "_BAKU" } else { "" };
    format!("FIDE_TEAM{preferences}_{scores}{baku}")
}
