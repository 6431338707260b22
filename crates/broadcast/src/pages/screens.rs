//! Pages for the hall's screens and for video, which nobody touches.

use askama::Template;
use flagfall_hall::{OrRefuse, Refusal};
use flagfall_proto::v1::PublicSection;
use qrcode::QrCode;
use qrcode::render::svg;

use super::players::Seat;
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
        seats.retain(|seat| seat.section.published_rounds > 0);
        html(&PairingsScreen {
            frame: self.frame("Pairings", None),
            sections: sections.collect(),
            seats,
        })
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
