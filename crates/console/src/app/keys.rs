//! Every key. This one list feeds the keyboard, the hint line and the help page.

use crossterm::event::KeyCode::{
    self, BackTab, Char, Delete, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right,
    Tab, Up,
};
use flagfall_proto::v1::GameResult::{
    self, BlackWins, BlackWinsByForfeit, DoubleForfeit, Draw, Unspecified, WhiteWins,
    WhiteWinsByForfeit,
};

use super::{App, Screen};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Motion {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Act {
    Show(Screen),
    CycleScreens(isize),
    CycleSections(isize),
    Move(Motion),
    OpenGame,
    Back,
    Result(GameResult),
    Confirm,
    ConfirmAll,
    Overrule,
    Pause,
    PauseHall,
    NextStep,
    /// Opens a verb's form.
    Form(&'static str),
    /// Carries out a verb on what is in focus, without a form.
    Run(&'static str),
    Find,
    Menu,
    Help,
    Quit,
}

/// When a key works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Always,
    /// A game is under the cursor, or open.
    Game,
    /// A game is under the cursor, and not open.
    ListedGame,
    OpenGame,
    Proposal,
    Alert,
    /// The alert in focus proposes a ruling, and the screen shows it.
    Ruling,
    /// A board of the pairings is under the cursor.
    Board,
    Draft,
    Players,
    Player,
}

pub(crate) struct Binding {
    pub(crate) keys: &'static [KeyCode],
    pub(crate) shown_as: &'static str,
    /// For the hint line. Empty: only on the help page.
    pub(crate) hint: &'static str,
    pub(crate) help: &'static str,
    pub(crate) scope: Scope,
    pub(crate) act: Act,
}

const fn key(
    scope: Scope,
    keys: &'static [KeyCode],
    [shown_as, hint, help]: [&'static str; 3],
    act: Act,
) -> Binding {
    Binding { keys, shown_as, hint, help, scope, act }
}

/// Where two bindings share a key, the first that is available wins. Result keys are Vega's.
#[rustfmt::skip]
pub(crate) const BINDINGS: &[Binding] = &[
    key(Scope::Ruling, &[Char('y')], ["y", "accept", "Give the ruling that the alert proposes"], Act::Run("accept")),
    key(Scope::Alert, &[Char('o')], ["o", "overrule", "Give another ruling, with a reason"], Act::Overrule),
    key(Scope::Alert, &[Char('d')], ["d", "dismiss", "Close the alert with no ruling"], Act::Run("dismiss")),
    key(Scope::Proposal, &[Char('c')], ["c", "confirm", "Confirm the result that the board proposes"], Act::Confirm),
    key(Scope::Game, &[Char('1')], ["1", "1-0", "White wins"], Act::Result(WhiteWins)),
    key(Scope::Game, &[Char('5'), Char('=')], ["5", "draw", "Draw (also =)"], Act::Result(Draw)),
    key(Scope::Game, &[Char('0')], ["0", "0-1", "Black wins"], Act::Result(BlackWins)),
    key(Scope::ListedGame, &[Enter], ["Enter", "open", "Look at the game closely"], Act::OpenGame),
    key(Scope::OpenGame, &[Esc, Enter], ["Esc", "back", "Leave the game"], Act::Back),
    key(Scope::OpenGame, &[Left], ["←→", "step", "Step through the moves; ↑↓ go to other games"], Act::Move(Motion::Left)),
    key(Scope::Game, &[Char('3')], ["3", "+/-", "White wins by forfeit"], Act::Result(WhiteWinsByForfeit)),
    key(Scope::Game, &[Char('4')], ["4", "-/+", "Black wins by forfeit"], Act::Result(BlackWinsByForfeit)),
    key(Scope::Game, &[Char('2')], ["2", "-/-", "Both forfeit"], Act::Result(DoubleForfeit)),
    key(Scope::Game, &[Char('9')], ["9", "clear", "Clear the result"], Act::Result(Unspecified)),
    key(Scope::Game, &[Char('r')], ["r", "other", "Any other result: ½-0, 0-0, unrated"], Act::Form("result")),
    key(Scope::Game, &[Char('k')], ["k", "claim", "Check a draw claim"], Act::Form("claim")),
    key(Scope::Game, &[Char('t')], ["t", "touch", "List the moves that touch-move allows"], Act::Form("touch")),
    key(Scope::Game, &[Char('v')], ["v", "moves", "Type moves from a scoresheet"], Act::Form("moves")),
    key(Scope::Game, &[Char('z')], ["z", "pause", "Stop play at the board, or restart it"], Act::Pause),

    key(Scope::Board, &[Char('w')], ["w", "why", "Explain the board's pairing and colours"], Act::Run("explain-board")),
    key(Scope::Board, &[Char('W')], ["W", "why not", "Ask why two players do not meet"], Act::Form("why-not")),
    key(Scope::Draft, &[Char('x')], ["x", "swap", "Let two players change places"], Act::Form("swap")),
    key(Scope::Draft, &[Char('o')], ["o", "colours", "Reverse the board's colours"], Act::Run("swap-colours")),
    key(Scope::Draft, &[Char('f')], ["f", "force", "Make two players meet, and pair the rest again"], Act::Form("force")),
    key(Scope::Draft, &[Char('F')], ["F", "forbid", "Keep two players apart, and pair the rest again"], Act::Form("forbid")),
    key(Scope::Draft, &[Char('b')], ["b", "bye", "Choose who has the bye, and pair the rest again"], Act::Form("give-bye")),
    key(Scope::Draft, &[Delete], ["Del", "discard", "Throw the draft away"], Act::Form("discard")),

    key(Scope::Players, &[Char('+')], ["+", "enter", "Enter a player"], Act::Form("enter")),
    key(Scope::Players, &[Char('i')], ["i", "import", "Enter the players of a file"], Act::Form("import")),
    key(Scope::Players, &[Char('f')], ["f", "FIDE list", "Enter a player from FIDE's rating list"], Act::Form("enter-listed")),
    key(Scope::Player, &[Char('y')], ["y", "why", "The player's card, and the working of their place"], Act::Run("card")),
    key(Scope::Player, &[Enter], ["Enter", "edit", "Correct the player's details"], Act::Form("change-player")),
    key(Scope::Player, &[Char('b')], ["b", "bye", "Grant or cancel a bye"], Act::Form("bye")),
    key(Scope::Player, &[Char('k')], ["k", "", "The player's K, national rating and fee"], Act::Form("player-record")),
    key(Scope::Player, &[Char('w')], ["w", "withdraw", "Withdraw the player"], Act::Form("withdraw")),
    key(Scope::Player, &[Char('W')], ["W", "bring back", "Undo a withdrawal"], Act::Form("bring-back")),
    key(Scope::Player, &[Delete], ["Del", "remove", "Remove a player who was never paired"], Act::Form("remove-player")),

    key(Scope::Always, &[Char('n')], ["n", "", "Take the next step, which the line at the bottom names"], Act::NextStep),
    key(Scope::Always, &[Char('C')], ["C", "", "Confirm every clear result in the hall"], Act::ConfirmAll),
    key(Scope::Always, &[Char('P')], ["P", "", "Write a printout"], Act::Form("print")),
    key(Scope::Always, &[Char('Z')], ["Z", "", "Stop play in the whole hall, or restart it"], Act::PauseHall),
    key(Scope::Always, &[Char('/')], ["/", "find", "Go to a player, board or table"], Act::Find),
    key(Scope::Always, &[Char('m'), Char(':')], ["m", "", "The menu of everything an arbiter can do (also :)"], Act::Menu),
    key(Scope::Always, &[Char('h')], ["h", "", "The hall"], Act::Show(Screen::Hall)),
    key(Scope::Always, &[Char('p')], ["p", "", "Pairings and results"], Act::Show(Screen::Pairings)),
    key(Scope::Always, &[Char('s')], ["s", "", "Standings"], Act::Show(Screen::Standings)),
    key(Scope::Always, &[Char('e')], ["e", "", "Entries"], Act::Show(Screen::Players)),
    key(Scope::Always, &[Char('a')], ["a", "", "Alerts"], Act::Show(Screen::Alerts)),
    key(Scope::Always, &[Tab], ["Tab", "", "The next screen; with Shift, the one before"], Act::CycleScreens(1)),
    key(Scope::Always, &[BackTab], ["", "", ""], Act::CycleScreens(-1)),
    key(Scope::Always, &[Char(']')], ["[ ]", "", "The section before, the next section"], Act::CycleSections(1)),
    key(Scope::Always, &[Char('[')], ["", "", ""], Act::CycleSections(-1)),
    key(Scope::Always, &[Up], ["↑↓", "", "Move; also PgUp, PgDn, Home and End"], Act::Move(Motion::Up)),
    key(Scope::Always, &[Down], ["", "", ""], Act::Move(Motion::Down)),
    key(Scope::Always, &[Left], ["←→", "", "In pairings and standings, another round"], Act::Move(Motion::Left)),
    key(Scope::Always, &[Right], ["", "", ""], Act::Move(Motion::Right)),
    key(Scope::Always, &[PageUp], ["", "", ""], Act::Move(Motion::PageUp)),
    key(Scope::Always, &[PageDown], ["", "", ""], Act::Move(Motion::PageDown)),
    key(Scope::Always, &[Home], ["", "", ""], Act::Move(Motion::First)),
    key(Scope::Always, &[End], ["", "", ""], Act::Move(Motion::Last)),
    key(Scope::Always, &[Esc], ["Esc", "", "Clear the messages"], Act::Back),
    key(Scope::Always, &[Char('?'), F(1)], ["?", "", "This page"], Act::Help),
    key(Scope::Always, &[Char('q')], ["q", "", "Leave the console"], Act::Quit),
];

impl Scope {
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Always => "Anywhere",
            Self::Game
            | Self::ListedGame
            | Self::OpenGame
            | Self::Proposal
            | Self::Alert
            | Self::Ruling => "On a game",
            Self::Board | Self::Draft => "In the pairings (all but the first two in a draft only)",
            Self::Players | Self::Player => "In the entries",
        }
    }

    fn holds(self, app: &App) -> bool {
        match self {
            Self::Always => true,
            Self::Game => app.focused_game().is_some(),
            Self::ListedGame => app.game.is_none() && app.focused_game().is_some(),
            Self::OpenGame => app.game.is_some(),
            Self::Proposal => app.proposed_result().is_some(),
            Self::Alert => app.focused_alert().is_some(),
            Self::Ruling => {
                !app.shows(Screen::Pairings)
                    && app.focused_alert().is_some_and(|alert| alert.proposed.is_some())
            }
            Self::Board => app.shows(Screen::Pairings) && app.cursor().key != 0,
            Self::Draft => app.shown_draft().is_some(),
            Self::Players => app.shows(Screen::Players),
            Self::Player => {
                (app.shows(Screen::Players) || app.shows(Screen::Standings))
                    && app.focused_player().is_some()
            }
        }
    }
}

pub(crate) fn available(app: &App) -> impl Iterator<Item = &'static Binding> + use<> {
    BINDINGS.iter().filter(|binding| binding.scope.holds(app)).collect::<Vec<_>>().into_iter()
}
