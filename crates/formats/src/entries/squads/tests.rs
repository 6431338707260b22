use crate::entries::{Options, SquadList, read, squads};

fn list(text: &str) -> SquadList {
    squads(text.as_bytes(), &Options::default()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// `Rooks (captain): one, two; …`
fn summary(list: &SquadList) -> String {
    let squads = list.squads.iter().map(|squad| {
        let names: Vec<_> = squad.entrants.iter().map(|it| it.player.name.as_str()).collect();
        format!("{} ({}): {}", squad.name, squad.captain, names.join(", "))
    });
    squads.collect::<Vec<_>>().join("; ")
}

const COLUMNS: &str = "Team,Board,Name,Rating,Captain\nRooks,2,Bo Two,1900,\nPawns,R,Fay Six,1500,\n\
    Rooks,Res,Cy Three,,no\nRooks,1,Ada One,2000,x\nPawns,1.,Di Four,1800,Gil Coach\nPawns,2,Ed Five,1700,\n";
const CHESS_RESULTS: &str = "From the Tournament-Database of Chess-Results\nRiverside Cup\nTeam-Composition with round-results\n\
    \" 1. Rooks (RtgAvg:1950, Captain: Ada One / TB1: 4 / TB2: 5,5)\",,,,,,,\nBo.,,Name,Rtg,FED,1,Pts.,RtgAvg\n\
    1,FM,Ada One,2000,NZL,1,1,1800\n2,,Bo Two,1900,NZL,½,\"0,5\",1700\n3,,Cy Three,0,NZL,,0,0\n\
    2. Pawns (RtgAvg:1750 / TB1: 0 / TB2: 2) Captain: Gil Coach,,,,,,,\nBo.,,Name,Rtg,FED,1,Pts.,RtgAvg\n\
    1,,Di Four,1800,NZL,0,0,2000\n2,,Ed Five,1700,AUS,½,\"0,5\",1900\n3,,Fay Six,1500,NZL,,0,0\n\n\
    Chess-Tournament-Results-Server: Chess-Results,,,,,,,\n";

#[test]
fn every_layout_gives_the_same_squads() {
    let layouts = [
        COLUMNS,
        CHESS_RESULTS,
        "Mannschaft;Brett;Name;Elo;Mannschaftsführer\nRooks;1;Ada One;2000;Ada One\n;2;Bo Two;1900;\n;E;Cy Three;;\n\
         Pawns;1;Di Four;1800;Gil Coach\n;2;Ed Five;1700;\n;3;Fay Six;1500;\n;4;;;\n",
        "Team name,Player,Rating,Team captain\nRooks,,,Ada One\n,Ada One,2000,\n,Bo Two,1900,\n,Cy Three,,\n\
         Pawns,,,Gil Coach\n,Di Four,1800,\n,Ed Five,1700,\n,Fay Six,1500,\n",
        "Bd,Name,Rating,Notes\nRooks,,,paid\n1,Ada One (C),2000\n2,Bo Two,1900\nR,Cy Three,\n,Average,1950\n\
         ,Pawns,\nCaptain,Gil Coach,\n1,Di Four,1800\n2,Ed Five,1700\nreserve,Fay Six,1500\n",
        "Name,Rating\nRooks\nAda One (captain),2000\nBo Two,1900\nCy Three\n\nPawns\nCaptain: Gil Coach\n\
         Di Four,1800\nEd Five,1700\nReserves:\nFay Six,1500\n",
        "Name,Rating\nRooks\nAda One (c),2000\nBo Two,1900\nCy Three\nPawns (Captain: Gil Coach)\n\
         Di Four,1800\nEd Five,1700\nFay Six,1500\n",
        "Team: Rooks\nCaptain: Ada One\n1. Ada One 2000\n2. Bo Two 1900\n3. Cy Three\n\
         Team: Pawns\nCaptain: Gil Coach\n1. Di Four 1800\n2. Ed Five 1700\n3. Fay Six 1500\n",
        "Timestamp,Team name,Captain's name,Board 1,Board 1 rating,Board 2,Board 2 rating,Reserve,Reserve rating\n\
         1/2/2027,Rooks,Ada One,Ada One,2000,Bo Two,1900,Cy Three,\n1/2/2027,Pawns,Gil Coach,Di Four,1800,Ed Five,1700,Fay Six,1500\n",
    ];
    for text in layouts {
        let list = list(text);
        let expected = "Rooks (Ada One): Ada One, Bo Two, Cy Three; Pawns (Gil Coach): Di Four, Ed Five, Fay Six";
        assert_eq!(summary(&list), expected, "{text}");
        assert_eq!(list.squads[1].entrants[1].player.rating.unwrap().get(), 1700, "{text}");
    }
}

#[test]
fn a_team_has_the_club_and_the_federation_that_its_players_share() {
    let text = "Club,Team,Name,Fed,Section\nRiverside,A,Ada One,NZL,Open\nRiverside,A,Bo Two,NZL,Open\n\
                Hillside,A,Cy Three,NZL,Open\nHillside,A,Di Four,AUS,Open\nHillside,A,Eve Five,,Women\n";
    let squads = list(text).squads;
    let details: Vec<_> =
        squads.iter().map(|it| [&it.name, &it.club, &it.federation, &it.section]).collect();
    assert_eq!(
        details,
        [
            ["Riverside A", "Riverside", "NZL", "Open"],
            ["Hillside A", "Hillside", "", "Open"],
            ["Hillside A", "Hillside", "", "Women"]
        ]
    );
    let school = &list("School,Name\nHillside,Ada One\n").squads[0];
    assert_eq!([&school.name, &school.club], ["Hillside"; 2]);
}

#[test]
fn columns_can_be_named() {
    let columns = ["team=Side", "board=Seat", "captain=Boss"].map(|it| it.parse().unwrap()).into();
    let (options, text) = (
        Options { columns, ..Options::default() },
        b"Side,Seat,Name,Boss\nRooks,2,Bo Two,\nRooks,1,Ada One,yes\n",
    );
    assert_eq!(summary(&squads(text, &options).unwrap()), "Rooks (Ada One): Ada One, Bo Two");
    assert!(
        read(text, &options).unwrap_err().to_string().contains("only a list of squads has a team")
    );
}

#[test]
fn a_team_column_is_the_club_in_an_individual_list() {
    assert_eq!(
        read(COLUMNS.as_bytes(), &Options::default()).unwrap().entrants[0].player.club,
        "Rooks"
    );
}

#[test]
fn every_fault_names_its_line_team_board_and_rule() {
    let text = "Team,Board,Name,Rating,Captain\nRooks,1,Ada One,2000,x\nRooks,1,Bo Two,1900,x\n,3,Cy Three,1800,\n\
                Pawns,1,Ada One,2000,\nPawns,top,Di Four,1700,\nPawns,3,,1600,\n";
    let error = squads(text.as_bytes(), &Options::default()).unwrap_err();
    let faults = [
        "line 3: team \"Rooks\", board 1: it is already taken on line 2; a board has one player",
        "line 3: team \"Rooks\": both \"Ada One\" and \"Bo Two\" are named as captain",
        "line 4: Cy Three is in no team",
        "line 5: team \"Pawns\", board 1: Ada One is already in team \"Rooks\", board 1 (line 2)",
        "line 6: team \"Pawns\": \"top\" is no board",
        "line 7: team \"Pawns\", board 3: the name is missing",
    ];
    assert_eq!(error.problems().len(), faults.len(), "{error}");
    for (problem, fault) in error.problems().iter().zip(faults) {
        assert!(problem.to_string().starts_with(fault), "{problem}");
    }
}

#[test]
fn what_cannot_be_told_is_refused() {
    let cases = [
        ("Name,Rating\nAda One,2000\nBo Two,1900\n", "names no teams"),
        ("Team,Name\n", "has no players"),
        (
            "Name,Rating\nRooks\nA One,2000\nB Two\nC Three,1800\nPawns\nD Four,1700\nE Five,1600\nF Six,1500\n",
            "unclear which of",
        ),
        (
            "Board,Name\nRooks\n1,Ada One\nRooks\n2,Bo Two\n",
            "already on line 2; a team is listed once",
        ),
        ("Team,Squad,Name\nRooks,Pawns,Ada One\n", "could be the team"),
    ];
    for (text, cause) in cases {
        let message = squads(text.as_bytes(), &Options::default()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_mangled_list_is_refused_or_has_whole_squads() {
    for original in [COLUMNS, CHESS_RESULTS] {
        for bytes in crate::mangle::variations(original.as_bytes(), 300) {
            let found = squads(&bytes, &Options::default()).unwrap_or_default().squads;
            assert!(
                found.iter().all(|squad| !squad.name.is_empty() && !squad.entrants.is_empty()),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}
