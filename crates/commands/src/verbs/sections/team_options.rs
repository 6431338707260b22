//! The settings of a team section as options, to and from the hall's form of them.

use clap::Args;
use flagfall_pairing::Score;
use flagfall_proto::v1::{
    BoardOrder, ColourPreferences, IneligiblePenalty, MatchScoring, OlympiadRank, TeamSettings,
};
use flagfall_text::yes_no;

use super::team_values::{self as typed, ByePoints, MatchPoints, Required};
use crate::values::{self, Limit, YesNo, blank_if_zero, number_or_blank, one_of};
use crate::verbs::Prefill;

/// The heading of the options that only a team section takes.
pub(crate) const FOR_TEAMS: &str = "For a team section";
const USUAL_BOARDS: u32 = 4;
const GAME_POINTS: &str = "game-points";
const MATCH_POINTS: &str = "match-points";

#[derive(Clone, Args)]
#[command(next_help_heading = FOR_TEAMS)]
pub(crate) struct TeamOptions {
    /// How many boards a match has; 4 unless you choose
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    boards: Option<u32>,
    /// The most players in a squad, reserves included; empty for any number
    #[arg(long, value_name = "PLAYERS", value_parser = number_or_blank::<u32>)]
    squad_size: Option<u32>,
    /// The first-named team's colour on each board, like WBBW; empty for White on the odd boards
    #[arg(long, value_name = "LETTERS")]
    board_colours: Option<String>,
    /// How often all meet in a league or a Scheveningen; 2 is home and away
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    cycles: Option<u32>,
    /// For a match won, drawn and lost, like 3,1,0; then, if not 0, for a match forfeited
    #[arg(long, value_name = "POINTS", value_parser = typed::match_points)]
    match_points: Option<MatchPoints>,
    /// Match points and game points for the team left over in a Swiss, like 2,4; empty for a draw
    #[arg(long, value_name = "POINTS", value_parser = typed::bye_points)]
    bye_points: Option<ByePoints>,
    /// A match is won only with more than half the boards' points, and drawn only with half
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    win_needs_half: Option<YesNo>,
    /// The order in which a line-up must sit: as in the squad, by rating, or any
    #[arg(long, value_name = "RULE", value_parser = one_of::<BoardOrder>(&["squad", "rating", "free"]))]
    board_order: Option<BoardOrder>,
    /// With boards in rating order: how much lower a player may be rated than one who sits below
    #[arg(long, value_name = "POINTS", value_parser = number_or_blank::<u32>)]
    rating_tolerance: Option<u32>,
    /// Whom every line-up must have, like '1 women, 2 U18'; empty for no rule
    #[arg(long, value_name = "PLAYERS", value_parser = typed::required)]
    required: Option<Required>,
    /// Line-ups are due this long before a round's time in round-times; empty for when an arbiter says
    #[arg(long, value_name = "MINUTES", value_parser = values::limit)]
    line_up_minutes: Option<Limit>,
    /// What a team loses for an ineligible player: that board, those below it too, or the match
    #[arg(long, value_name = "LOSS", value_parser = one_of::<IneligiblePenalty>(&["board", "boards-below", "match"]))]
    ineligible_penalty: Option<IneligiblePenalty>,
    /// Game points that a team loses, beyond the board, for each board that it forfeits
    #[arg(long, value_name = "POINTS")]
    default_penalty: Option<Score>,
    /// In a Swiss, teams of one club do not meet in so many first rounds
    #[arg(long, value_name = "ROUNDS", value_parser = number_or_blank::<u32>)]
    clubs_apart: Option<u32>,
    /// The score by which FIDE's Swiss Team system pairs
    #[arg(long, value_name = "SCORE", value_parser = [MATCH_POINTS, GAME_POINTS])]
    pair_by: Option<String>,
    /// In that system, the other score says which of two level teams has first claim to a colour
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    use_other_score: Option<YesNo>,
    /// In that system, when a team is due a colour: type B has mild preferences too
    #[arg(long, value_name = "TYPE", value_parser = one_of::<ColourPreferences>(&["type-a", "type-b", "none"]))]
    colour_preferences: Option<ColourPreferences>,
    /// Under the Olympiad's rules, what orders teams level on match points for pairing
    #[arg(long, value_name = "KEY", value_parser = one_of::<OlympiadRank>(&["number", GAME_POINTS, "sonneborn-berger"]))]
    olympiad_rank: Option<OlympiadRank>,
    /// A team that leaves a league with under half its matches played stays in the table
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    keep_early_leavers: Option<YesNo>,
    /// With two cycles, the first keeps the Berger table's order; FIDE swaps its last two rounds
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    keep_berger_order: Option<YesNo>,
}

