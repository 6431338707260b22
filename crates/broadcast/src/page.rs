//! The front page. It needs no script, and fetches nothing from elsewhere.

use askama::Template;
use axum::extract::State;
use axum::response::Html;
use flagfall_hall::{PublicView, Refusal};
use flagfall_proto::points_text;
use flagfall_proto::v1::{
    GameResult, PublicEvent, PublicGame, PublicRound, PublicSection, Standings,
};

use crate::Failure;

#[derive(Template)]
#[template(path = "front.html")]
struct Front<'a> {
    event: &'a PublicEvent,
    sections: Vec<SectionView<'a>>,
    rounds: u32,
}

struct SectionView<'a> {
    about: &'a PublicSection,
    round: Option<PublicRound>,
    standings: Standings,
}

impl Front<'_> {
    fn title(&self) -> &str {
        if self.event.name.is_empty() { "Flagfall" } else { &self.event.name }
    }

    fn result(&self, game: &PublicGame) -> String {
        match game.result() {
            GameResult::Unspecified => String::new(),
            result => result.to_string().replace("1/2", "½"),
        }
    }

    fn points(&self, hundredths: &i32) -> String {
        points_text(*hundredths)
    }
}

pub(crate) async fn front(State(view): State<PublicView>) -> Result<Html<String>, Failure> {
    let event = view.event();
    let mut sections = Vec::new();
    for about in &event.sections {
        let round = view.round(about.id, 0).await.ok();
        sections.push(SectionView { about, round, standings: view.standings(about.id, 0).await? });
    }
    let rounds = event.sections.iter().map(|section| section.published_rounds).max().unwrap_or(0);
    let page = Front { event: &event, sections, rounds }.render();
    Ok(Html(page.map_err(|error| Refusal::Failed(error.to_string()))?))
}
