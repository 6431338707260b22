//! The schemas' values as the pairing crate has them.

use flagfall_pairing::{
    BirthDate, Bye, Colour, Entry, Outcome, Player, PlayerIndex, Rating, Score, Scoring, Sex,
    System, Title, VirtualPoints, baku,
};
use flagfall_proto::v1::{
    self, ByeKind, GameResult, PairingSystem, PlayerDetails, SectionSettings,
};

use crate::Refusal;

pub fn requested_bye(player: &v1::Player, round: u32) -> Option<Bye> {
    bye(*player.byes.get(&round)?)
}

pub fn bye(kind: i32) -> Option<Bye> {
    match ByeKind::try_from(kind).ok()? {
        ByeKind::Full => Some(Bye::Full),
        ByeKind::Half => Some(Bye::Half),
        ByeKind::Zero => Some(Bye::Zero),
        ByeKind::Unspecified => None,
    }
}

pub(super) fn entry(
    (result, unrated): (GameResult, bool),
    colour: Colour,
    opponent: PlayerIndex,
) -> Entry {
    use Outcome::{Draw, Loss, Win};
    let forfeit =
        |winner| Entry::Forfeit { opponent, colour: Some(colour), won: winner == Some(colour) };
    let (white, black) = match result {
        GameResult::Unspecified => return Entry::Pending { opponent, colour },
        GameResult::WhiteWinsByForfeit => return forfeit(Some(Colour::White)),
        GameResult::BlackWinsByForfeit => return forfeit(Some(Colour::Black)),
        GameResult::DoubleForfeit => return forfeit(None),
        GameResult::WhiteWins => (Win, Loss),
        GameResult::Draw => (Draw, Draw),
        GameResult::BlackWins => (Loss, Win),
        GameResult::HalfZero => (Draw, Loss),
        GameResult::ZeroHalf => (Loss, Draw),
        GameResult::ZeroZero => (Loss, Loss),
    };
    let outcome = if colour == Colour::White { white } else { black };
    Entry::Played { opponent, colour, outcome, rated: !unrated }
}

pub fn player(details: &PlayerDetails) -> Player {
    let mut born = details.born.split('-').map(|part| part.parse::<u16>().ok());
    let mut next = || born.next().flatten();
    Player {
        name: details.name.clone(),
        rating: details.rating.try_into().ok().and_then(Rating::new),
        title: Title::from_code(&details.title),
        sex: match details.sex.as_str() {
            "m" => Some(Sex::Male),
            "w" => Some(Sex::Female),
            _ => None,
        },
        federation: details.federation.clone(),
        fide_id: Some(details.fide_id).filter(|&id| id != 0),
        born: next().map(|year| BirthDate {
            year,
            month_and_day: next().zip(next()).map(|(m, d)| (m as u8, d as u8)),
        }),
        club: details.club.clone(),
        ..Default::default()
    }
}

pub fn system(system: PairingSystem) -> System {
    match system {
        PairingSystem::Unspecified | PairingSystem::Dutch => System::Dutch,
        PairingSystem::Lim => System::Lim,
        PairingSystem::RoundRobin => System::RoundRobin,
        PairingSystem::DoubleRoundRobin => System::DoubleRoundRobin,
    }
}

pub fn scoring(settings: &SectionSettings) -> Scoring {
    let points = Score::from_hundredths;
    settings.scoring.map_or_else(Scoring::default, |scoring| Scoring {
        win: points(scoring.win),
        draw: points(scoring.draw),
        loss: points(scoring.loss),
        forfeit_loss: points(scoring.forfeit_loss),
        absence: points(scoring.absence),
        pairing_bye: points(scoring.pairing_bye),
    })
}

pub fn baku(settings: &SectionSettings, group_a: usize) -> Result<Vec<VirtualPoints>, Refusal> {
    let mut lines = baku::virtual_points(group_a, settings.rounds as usize, &scoring(settings))
        .map_err(Refusal::invalid)?;
    if settings.double_rounds {
        lines.iter_mut().for_each(|line| line.points += line.points);
    }
    Ok(lines)
}