impl TeamOptions {
    /// A new section's settings. What is not given stays open, for a preset to fill in.
    pub(super) fn over_none(self) -> TeamSettings {
        self.over(TeamSettings::default())
    }

    /// A section's settings with each option that was given in its place.
    pub(super) fn over_stored(self, stored: TeamSettings) -> TeamSettings {
        // A form sends every value back, and spelling out a default must not count as a change.
        let spelt_out = spelt_out(&stored);
        let changed = self.over(spelt_out.clone());
        let kept = |new: i32, shown: i32, stored: i32| if new == shown { stored } else { new };
        TeamSettings {
            cycles: if changed.cycles == spelt_out.cycles { stored.cycles } else { changed.cycles },
            scoring: if changed.scoring == spelt_out.scoring {
                stored.scoring
            } else {
                changed.scoring
            },
            boards: if changed.boards == spelt_out.boards { stored.boards } else { changed.boards },
            preferences: kept(changed.preferences, spelt_out.preferences, stored.preferences),
            olympiad_rank: kept(
                changed.olympiad_rank,
                spelt_out.olympiad_rank,
                stored.olympiad_rank,
            ),
            board_order: kept(changed.board_order, spelt_out.board_order, stored.board_order),
            ineligible_penalty: kept(
                changed.ineligible_penalty,
                spelt_out.ineligible_penalty,
                stored.ineligible_penalty,
            ),
            ..changed
        }
    }

    fn over(self, settings: TeamSettings) -> TeamSettings {
        // Neither list has a `..`, so that no option is ignored and no setting lacks one by accident.
        let Self {
            boards,
            squad_size,
            board_colours,
            cycles,
            match_points,
            bye_points,
            win_needs_half,
            board_order,
            rating_tolerance,
            required,
            line_up_minutes,
            ineligible_penalty,
            default_penalty,
            clubs_apart,
            pair_by,
            use_other_score,
            colour_preferences,
            olympiad_rank,
            keep_early_leavers,
            keep_berger_order,
        } = self;
        let is_rescored =
            match_points.is_some() || bye_points.is_some() || win_needs_half.is_some();
        let scoring = is_rescored.then(|| {
            let old = settings.scoring.unwrap_or_else(usual_scoring);
            let [win, draw, loss, forfeit_loss] =
                match_points.unwrap_or([old.win, old.draw, old.loss, old.forfeit_loss]);
            let pairing_bye = bye_points.unwrap_or(old.pairing_bye);
            let needs_half_the_boards =
                win_needs_half.map_or(old.needs_half_the_boards, Into::into);
            MatchScoring { win, draw, loss, forfeit_loss, pairing_bye, needs_half_the_boards }
        });
        let has_new_tolerance =
            rating_tolerance.is_some_and(|it| it != 0 && it != settings.rating_tolerance);
        let board_order = board_order.or(has_new_tolerance.then_some(BoardOrder::Rating));
        TeamSettings {
            boards: boards.unwrap_or(settings.boards),
            squad_size: squad_size.unwrap_or(settings.squad_size),
            colours: board_colours.map_or(settings.colours, |it| it.trim().to_uppercase()),
            cycles: cycles.unwrap_or(settings.cycles),
            scoring: scoring.or(settings.scoring),
            pairs_by_game_points: pair_by
                .map_or(settings.pairs_by_game_points, |it| it == GAME_POINTS),
            ignores_other_score: use_other_score
                .map_or(settings.ignores_other_score, |it| it == YesNo::No),
            preferences: colour_preferences.map_or(settings.preferences, Into::into),
            olympiad_rank: olympiad_rank.map_or(settings.olympiad_rank, Into::into),
            clubs_apart_rounds: clubs_apart.unwrap_or(settings.clubs_apart_rounds),
            board_order: board_order.map_or(settings.board_order, Into::into),
            rating_tolerance: rating_tolerance.unwrap_or(settings.rating_tolerance),
            required: required.unwrap_or(settings.required),
            line_up_minutes: line_up_minutes
                .map_or(settings.line_up_minutes, |Limit(minutes)| minutes),
            ineligible_penalty: ineligible_penalty.map_or(settings.ineligible_penalty, Into::into),
            default_penalty: default_penalty.map_or(settings.default_penalty, Score::hundredths),
            keeps_early_leavers: keep_early_leavers
                .map_or(settings.keeps_early_leavers, Into::into),
            keeps_berger_order: keep_berger_order.map_or(settings.keeps_berger_order, Into::into),
            // These have verbs of their own.
            bans: settings.bans,
            virtual_points: settings.virtual_points,
        }
    }
}

