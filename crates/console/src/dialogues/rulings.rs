//! A claim, a protest, an appeal, and the decision on any alert.

use flagfall_commands::{BoardNumber, FieldKind, FieldName, Form, VerbName, words};
use flagfall_model::{Game, GameId};
use flagfall_proto::v1::{Incident, SituationKind};

use crate::app::{App, Task};
use crate::overlays::{Choice, Prompt};
use crate::widgets::team_match;

type Questions = &'static [(FieldName, &'static str)];

fn questions(verb: VerbName) -> Questions {
    match verb {
        VerbName::Claim => &[
            (FieldName::Board, "At which board?"),
            (FieldName::By, "Who claims?"),
            (FieldName::Ground, "What is claimed?"),
            (
                FieldName::Intended,
                "Which move has been written down and declared? Leave it empty for the position on the board.",
            ),
            (FieldName::Touched, "Had the player already touched a piece?"),
        ],
        VerbName::Protest => &[
            (FieldName::Board, "At which board?"),
            (FieldName::By, "Who protests?"),
            (FieldName::Against, "Against which ruling?"),
            (FieldName::Text, "What does the protest say?"),
        ],
        VerbName::Appeal => &[
            (FieldName::Protest, "Against the decision on which protest?"),
            (FieldName::By, "Who appeals?"),
            (FieldName::Text, "What does the appeal say?"),
        ],
        _ => &[],
    }
}

pub(crate) fn has_one(verb: VerbName) -> bool {
    !questions(verb).is_empty()
}

pub(crate) fn begin(app: &mut App, form: Form) {
    let questions = questions(form.verb);
    ask(app, form, app.focused_game().map(|game| game.id), questions);
}

fn ask(app: &mut App, form: Form, game: Option<GameId>, questions: Questions) {
    let records = &app.records;
    let Some((&(name, question), rest)) = questions.split_first() else {
        let section = game.and_then(|game| records.games.get(game)).map(|game| game.section);
        let mut job = app.job(Task::Form(form));
        job.section = section.or(job.section);
        return app.submit(job);
    };
    let answer = |words: String, form: Form, game| {
        Choice::new(words, "", move |app| ask(app, form, game, rest))
    };
    let with = |value: &dyn ToString| form.clone().with(name, value.to_string());
    let rulings = || records.incidents.iter().rev().filter(|it| !it.is_open());
    let ruled = |it: &Incident| {
        format!("{}: {}", it.summary, it.ruling.as_ref().map_or("no ruling", |it| &it.sentence))
    };
    let choices: Vec<_> = match (name, game.and_then(|game| records.games.get(game))) {
        (FieldName::Board, Some(_)) => return ask(app, form, game, rest),
        (FieldName::Board, None) => {
            let round =
                app.section.and_then(|section| records.published_rounds(section).next_back());
            let at = |game: &Game| {
                let board = BoardNumber::of(records, game);
                answer(
                    format!("{board}  {}", team_match::players(records, game)),
                    with(&board).with(FieldName::Round, game.round),
                    Some(game.id),
                )
            };
            round.into_iter().flat_map(|round| records.games_of(round)).map(at).collect()
        }
        (FieldName::By, Some(at)) => {
            let sides = [("White", "white", at.white), ("Black", "black", at.black)];
            sides
                .map(|(colour, side, player)| {
                    answer(
                        format!("{colour}: {}", records.distinct_name(player)),
                        with(&side),
                        game,
                    )
                })
                .into()
        }
        (FieldName::Against, _) => {
            let own = rulings().filter(|it| Some(GameId(it.game)) == game && it.ruling.is_some());
            let mut own: Vec<_> = own.map(|it| answer(ruled(it), with(&it.id), game)).collect();
            if own.is_empty() {
                return ask(app, form, game, rest);
            }
            own.push(answer("None of these".into(), form.clone(), game));
            own
        }
        (FieldName::Protest, _) => {
            let protests = rulings().filter(|it| {
                it.situation.as_ref().is_some_and(|it| it.kind() == SituationKind::Protest)
            });
            protests
                .map(|it| {
                    answer(
                        format!("Table {}, {}", it.table, ruled(it)),
                        with(&it.id),
                        Some(GameId(it.game)),
                    )
                })
                .collect()
        }
        (FieldName::Touched, _) => [("No", false), ("Yes", true)]
            .map(|(words, on)| answer(words.into(), form.clone().switched(name, on), game))
            .into(),
        _ => {
            match form.fields.iter().find(|field| field.is(name)).map(|field| (field, &field.kind))
            {
                Some((field, FieldKind::Choice(all))) => all
                    .iter()
                    .filter(|it| !it.is_empty())
                    .map(|it| answer(field.in_words(it), with(it), game))
                    .collect(),
                _ => {
                    let title = form.title.clone();
                    return app.open(Prompt::text(title, question, "", move |app, typed| {
                        ask(app, form.with(name, typed), game, rest)
                    }));
                }
            }
        }
    };
    match choices.is_empty() {
        true if name == FieldName::Protest => {
            app.fail("No protest has been decided, so there is nothing to appeal against".into())
        }
        true => app.fail("No game is being played in this section".into()),
        false => app.open(Prompt::choose(&form.title, question, choices)),
    }
}

/// Offers the rulings of the alert in focus, and one of the arbiter's own.
pub(crate) fn decide(app: &mut App) {
    let Some(alert) = app.focused_alert() else { return };
    let mut form = app.form(VerbName::Overrule);
    form.title = match alert.situation.as_ref().map(|it| it.kind()) {
        Some(SituationKind::Protest) => "Decide the protest".into(),
        Some(SituationKind::Appeal) => "Decide the appeal".into(),
        _ if alert.proposed.is_none() => "Decide".into(),
        _ => form.title,
    };
    let listed = alert.alternatives.iter().zip(1..).chain(alert.proposed.iter().zip(0..));
    let listed = listed.map(|(ruling, number)| {
        let job = app.job(Task::Form(form.clone().with(FieldName::Choice, number)));
        let lead = if number == 0 { "As proposed:".to_owned() } else { format!("{number}.") };
        Choice::new(format!("{lead} {}", ruling.sentence), "", |app| app.submit(job))
    });
    let mut own = form.clone();
    own.fields.retain(|field| !field.is(FieldName::Choice));
    own.about = app.theme.halves(&alert.summary);
    let job = app.job(Task::Form(own));
    let own = Choice::new("A ruling of my own…", "", |app| app.fill_in(job, None));
    let prompt = Prompt::choose(&form.title, words::headline(alert), listed.chain([own]));
    app.open(prompt);
}
