//! Which column is taken for what.

use super::*;

/// Each player's filled fields on a line, or the refusal. Options are like `name=Child;rating=`.
fn read_with(text: &str, columns: &str, pace: List) -> Result<String, String> {
    let columns = columns.split_terminator(';').map(|it| it.parse().unwrap()).collect();
    let options = Options { columns, pace, ..Options::default() };
    let list = read(text.as_bytes(), &options).map_err(|error| error.to_string())?;
    let fields = |Entrant { player, section, .. }: &Entrant| {
        let fields = [
            Some(player.name.clone()),
            player.fide_id.map(|it| it.to_string()),
            player.rating.map(|it| it.to_string()),
            player.title.map(|it| it.to_string()),
            Some(player.federation.clone()),
            player.born.map(|it| it.to_string()),
            Some(player.club.clone()),
            Some(section.clone()),
        ];
        fields.into_iter().flatten().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("|")
    };
    Ok(list.entrants.iter().map(fields).collect::<Vec<_>>().join("\n"))
}

fn assert_reads(cases: &[(&str, &str)]) {
    for (text, players) in cases {
        assert_eq!(read_with(text, "", List::Standard).as_deref(), Ok(*players), "{text}");
    }
}

fn warnings(text: &str) -> String {
    list(text).warnings.iter().map(|it| format!("{it}\n")).collect()
}

#[test]
fn the_start_lists_of_chess_results_read_the_same_in_any_language() {
    let headers = [
        "No.;;Name;ID;FideID;FED;RtgI;RtgN;Club/City",
        "Nr.;;Name;PNr;FideID;Land;EloI;EloN;Verein/Ort",
        "No.;;Nombre;ID;FIDE-ID;FED;FIDE;EloN;Club/Ciudad",
        "Nº.;;Nome;ID;ID FIDE;FED;EloI;EloN;Clube/Cidade",
        "No.;;Nom;ID;FideID;FED;EloI;EloN;Club/Ville",
        "Ном.;;Имя;ID;код FIDE;ФЕД.;Рейт.Межд.;Рейт.Нац.;Клуб/Город",
        "Čís.;;Jméno;ID;FideID;FED;RtgFIDE;RtgN;Klub/Místo",
        "Nr;;Nazwisko;ID;FideID;Fed;RtgI;RtgN;Klub/Miasto",
        "No.;;İsim;ID;FideID;FED;ELO;UKD;Kulüp/Şehir",
    ];
    for header in headers {
        let text = format!("{header}\n1;WFM;Ek, Bo;118201;99000001;SWE;2147;2190;Aue");
        assert_reads(&[(&text, "Ek, Bo|99000001|2147|WFM|SWE|Aue")]);
    }
}

#[test]
fn the_lists_of_programs_and_federations_are_read() {
    assert_reads(&[
        (
            "Nr;Name;Titel;Identnr;EloNat;EloInt;Geburt;Fed;Sex;KlubNr;Klub;FideIdent;Nachname;Vorname;Atitel\n\
             1;Ek Bo;WGM;118201;2390;2347;21.06.1992;SUI;W;7;Aue;99000001;Ek;Bo;Dr.",
            "Ek, Bo|99000001|2347|WGM|SUI|1992-06-21|Aue",
        ),
        (
            "ID,\"Name,Vorname\",Geburtsjahr,DWZ,FIDE-Elozahl,FIDE-Titel,FIDE-Frauentitel,FIDE-ID,FIDE-Land\n\
             10118201,\"Ek,Bo\",1992,2190,2147,CM,WIM,99000001,GER",
            "Ek, Bo|99000001|2147|WIM|GER|1992",
        ),
        (
            "ID_No,Name,Sex,Fed,Clubnumber,ClubName,Birthday,Rtg_Nat,Fide_No,Rtg_Int\n\
             118201,Ek Bo,w,CZE,7,Aue,1992,2190,99000001,2147",
            "Ek Bo|99000001|2147|CZE|1992|Aue",
        ),
        (
            "CFC#,Last,First,Rating,FIDE Number,FIDE Rating\n118201,Ek,Bo,2190,99000001,2147",
            "Ek, Bo|99000001|2147",
        ),
        ("Lp.;Nazwisko Imię;Ranking;Rok ur.\n1;Ek, Bo;2047;1992", "Ek, Bo|2047|1992"),
        ("Ranking,Name\n1,Bo Ek\n2,Al Bo", "Bo Ek\nAl Bo"),
        ("Фамилия;Имя;Отчество\nПример;Анна;Ивановна", "Пример, Анна"),
        ("Voornaam;Achternaam;Tussenvoegsel\nBo;Ek;van der\nAl;Berg;", "van der Ek, Bo\nBerg, Al"),
        ("Nombres;Ap. Paterno;Ap. Materno\nLisa;Torre;Ruiz", "Torre Ruiz, Lisa"),
        ("Nombre;Apellido materno;Apellido paterno\nLisa;Ruiz;Torre", "Torre Ruiz, Lisa"),
    ]);
}

