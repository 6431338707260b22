//! What each menu offers.

use flagfall_commands::VerbName;
use flagfall_model::{Need, Preset, notation};
use flagfall_proto::v1::Printout;

use super::{MenuKind, kinds};
use crate::app::App;
use crate::keymap::{self, Act, BINDINGS, Binding, key_name};
use crate::preferences::{ResultKeys, Setting};
use crate::screens::hall::{Filter, need_words};

#[derive(Clone)]
pub(super) struct Item {
    pub(super) name: String,
    pub(super) about: String,
    /// The key that does the same, or a tick for a setting that is on.
    pub(super) key: String,
    pub(super) keywords: String,
    pub(super) act: Act,
}

fn item(name: impl ToString, about: impl ToString, act: Act) -> Item {
    Item {
        name: name.to_string(),
        about: about.to_string(),
        key: String::new(),
        keywords: String::new(),
        act,
    }
}

fn ticked(item: Item, is_on: bool) -> Item {
    Item { key: if is_on { "✓" } else { "" }.into(), ..item }
}

fn verb(name: VerbName) -> Item {
    let act = match name {
        VerbName::Next => Act::NextStep,
        VerbName::Undo => Act::Undo,
        VerbName::AddSection => Act::Menu(MenuKind::Presets),
        VerbName::Print => Act::Menu(MenuKind::Printouts),
        _ => Act::Form(name),
    };
    let group = if kinds::FOR_TEAMS.contains(&name) { "Teams: " } else { "" };
    Item { keywords: name.keywords(), ..item(name, group.to_owned() + &name.about(), act) }
}

fn printouts(has_teams: bool) -> Vec<Item> {
    let printout = |(name, about): (String, String)| {
        let printout = Printout::from_word(&name).filter(|&it| kinds::offers(it, has_teams))?;
        Some(item(&name, about, Act::Print(printout)))
    };
    VerbName::Print.choices().into_iter().filter_map(printout).collect()
}

pub(super) fn of(kind: MenuKind, app: &App) -> Vec<Item> {
    let verbs = |names: &[VerbName]| names.iter().copied().map(verb).collect();
    match kind {
        MenuKind::Everything => everything(app),
        MenuKind::Filter => filters(app),
        MenuKind::Printouts => printouts(app.shows_teams()),
        MenuKind::Settings => settings(app),
        MenuKind::Presets => {
            let presets = Preset::ALL.map(|it| item(it.name(), it.about(), Act::AddSection(it)));
            presets.into_iter().chain([verb(VerbName::ImportTrf)]).collect()
        }
        MenuKind::Entries => verbs(&[
            VerbName::Import,
            VerbName::Enter,
            VerbName::EnterListed,
            VerbName::ImportRatingList,
            VerbName::AddSection,
        ]),
        MenuKind::TeamEntries => verbs(&[
            VerbName::ImportTeams,
            VerbName::EnterTeam,
            VerbName::ImportRatingList,
            VerbName::ChangeSection,
            VerbName::AddSection,
        ]),
        MenuKind::Repairs => verbs(&[
            VerbName::Reading,
            VerbName::AcceptLine,
            VerbName::Moves,
            VerbName::Flip,
            VerbName::SwapClock,
            VerbName::SwapGames,
            VerbName::MoveGame,
            VerbName::ContinueFromBoard,
        ]),
        MenuKind::Closing => verbs(&[
            VerbName::PlayOff,
            VerbName::TieLots,
            VerbName::Prizes,
            VerbName::Norms,
            VerbName::Ratings,
            VerbName::CheckReport,
            VerbName::Print,
            VerbName::ClosingFile,
            VerbName::Save,
            VerbName::Backup,
        ]),
    }
}

