//! A section's result rules, its play-off and its lots.

use std::collections::HashSet;
use std::hash::Hash;

use flagfall_formats::{prizes, scheme};
use flagfall_model::{PlayerId, Reckoning, Section};
use flagfall_pairing::standings::Standings;
use flagfall_pairing::start_list;
use flagfall_proto::v1::{BreakTies, NormEvent, RatingList, ResultRules, SetResultRules};
use flagfall_text::{Message, message};

use super::changes;
use crate::context::{Context, Decision};
use crate::crosstable::{Crosstable, ranking};
use crate::{Refusal, checks, limits, teams};

/// The cap on K times the games of a month (B.02, 8.3.3).
pub(crate) const LARGEST_K: u32 = 700;
/// In hundredths.
pub(crate) const LARGEST_FEE: u64 = 100_000_000_000;
/// Every console holds these files, so they must stay small.
const FILE_BYTES: usize = 32 << 10;
const CURRENCY_CHARACTERS: usize = 12;

pub(crate) fn set(context: &Context, set: &SetResultRules) -> Decision {
    let section = context.state.section(set.section)?;
    let old = &section.reckoning.rules;
    let rules = checked(&set.rules.clone().unwrap_or_default(), old)?;
    teams::settings::check_rankings(context.state, section, &rules)?;
    let announced = old.tie_break_edition == rules.tie_break_edition
        && (old.prizes.is_empty() || old.prizes == rules.prizes);
    if !announced && context.state.rounds_published(section.id) > 0 {
        context.need_reason("this changes the regulations after play has begun")?;
    }

    let paid = crate::entries::entry_list::on_first_fee(context, section, rules.fee);
    Ok([replace(context, section, Reckoning { rules, ..(*section.reckoning).clone() })?, paid]
        .concat())
}

pub(crate) fn record_play_off(context: &Context, request: &BreakTies) -> Decision {
    let section = context.state.section(request.section)?;
    teams::need_individuals(section, "name the teams that played off")?;
    if request.order.len() < 2 && !(request.clear && request.order.is_empty()) {
        return Err(Refusal::invalid("name those who played off, two or more, the winner first"));
    }
    let old = &*section.reckoning;
    let play_off = merged(context, request, &old.play_off, "a play-off is already recorded")?;
    replace(context, section, Reckoning { play_off, ..old.clone() })
}

pub(crate) fn draw_lots(context: &Context, request: &BreakTies) -> Decision {
    let section = context.state.section(request.section)?;
    teams::need_individuals(section, "draw lots among its teams")?;
    let mut request = request.clone();
    if request.order.is_empty() && !request.clear {
        let published = context.state.rounds_published(section.id);
        let crosstable = Crosstable::new(context.state, section, published);
        let ranked =
            Standings::current(&crosstable.tournament, &ranking::rules(context.state, &crosstable));
        let is_tied = ranked.rows().windows(2).any(|pair| pair[0].rank == pair[1].rank);
        if !is_tied && section.reckoning.lots.is_empty() {
            return Err(Refusal::not_now("nobody is tied, so there are no lots to draw"));
        }
        request.order = PlayerId::numbers(&section.start_list);
        start_list::draw_lots(&mut request.order, context.prepared.seed);
    }
    let old = &*section.reckoning;
    let lots = merged(context, &request, &old.lots, "lots have already been drawn")?;
    replace(context, section, Reckoning { lots, ..old.clone() })
}

fn merged(
    context: &Context,
    request: &BreakTies,
    old: &[PlayerId],
    already: &'static str,
) -> Result<Vec<PlayerId>, Refusal> {
    let (order, mut named) = (PlayerId::all(&request.order), HashSet::new());
    for &id in &order {
        let player = context.state.player(id)?;
        let name = player.name();
        if player.section.0 != request.section {
            return Err(Refusal::invalid(message!("{name} is in another section")));
        }
        if !named.insert(id) {
            return Err(Refusal::invalid(message!("{name} is named twice")));
        }
    }
    merged_order(context, old, (&order, request.clear), already)
}