#[test]
fn a_form_enters_the_player_and_not_who_filled_it_in() {
    assert_reads(&[
        ("Student Name\nBo Ek", "Bo Ek"),
        ("Name of Parent,Name of the participant,Rating (if any)\nAl Ek,Bo Ek,1547", "Bo Ek|1547"),
        ("First Name,Last Name,Player Name\nAl,Ek,Bo Ek", "Bo Ek"),
        ("First Name,Last Name,Player Name\nBo,Ek,Bo Ek", "Ek, Bo"),
        ("Your name,Child's first name,Child's surname\nAl Ek,Bo,Ek", "Ek, Bo"),
        ("Surname,Child's first name\nEk,Bo", "Ek, Bo"),
        ("Name,Father's name,Student\nBo Ek,Al Ek,yes", "Bo Ek"),
        ("Name,Player level,Teacher,Town\nBo Ek,Strong,Al Ek,Elm Hall", "Bo Ek"),
        ("Vorname,Nachname,Name des Kindes\nAl,Ek,Bo Ek", "Bo Ek"),
        (
            "\"Name\n(in capitals)\",Do you have a FIDE ID?,FIDE ID\nBo Ek,Yes,99000001",
            "Bo Ek|99000001",
        ),
    ]);
}

#[test]
fn an_ambiguous_list_is_refused_until_a_column_is_named() {
    let cases = [
        ("Name,First name,Last name\nAl Ek,Bo,Ek", "name=", "Ek, Bo"),
        ("Name,Full name\nAl Ek,Bo Ek", "name=full NAME", "Bo Ek"),
        ("Name,Name of the young champion\nAl Ek,Bo Ek", "name=column 2", "Bo Ek"),
        ("Parent name,Mchezaji\nAl Ek,Bo Ek", "name=Mchezaji", "Bo Ek"),
        ("Mchezaji,Rating\nBo Ek,1500", "name=Mchezaji", "Bo Ek|1500"),
        ("Mchezaji,Alama\nBo Ek,1500", "name=Mchezaji;rating=Alama", "Bo Ek|1500"),
        ("Name,Ukoo\nBo,Ek\nAl,Berg", "surname=Ukoo", "Ek, Bo\nBerg, Al"),
        (
            "Name,Name,Name\nBo,Ek,Berg",
            "given=column 1;surname=column 3;surname=column 2",
            "Berg Ek, Bo",
        ),
        ("Name,Rookarena rating\nBo Ek,1500", "rating=", "Bo Ek"),
        ("Name,Rating (Rookarena)\nBo Ek,1500", "rating=column 2", "Bo Ek|1500"),
        ("Your name,Who is playing?\nAl Ek,Bo Ek", "name=Who is playing", "Bo Ek"),
        ("Name,Email,Kid 1,Kid 2\nAl Ek,a,Bo,\nJo Ko,b,Li,Ed", "name=Kid 1", "Bo\nLi"),
        ("Name,Player A\nAl Ek,Bo Berg", "name=Player A", "Bo Berg"),
        ("Name,Learner details\nAl Ek,Bo Berg", "name=Learner details", "Bo Berg"),
        ("Name,Young champion\nAl Ek,Bo Ek", "name=Young champion", "Bo Ek"),
        ("Young champion\nBo Ek\nAl Bo", "name=Young champion", "Bo Ek\nAl Bo"),
        ("Name,FIDE ID\nBo Ek,1650\nAl Bo,2019", "fide_id=", "Bo Ek\nAl Bo"),
        ("Name,Group,Division\nBo Ek,A,B", "section=Division", "Bo Ek|B"),
        (
            "Name,Rating\nBo Ek,99000001\nAl Bo,99000002",
            "fide_id=Rating",
            "Bo Ek|99000001\nAl Bo|99000002",
        ),
    ];
    for (text, columns, players) in cases {
        assert!(refusal(text).contains("--column"), "{text}");
        assert_eq!(read_with(text, columns, List::Standard).as_deref(), Ok(players), "{text}");
    }
    let refused = |columns| read_with("Name,Elo\nBo Ek,1500", columns, List::Standard).unwrap_err();
    assert!(refused("club=Team").contains("no column \"Team\"; there are \"Name\", \"Elo\""));
    assert!(refused("rating=Elo;rating=").contains("two columns are named"));
    assert!("age=Age".parse::<ColumnChoice>().unwrap_err().to_string().contains("fide_id, rating"));
}

#[test]
fn other_ids_and_ratings_are_not_taken_for_fides() {
    let cases = [
        ("ID", "19000011", "--column fide_id=ID"),
        ("Lichess rating", "2100", "is not taken for the FIDE rating"),
        ("Elo (chess.com)", "2100", "is not taken for the FIDE rating"),
        ("Online rapid", "2100", "is not taken for the FIDE rating"),
    ];
    for (heading, cell, warning) in cases {
        let text = format!("Name,{heading}\nBo Ek,{cell}");
        assert_reads(&[(&text, "Bo Ek")]);
        assert!(warnings(&text).contains(warning), "{heading}");
    }
    let bo = read(b"Name,USCF ID\nBo Ek,19000011", &Options::default()).unwrap().entrants.remove(0);
    assert_eq!((bo.player.fide_id, &*bo.extras.national_id), (None, "19000011"));
    assert!(warnings("Name,DWZ\nBo Ek,1500").contains("the national ones"));
}

