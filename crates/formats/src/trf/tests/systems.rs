//! What each pairing system needs of a file.

use flagfall_pairing::generate::{Generator, Recipe};
use flagfall_pairing::keizer::{Absence, Member, Revaluing, Rules};
use flagfall_pairing::{PlayerIndex, System, Tournament, baku};

use super::{event, parsed};
use crate::trf::{Edition, Trf, write};

fn entered(system: System) -> Tournament {
    let recipe = Recipe { system, ..Recipe::new(4, 6) };
    Generator::new(recipe, 1).unwrap().tournament().clone()
}

#[test]
fn the_rules_of_each_system_are_read_back_from_either_edition() {
    let absences = [(3, Absence::Notice), (4, Absence::Duty)].into();
    let keizer = Rules {
        top_value: Some(80),
        own_value: false,
        loss: "1/6".parse().unwrap(),
        leaver: "0.35".parse().ok(),
        revaluing: Revaluing::Frozen,
        members: [(PlayerIndex(2), Member { joined_in: Some(2), left_in: Some(6), absences })]
            .into(),
        ..Rules::default()
    };
    let tournaments = [
        Tournament { rematch_after: Some(0), ..entered(System::Dutch) },
        Tournament { double_rounds: true, ..entered(System::Dubov) },
        entered(System::Burstein),
        entered(System::Knockout),
        Tournament { quad: true, ..entered(System::RoundRobin) },
        Tournament { keizer, rematch_after: Some(5), ..entered(System::Keizer) },
    ];
    for tournament in tournaments {
        for edition in [Edition::Trf16, Edition::Trf2026] {
            let read = parsed(&write(&Trf::from(tournament.clone()), edition).unwrap());
            assert_eq!(
                (&read.tournament, read.foreign_system, read.warnings),
                (&tournament, None, vec![])
            );
        }
    }
}

#[test]
fn baku_is_part_of_the_code() {
    for (system, code) in
        [(System::Dubov, "FIDE_DUBOV_BAKU"), (System::Burstein, "FIDE_BURSTEIN_BAKU")]
    {
        let mut trf = Trf { baku: true, ..Trf::from(entered(system)) };
        trf.tournament.acceleration = baku::virtual_points(2, 6, &trf.tournament.scoring).unwrap();
        assert!(write(&trf, Edition::Trf2026).unwrap().contains(&format!("192 {code}\r\n")));
    }
}

#[test]
fn a_faulty_pairing_rule_is_not_dropped_in_silence() {
    for comment in [
        "Rounds between rematches: -1",
        "Keizer settings: win=1/0",
        "Keizer member: 1 left=0",
        "Keizer member: 99",
    ] {
        let warnings = parsed(&event(&format!("### {comment}"))).warnings;
        assert!(warnings.iter().any(|it| it.message.contains(comment)), "{comment}");
    }
}
