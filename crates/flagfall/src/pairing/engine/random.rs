//! `-g`: a random tournament, from a seed alone, a configuration or a model.

use std::path::Path;

use flagfall_formats::generator_settings;
use flagfall_formats::trf::{self, Edition, Trf};
use flagfall_pairing::generate::{Acceleration, Generator, Kind, Recipe};

use super::checklist::Checklist;
use super::request::{Request, misuse};
use super::save;
use crate::exit::{Exit, Outcome};
use crate::input;
use crate::pairing::{Pairable, refusal, unpaired};

pub(super) fn generate(request: &Request) -> Outcome {
    let output = request.output.as_ref().ok_or_else(|| misuse("-g needs -o and a file"))?;
    let source = request.input.as_deref().or(request.configuration.as_deref());
    let output = request.place(output, source);
    let seed = request.seed.unwrap_or_else(|| u64::from(fastrand::u32(..)));
    let mut generator = generator(request, seed)?;
    // An output that cannot be written should not wait for a large tournament to be played.
    save(&output, "", source)?;
    let ended = generator.play_to_end();

    let mut report = Trf::from(generator.tournament().clone());
    report.baku = request.baku;
    report.info.name = format!("Random tournament, seed {seed}");
    let text =
        trf::write(&report, Edition::Trf2026).map_err(|error| Exit::TooLarge.because(error))?;
    save(&output, &text, source)?;
    let mut checklist = Checklist::new(request, &output);
    for round in 1..=report.tournament.paired_rounds() {
        checklist.add_past(&report.tournament, round);
    }
    checklist.save();
    ended.map_err(|error| unpaired(&output, &error))
}

fn generator(request: &Request, seed: u64) -> Outcome<Generator> {
    let adapted = |mut recipe: Recipe| {
        recipe.system = request.system.unwrap_or_default();
        if request.baku && recipe.acceleration == Acceleration::None {
            recipe.acceleration = Acceleration::Baku;
        }
        trf::check_schedule(recipe.system, recipe.players)
            .map(|()| recipe)
            .map_err(|error| Exit::TooLarge.because(error))
    };
    let generator = match (&request.input, &request.configuration) {
        (Some(_), Some(_)) => return Err(misuse("give a model or a configuration, not both")),
        (Some(model), None) => {
            let Pairable::Players(trf) = super::read(request, model)? else {
                return Err(misuse("-g makes no team events"));
            };
            let model = trf.tournament;
            let recipe = adapted(Recipe::like(&model))?;
            Generator::with_players(model, recipe, seed)
        }
        (None, configuration) => {
            Generator::new(adapted(recipe(configuration.as_deref(), seed)?)?, seed)
        }
    };
    generator.map_err(|error| Exit::BadInput.because(error))
}

/// What a configuration does not say is drawn from the seed.
fn recipe(configuration: Option<&Path>, seed: u64) -> Outcome<Recipe> {
    let mut rng = fastrand::Rng::with_seed(seed).fork();
    let rounds = usize::from(rng.u8(5..=15));
    let players = 2 * rounds + usize::from(rng.u8(10..=180));
    let drawn = Recipe::of_kind(Kind::Unplayed, players, rounds, seed);
    let Some(path) = configuration else { return Ok(drawn) };
    generator_settings::read(&input::read(path)?, drawn).map_err(|error| refusal(path, &error))
}
