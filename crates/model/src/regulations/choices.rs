//! What each choice of an option means.

/// The option's id, the choice as it is typed, and its words.
#[rustfmt::skip]
const CHOICES: &[(&str, &str, &str)] = &[
    ("system", "dutch", "Swiss, by FIDE's Dutch system"),
    ("system", "lim", "Swiss, by the Lim system"),
    ("system", "round-robin", "All play all, once"),
    ("system", "double-round-robin", "All play all, twice"),
    ("system", "knockout", "Knockout: the loser of a match is out"),
    ("system", "team-swiss", "Swiss for teams, by FIDE's system"),
    ("system", "olympiad", "Swiss for teams, by the Olympiad's rules"),
    ("system", "team-round-robin", "League: all teams play all"),
    ("system", "scheveningen", "Scheveningen: two teams, each player against each"),
    ("rank_by", "fide", "The FIDE rating"),
    ("rank_by", "national", "The national rating"),
    ("rank_by", "fide-else-national", "The FIDE rating, or failing that the national one"),
    ("rank_by", "national-else-fide", "The national rating, or failing that FIDE's"),
    ("rank_by", "higher", "The higher of the FIDE and the national rating"),
    ("rating_list", "by-time-control", "That of the time control"),
    ("first_colour", "lot", "Drawn by lot"),
    ("third_place", "yes", "Played for by the losing semi-finalists"),
    ("third_place", "no", "Shared by the losing semi-finalists"),
    ("baku", "yes", "By the Baku method"),
    ("baku", "no", "None"),
    ("double_rounds", "yes", "Two, with colours swapped"),
    ("double_rounds", "no", "One"),
    ("auto_confirm", "yes", "Count at once, if nothing speaks against them"),
    ("auto_confirm", "no", "Wait for an arbiter"),
    ("hide_names", "yes", "Only a given name and an initial"),
    ("hide_names", "no", "In full"),
    ("board_order", "squad", "As in the squad"),
    ("board_order", "rating", "By rating"),
    ("board_order", "free", "Any"),
    ("ineligible_penalty", "board", "That board"),
    ("ineligible_penalty", "boards-below", "That board and those below it"),
    ("ineligible_penalty", "match", "The match"),
    ("tie_break_edition", "by-date", "FIDE's rules in force on the first day"),
    ("tie_break_edition", "2026", "FIDE's rules of 2026"),
    ("tie_break_edition", "2024", "FIDE's rules of 2024"),
    ("sharing", "tie-break", "Not shared: prizes go by tie-break"),
    ("sharing", "equal", "Shared equally"),
    ("sharing", "hort", "By the Hort system: half by place, half shared"),
    ("one_prize_each", "yes", "One, the largest"),
    ("one_prize_each", "no", "Any number"),
    ("norm_event", "ordinary", "An ordinary event"),
    ("norm_event", "national", "A national championship"),
    ("norm_event", "zonal", "A zonal"),
    ("norm_event", "team-championship", "A team championship"),
    ("norm_event", "world-cup", "A World Cup"),
    ("edition", "2023", "FIDE's Laws of 2023"),
    ("edition", "2009", "FIDE's Laws of 2009"),
    ("edition", "2005", "FIDE's Laws of 2005"),
    ("regime", "standard", "Standard chess"),
    ("regime", "rapid", "Rapid chess"),
    ("regime", "supervised-rapid", "Rapid chess, with enough arbiters to supervise it"),
    ("regime", "blitz", "Blitz"),
    ("regime", "supervised-blitz", "Blitz, with an arbiter for each game"),
    ("agreed_draws", "yes", "Allowed"),
    ("agreed_draws", "no", "Only with the arbiter's consent"),
    ("quickplay", "yes", "Guidelines III apply"),
    ("quickplay", "no", "Guidelines III do not apply"),
    ("device_loses", "yes", "Loses the game"),
    ("device_loses", "no", "Gets a milder penalty"),
    ("ground", "repetition", "The same position three times"),
    ("ground", "50-moves", "50 moves with no capture and no pawn move"),
    ("ground", "quickplay", "A draw in a quickplay finish"),
    ("ground", "quickplay-without-arbiter", "The same, where no arbiter was present"),
    ("ground", "increment", "An increment for a quickplay finish"),
];

/// What `choice` means for the option with this id.
pub fn choice_in_words(option: &str, choice: &str) -> String {
    match CHOICES.iter().find(|&&(id, typed, _)| (id, typed) == (option, choice)) {
        Some((.., words)) => (*words).to_owned(),
        None => {
            let mut words = choice.replace('-', " ");
            words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            words
        }
    }
}