#[test]
fn the_rate_of_play_chooses_among_ratings() {
    let text = "Name,Lichess rapid,Rating,FIDE rapid,Playing blitz?\nBo Ek,2300,1500,1600,yes";
    let paces = [(List::Standard, "1500"), (List::Rapid, "1600"), (List::Blitz, "1500")];
    for (pace, rating) in paces {
        assert_eq!(read_with(text, "", pace), Ok(format!("Bo Ek|{rating}")));
    }
}

#[test]
fn a_courtesy_title_is_no_chess_title() {
    assert_reads(&[
        ("Titre;Nom\nM.;Bo Ek\nMme;Al Bo", "Bo Ek\nAl Bo"),
        ("Titre;Nom\nM;Bo Ek", "Bo Ek"),
        ("Title;Name\nM;Bo Ek\nF;Al Bo", "Bo Ek\nAl Bo"),
        ("Titre;Nom\nM.;Bo Ek\nGM;Al Bo", "Bo Ek\nAl Bo|GM"),
        ("Title;Name\nm;Bo Ek\ng;Al Bo", "Bo Ek|IM\nAl Bo|GM"),
        ("Title;Name;FIDE title\nMr;Bo Ek;FM", "Bo Ek|FM"),
    ]);
}

#[test]
fn states_are_no_federations() {
    let cases = [
        ("Fed", "SA WA NT", ""),
        ("Fed", "SA NSW VIC", ""),
        ("Fed", "CA GA PA", ""),
        ("Fed", "NY CA GER", "GER"),
        ("Fed", "MI TO BO RM VR", ""),
        ("Fed", "BAY BER", ""),
        ("Country", "Georgia Texas", ""),
        ("Country", "DE CA", "GER CAN"),
        ("Fed", "DE AT SA", "GER AUT KSA"),
        ("Fed", "UK DE", "GER"),
        ("Fed", "AND CAN", "AND CAN"),
    ];
    for (heading, cells, federations) in cases {
        let rows =
            cells.split(' ').zip('a'..).map(|(cell, letter)| format!("\nB{letter} Ek,{cell}"));
        let found = players(format!("Name,{heading}{}", rows.collect::<String>()));
        let found: Vec<_> = found.into_iter().map(|it| it.0.federation).collect();
        assert_eq!(found.join(" ").trim(), federations, "{cells}");
    }
    assert!(warnings("Name,Fed\nBo Ek,SA").contains("if it is a state"));
}

#[test]
fn one_odd_answer_is_a_warning_on_its_line() {
    let cases = [
        ("No;New;n/a", "Bo Ek", ""),
        ("Applied for;1500", "Bo Ek|1500", "the FIDE id \"Applied for\" is not a number"),
        ("+49 171 5551", "Bo Ek", "like a phone number"),
        ("0171 555123", "Bo Ek", "like a phone number"),
        ("171 55 51 23", "Bo Ek", "like a phone number"),
        ("1650", "Bo Ek", "shorter than 6 digits"),
        ("99 000 001", "Bo Ek", ""),
        ("4917155512", "Bo Ek", "more than the usual 9 digits"),
        (";about 1500", "Bo Ek", "the rating \"about 1500\" is not a whole number"),
        (";21000", "Bo Ek", "above 3999"),
        (";;31/02/2001", "Bo Ek", "is no date"),
        (";;;#REF!", "Bo Ek", "a spreadsheet error"),
    ];
    assert_previews("Name;FIDE ID (if any);Rating;Born;Club\nBo Ek;", &cases);
}

#[test]
fn no_player_is_lost_above_a_header() {
    assert_reads(&[
        ("Name,Rating\nBo Ek,1500\nName,Rating\nAl Bo,1400", "Bo Ek|1500\nAl Bo|1400"),
        ("Riverside Open\nKind\nBo Ek", "Bo Ek"),
        ("Name,Role,From\nAl Bo,,\nBo Ek,Student,School", "Al Bo\nBo Ek"),
        ("Nina\nBo Ek", "Nina\nBo Ek"),
        ("Players\nName\nBo Ek", "Bo Ek"),
        ("Bo Ek\nAdi\nChild, Cy\nIme Ek\nLand, Al", "Bo Ek\nAdi\nChild, Cy\nIme Ek\nLand, Al"),
    ]);
    let stacked = "Name,Rating\nBo Ek,1500\nClub,Name,Rating\nAue,Al Bo,1400";
    assert!(refusal(stacked).contains("line 3: this is a second header"));
}

#[test]
fn invisible_characters_are_no_part_of_a_list() {
    assert_reads(&[("\u{200f}Name,Club\n\u{202a}Bo\u{202e} Ek,A\u{200b}ue", "Bo Ek|Aue")]);
    assert!(refusal("Name,Rating\n\u{200c}\u{3164},1500").contains("the name is missing"));
}