/// Each tie may be settled by itself, so a new order follows those of others, unless it clears them.
pub(crate) fn merged_order<Id: Copy + Eq + Hash>(
    context: &Context,
    old: &[Id],
    (order, clears): (&[Id], bool),
    already: &'static str,
) -> Result<Vec<Id>, Refusal> {
    let named: HashSet<_> = order.iter().collect();
    let kept = old.iter().filter(|id| !clears && !named.contains(id));
    let new: Vec<_> = kept.chain(order).copied().collect();
    if new != old && new.len() < old.len() + order.len() {
        context.need_reason(already)?;
    }
    Ok(new)
}

pub(crate) fn replace(context: &Context, section: &Section, reckoning: Reckoning) -> Decision {
    if reckoning == *section.reckoning {
        return Ok(Vec::new());
    }
    context.need_seen(section.revision)?;
    Ok(vec![changes::reckoned(section.id, &reckoning)])
}

pub(crate) fn checked(rules: &ResultRules, old: &ResultRules) -> Result<ResultRules, Refusal> {
    if ![0, 2024, 2026].contains(&rules.tie_break_edition) {
        return Err(Refusal::invalid("the tie-break editions are 2024 and 2026"));
    }
    if ![0, 2012].contains(&rules.rating_edition) {
        return Err(Refusal::invalid("the rating rules are 2012, or 0 for those of 2025"));
    }
    if rules.half_point_bonus.is_some_and(|bonus| !(0..=limits::POINTS).contains(&bonus)) {
        return Err(Refusal::invalid("the half-point bonus must be from 0 to 99"));
    }
    checks::known::<RatingList>("a rating list", rules.rating_list)?;
    checks::known::<NormEvent>("a kind of event", rules.norm_event)?;
    checks::at_most("K", rules.k, LARGEST_K)?;
    checks::at_most("the fee, in hundredths,", rules.fee, LARGEST_FEE)?;
    checks::at_most("the scheme's size in bytes", rules.scheme.len(), FILE_BYTES)?;
    checks::at_most("the prize file's size in bytes", rules.prizes.len(), FILE_BYTES)?;
    checks::at_most("the number of rounds", rules.schedule.len(), limits::ROUNDS as usize)?;
    if !rules.scheme.is_empty() {
        scheme::read(&rules.scheme)
            .map_err(|error| Refusal::invalid(message!("the scheme: {error}")))?;
    }
    // A stored prize file keeps the reading that it had.
    let mut currency = checks::text("the currency", &rules.currency, CURRENCY_CHARACTERS)?;
    if !rules.prizes.is_empty() && rules.prizes != old.prizes {
        let prizes = prizes::read(&rules.prizes)
            .map_err(|error| Refusal::invalid(message!("the prize file: {error}")))?;
        if currency.is_empty() {
            currency = prizes.currency;
        }
    }
    let national_list = checks::optional_name("the national list's name", &rules.national_list)?;
    let schedule = rules
        .schedule
        .iter()
        .zip(1..)
        .map(|(text, round)| day_and_time(message!("the start of round {round}"), text));
    let schedule: Vec<_> = schedule.collect::<Result<_, _>>()?;
    let starts_at_ms = schedule.iter().map(|start| moment(start).unwrap_or(0)).collect();
    Ok(ResultRules { schedule, starts_at_ms, currency, national_list, ..rules.clone() })
}

pub(crate) fn moment(start: &str) -> Option<i64> {
    let start = jiff::civil::DateTime::strptime("%Y-%m-%d %H:%M", start).ok()?;
    Some(jiff::tz::TimeZone::system().to_timestamp(start).ok()?.as_millisecond())
}

/// `2027-01-09 14:30`, a day alone, or nothing.
pub(crate) fn day_and_time(what: Message, text: &str) -> Result<String, Refusal> {
    let halves = text
        .trim()
        .rsplit_once([' ', 'T'])
        .filter(|(_, time)| time.contains([':', '.']) && time.len() <= 5);
    let Some((day, time)) = halves else { return checks::date(what, text) };
    let day = checks::date(what.clone(), day)?;
    let time = jiff::civil::Time::strptime("%H:%M", time.trim().replace('.', ":"))
        .map_err(|_| Refusal::invalid(message!("{what}: {time:?} is not a time like 14:30")))?;
    Ok(format!("{day} {:02}:{:02}", time.hour(), time.minute()))
}
