//! The fields that a front end reads or fills in by itself.

/// Each line is a variant, its argument's id, and the verbs of which a front end expects it.
macro_rules! field_names {
    ($($name:ident = $id:literal of $($verb:ident)+,)+) => {
        /// A field that a front end reads or fills in by itself.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum FieldName {$(
            #[doc = concat!("The argument `", $id, "`.")]
            $name,
        )+}

        impl FieldName {
            #[cfg(test)]
            pub(super) const EXPECTED: &[(Self, &[crate::VerbName])] =
                &[$((Self::$name, &[$(crate::VerbName::$verb),+])),+];

            pub(super) fn id(self) -> &'static str {
                match self {
                    $(Self::$name => $id,)+
                }
            }
        }
    };
}

field_names! {
    Absent = "absent" of ForfeitMatch,
    Add = "add" of Squad,
    Alert = "alert" of Accept Overrule Dismiss,
    Board = "board" of Result ExplainBoard SwapColours,
    Boards = "boards" of AddSection,
    ByBoard = "by_board" of Standings,
    Device = "device" of Place,
    Explain = "explain" of Standings,
    Forfeit = "forfeit" of Withdraw,
    FromBoard = "from_board" of MatchResult,
    Game = "game" of Game Result SecondEntry,
    Match = "match" of MatchResult ForfeitMatch PostponeMatch PlayMatch,
    Name = "name" of Event AddSection,
    Phone = "phone" of Invite,
    Player = "player" of Force Withdraw Pay ChangePlayer Bye PlayerRecord,
    Players = "players" of PairLate,
    Preset = "preset" of AddSection,
    Preview = "preview" of Import ImportTeams ImportTrf,
    Printout = "printout" of Print,
    Query = "query" of LookUp EnterListed,
    Replace = "replace" of Print ClosingFile Save Backup,
    Revision = "revision" of Undo,
    Round = "round" of Result Pairings,
    Rounds = "rounds" of AddSection,
    SquadSize = "squad_size" of AddSection,
    Team = "team" of ChangeTeam Squad LineUp WithdrawTeam,
    TimeControl = "time_control" of AddSection,
}
