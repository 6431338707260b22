//! Pages for the hall's screens and for video, which nobody touches.

use super::round_name;
use askama::Template;
use flagfall_hall::{OrRefuse, Refusal};
use flagfall_proto::v1::PublicSection;
use qrcode::QrCode;
use qrcode::render::svg;

use super::players::{Seat, SeatedTeam};
use super::{Frame, Pages, html};

#[derive(Template)]
#[template(path = "screens.html")]
struct ScreensPage<'a> {
    frame: Frame<'a>,
    sections: &'a [PublicSection],
}

#[derive(Template)]
#[template(path = "screen-pairings.html")]
struct PairingsScreen<'a> {
    frame: Frame<'a>,
    /// Each with how often its latest pairing has been changed.
    sections: Vec<(&'a PublicSection, u32)>,
    /// By name, each with its section's id.
    teams: Vec<(u32, SeatedTeam)>,
    seats: Vec<Seat<'a>>,
}

#[derive(Template)]
#[template(path = "screen-countdown.html")]
struct CountdownScreen<'a> {
    frame: Frame<'a>,
    /// Each with whether its latest round has been started.
    sections: Vec<(&'a PublicSection, bool)>,
    address: &'a str,
}

#[derive(Template)]
#[template(path = "screen-live.html")]
struct LiveScreen<'a> {
    frame: Frame<'a>,
    kind: &'a str,
}

impl Pages<'_> {
    pub(crate) fn screens(&self) -> Result<String, Refusal> {
        let frame = self.frame("Screens and feeds", None);
        html(&ScreensPage { frame, sections: &self.public.event().sections })
    }

    pub(crate) fn pairings_screen(&self) -> Result<String, Refusal> {
        let sections = self.public.event().sections.iter().filter_map(|section| {
            let round = self.public.round_heading(section.id, section.published_rounds).ok()?;
            Some((section, round.amendments))
        });
        let mut seats = self.seats()?;
        // A team's line stands for those of its players who have no game.
        seats.retain(|seat| {
            seat.section.published_rounds > 0
                && !seat.has_gone()
                && (seat.section.teams.is_none() || seat.game.is_some())
        });
        html(&PairingsScreen {
            frame: self.frame("Pairings", None),
            sections: sections.collect(),
            teams: self.seated_teams()?,
            seats,
        })
    }

    fn seated_teams(&self) -> Result<Vec<(u32, SeatedTeam)>, Refusal> {
        let mut seated = Vec::new();
        for section in self.public.event().sections.iter().filter(|it| it.published_rounds > 0) {
            let crosstable = self.renderer.crosstable(self.public, section.id)?;
            let (Some(table), round) = (&crosstable.teams, crosstable.rounds.last()) else {
                continue;
            };
            seated.extend(
                table
                    .about
                    .teams
                    .iter()
                    .map(|team| (section.id, SeatedTeam::new(team, table, round))),
            );
        }
        seated.sort_by(|a, b| a.1.key.cmp(&b.1.key));
        Ok(seated)
    }

    pub(crate) fn countdown_screen(&self) -> Result<String, Refusal> {
        let sections = self.public.event().sections.iter().map(|section| {
            let round = self.public.round_heading(section.id, section.published_rounds);
            (section, round.is_ok_and(|round| round.started_at_ms != 0))
        });
        html(&CountdownScreen {
            frame: self.frame("Countdown", None),
            sections: sections.collect(),
            address: self.renderer.address(self.public),
        })
    }

    /// The script draws all of it. `kind` tells it what.
    pub(crate) fn live_screen(&self, kind: &str) -> Result<String, Refusal> {
        html(&LiveScreen { frame: self.frame("Live", None), kind })
    }

    pub(crate) fn qr_code(&self) -> Result<String, Refusal> {
        let code = QrCode::new(self.renderer.address(self.public));
        Ok(code.or_refuse(Refusal::failed)?.render::<svg::Color>().build())
    }
}