fn usual_scoring() -> MatchScoring {
    let usual = flagfall_pairing::teams::MatchScoring::default();
    let [win, draw, loss, forfeit_loss] =
        [usual.win, usual.draw, usual.loss, usual.forfeit_loss].map(Score::hundredths);
    MatchScoring { win, draw, loss, forfeit_loss, ..Default::default() }
}

/// The same settings, with what the hall takes each open one for.
fn spelt_out(settings: &TeamSettings) -> TeamSettings {
    let or = |value: i32, usual: i32| if value == 0 { usual } else { value };
    TeamSettings {
        boards: if settings.boards == 0 { USUAL_BOARDS } else { settings.boards },
        cycles: settings.cycles.max(1),
        scoring: Some(settings.scoring.unwrap_or_else(usual_scoring)),
        preferences: or(settings.preferences, ColourPreferences::TypeA.into()),
        olympiad_rank: or(settings.olympiad_rank, OlympiadRank::Number.into()),
        board_order: or(settings.board_order, BoardOrder::Squad.into()),
        ineligible_penalty: or(settings.ineligible_penalty, IneligiblePenalty::Board.into()),
        ..settings.clone()
    }
}

/// The settings as a form shows them.
pub(super) fn present(settings: &TeamSettings) -> Prefill {
    let shown = spelt_out(settings);
    // No `..`, so that a new setting is shown, or left out on purpose.
    let TeamSettings {
        boards,
        squad_size,
        colours,
        cycles,
        scoring,
        pairs_by_game_points,
        ignores_other_score,
        preferences: _,
        olympiad_rank: _,
        clubs_apart_rounds,
        bans: _,
        virtual_points: _,
        board_order: _,
        rating_tolerance,
        required,
        line_up_minutes,
        ineligible_penalty: _,
        default_penalty,
        keeps_early_leavers,
        keeps_berger_order,
    } = shown.clone();
    let scoring = scoring.unwrap_or_default();
    vec![
        ("boards", boards.to_string()),
        ("squad_size", blank_if_zero(squad_size)),
        ("board_colours", colours),
        ("cycles", cycles.to_string()),
        ("match_points", typed::match_points_text(scoring)),
        ("bye_points", typed::bye_points_text(scoring.pairing_bye)),
        ("win_needs_half", yes_no(scoring.needs_half_the_boards).into()),
        ("board_order", shown.board_order().to_string()),
        ("rating_tolerance", blank_if_zero(rating_tolerance)),
        ("required", typed::required_text(&required)),
        ("line_up_minutes", flagfall_model::convert::text_or_empty(line_up_minutes)),
        ("ineligible_penalty", shown.ineligible_penalty().to_string()),
        ("default_penalty", values::shortest_points(default_penalty)),
        ("clubs_apart", blank_if_zero(clubs_apart_rounds)),
        ("pair_by", if pairs_by_game_points { GAME_POINTS } else { MATCH_POINTS }.into()),
        ("use_other_score", yes_no(!ignores_other_score).into()),
        ("colour_preferences", shown.preferences().to_string()),
        ("olympiad_rank", shown.olympiad_rank().to_string()),
        ("keep_early_leavers", yes_no(keeps_early_leavers).into()),
        ("keep_berger_order", yes_no(keeps_berger_order).into()),
    ]
}
