//! A knockout's stages, the bids for Armageddon, and play-offs.

use flagfall_commands::{FieldName, Form, UsualStages, VerbName};
use flagfall_model::knockout::USUAL_PLAY_OFF;
use flagfall_model::{Match, Round};

use crate::app::{App, Task};
use crate::overlays::{Choice, Prompt};
use crate::screens::{pairings, standings};

/// Offers the usual stages for a form, and a line to type others on. `then` carries the form on.
pub(crate) fn ask_for_stages(app: &mut App, form: Form, then: fn(&mut App, Form)) {
    let usual = UsualStages::ALL.iter().map(|usual| {
        let form = form.clone().with(FieldName::Stages, usual.stages);
        Choice::new(usual.title, usual.stages, move |app| then(app, form))
    });
    let mut choices: Vec<_> = usual.collect();
    let now = form.value(FieldName::Stages).filter(|it| !it.is_empty());
    let now = now.unwrap_or(UsualStages::ALL[0].stages).to_owned();
    choices.push(Choice::new(
        "Something else…",
        "Type the games and their controls",
        move |app| type_stages(app, form, &now, "", then),
    ));
    let about = "The first stage that is not level decides a match.";
    app.open(Prompt::choose("How is a match played?", about, choices));
}

fn type_stages(app: &mut App, form: Form, start: &str, fault: &str, then: fn(&mut App, Form)) {
    let about = format!(
        "{fault}Join the stages with \"then\". A stage is like one of these:\n\
         2 games at 90+30 (4 in the final)\nsudden death at 3+2\n\
         Armageddon at White 5 min, Black 4 min\nArmageddon by bids at 4+2"
    );
    let typed = move |app: &mut App, stages: String| {
        let typed = form.clone().with(FieldName::Stages, &stages);
        match typed.fault_in(FieldName::Stages) {
            Some(fault) => type_stages(app, form, &stages, &format!("! {fault}\n"), then),
            None => then(app, typed),
        }
    };
    app.open(Prompt::text("The stages of a match", about, start, typed));
}

/// The match whose bids are to be opened: the one in focus, or else the first that waits for them.
pub(crate) fn awaiting_bids(app: &App) -> Option<(&Round, &Match)> {
    let focused = app.focused_game().filter(|game| pairings::knockout::awaits_bids(app, game));
    let focused = focused.and_then(|it| app.records.round_of(it).zip(app.records.match_of(it)));
    focused.or_else(|| app.records.awaiting_bids(app.shown_section()?).next())
}

pub(crate) fn ask_for_bids(app: &mut App) {
    let Some(last) = awaiting_bids(app).and_then(|(_, of)| of.games().last().copied()) else {
        return;
    };
    pairings::show_game(app, last);
    let (Some(game), Some(section)) = (app.records.games.get(last), app.shown_section()) else {
        return;
    };
    let number = |id| section.start_list.iter().position(|&it| it == id).map_or(0, |it| it + 1);
    let form = app.form(VerbName::Bids).with(FieldName::Player, number(game.white));
    let form = form.with(FieldName::Other, number(game.black));
    let mut form = form.narrowed(&[FieldName::Bid, FieldName::OtherBid]);
    for (field, player) in form.fields.iter_mut().zip(game.players()) {
        field.label = app.records.distinct_name(player);
        field.help = "Minutes and seconds, like 3:10".into();
    }
    let stages_played = game.stage.as_ref().map_or(0, |it| it.number as usize);
    let stage = section.settings.knockout.as_ref().and_then(|it| it.stage(stages_played));
    let control = stage.map(|it| format!(" White has {}.", it.time_control)).unwrap_or_default();
    form.title = format!("The bids on board {}", game.board);
    form.about =
        format!("The lower bid takes Black with that time, and goes through on a draw.{control}");
    app.edit_form(form);
}

/// Offers to play off the tie under the standings' cursor. The hall's preview says who would play.
pub(crate) fn play_off(app: &mut App) {
    let place = if standings::shows_the_places(app) { app.cursor().index + 1 } else { 1 };
    let form = app.form(VerbName::StartPlayOff).with(FieldName::Place, place);
    let submit = |app: &mut App, form: Form| app.submit(app.job(Task::Form(form)));
    let choice = |words: &str, stages: &str| {
        let form = form.clone().with(FieldName::Stages, stages);
        Choice::new(words, stages, move |app| submit(app, form))
    };
    let mut choices = vec![
        choice("Rapid, then blitz", USUAL_PLAY_OFF),
        choice("Blitz", "2 x 3+2, then Armageddon at White 5 min, Black 4 min"),
    ];
    choices.push(Choice::new("Something else…", "Other stages, or only the best two", |app| {
        app.edit_form(form)
    }));
    let about =
        "Two play a match, and more a round robin at the first control. Next you see who plays.";
    app.open(Prompt::choose(format!("Play off the tie at place {place}"), about, choices));
}