/// The main menu: what was chosen lately, then the section's verbs, and then the keys that are no verb.
fn everything(app: &App) -> Vec<Item> {
    let digits = app.preferences.result_keys;
    let available: Vec<_> = keymap::available(app).collect();
    let verbs = kinds::verbs_for(app.shows_teams()).into_iter().map(|name| {
        let binding = available.iter().find(|binding| binding.verb() == Some(name));
        Item { key: binding.map(|it| key_name(it.key(digits))).unwrap_or_default(), ..verb(name) }
    });
    let is_offered = |binding: &&Binding| {
        let is_movement = matches!(
            binding.act,
            Act::Move(_) | Act::Back | Act::Menu(MenuKind::Everything | MenuKind::Printouts)
        );
        let is_anywhere =
            matches!(binding.act, Act::CheckInDesk | Act::ByNumber | Act::Menu(MenuKind::Filter));
        !binding.name.is_empty()
            && binding.verb().is_none()
            && !is_movement
            && (is_anywhere || available.iter().any(|it| std::ptr::eq(*it, *binding)))
    };
    let others = BINDINGS.iter().filter(is_offered).map(|binding| {
        let has_key = available.iter().any(|it| std::ptr::eq(*it, binding));
        let key = if has_key { key_name(binding.key(digits)) } else { String::new() };
        Item { key, ..item(binding.name, binding.help, binding.act) }
    });
    let mut items: Vec<_> = verbs.chain(others).collect();
    let recent = &app.preferences.recent;
    items.sort_by_key(|item| recent.iter().position(|it| *it == item.name).unwrap_or(usize::MAX));
    items
}

fn sector(about: &str, (first, last): (u32, u32)) -> Item {
    item(format!("tables {first}-{last}"), about, Act::Filter(Filter::Sector(first, last)))
}

pub(super) fn typed_sector(typed: &str) -> Option<Item> {
    let (first, last) = typed.split_once(['-', ' '])?;
    let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    (first <= last).then(|| sector("A sector of the hall", (first, last)))
}

fn filters(app: &App) -> Vec<Item> {
    let records = &app.records;
    let mut items =
        vec![item("everything", "Every game in the hall", Act::Filter(Filter::Everything))];
    items.extend(Need::ALL.into_iter().zip(app.screens.hall.counts).map(|(need, count)| {
        item(need_words(need).1, format!("{count} now"), Act::Filter(Filter::Need(need)))
    }));
    let sections = records.sections.iter().filter(|_| records.sections.len() > 1);
    items.extend(
        sections.map(|it| item(it.name(), "A section", Act::Filter(Filter::Section(it.id)))),
    );
    items.extend(records.credentials.iter().filter(|it| !it.revoked).filter_map(|credential| {
        let post = credential.post.as_ref().filter(|post| post.last_table != 0)?;
        Some(sector(
            &format!("The sector of {}", credential.name),
            (post.first_table, post.last_table),
        ))
    }));
    let is_on =
        |item: &Item| matches!(item.act, Act::Filter(filter) if app.screens.hall.has(filter));
    items.into_iter().map(|item| ticked(item.clone(), is_on(&item))).collect()
}

fn settings(app: &App) -> Vec<Item> {
    let keys = ResultKeys::ALL.map(|keys| {
        let legend: Vec<_> = keys
            .legend()
            .take(3)
            .map(|(key, result)| format!("{key} for {}", notation(result)))
            .collect();
        (
            format!("{} keys", keys.name()),
            app.theme.halves(legend.join(", ")),
            Setting::ResultKeys(keys),
        )
    });
    let switches = [
        ("bell", "Ring for a new alert, and when something was not done", Setting::Bell),
        ("mouse", "Click and scroll; Shift still selects text", Setting::Mouse),
        ("colour", "Use colours as well as signs", Setting::Colour),
        ("symbols", "Chess pieces and lines; off for plain ASCII", Setting::Symbols),
    ];
    let switches = switches.map(|(name, about, setting)| (name.into(), about.into(), setting));
    let all = keys.into_iter().chain(switches);
    all.map(|(name, about, it)| ticked(item(name, about, Act::Set(it)), app.preferences.has(it)))
        .collect()
}
