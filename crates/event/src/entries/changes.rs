//! Players who were entered, changed or removed.

use flagfall_model::{Details, Player, PlayerId, SectionId};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{PlayerDescribed, PlayerDetails, PlayerRemoved, day_change};
use flagfall_text::{Message, message};

use super::players::described;
use crate::change::{
    Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, described_differences, told,
};
use crate::state::State;

impl Handler for PlayerDescribed {
    fn subject(&self) -> Subject {
        Subject::Section(SectionId(self.section))
    }

    /// New details outdate a draft only through the start list, which has its own change.
    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let (id, section) = (PlayerId(self.player), SectionId(self.section));
        let details = Details::from(self.details.clone()?);
        let known = state.records.players.get(id);
        let joins = known.is_none_or(|known| known.section != section);
        let mut known =
            known.cloned().unwrap_or_else(|| Player::new(id, section, Details::default()));
        if joins {
            known.membership.joined_in =
                state.next_ladder_round(section).filter(|&round| round > 1).unwrap_or(0);
        }
        state.last_ids.player = state.last_ids.player.max(id.0);
        state.records.players.put(Player { revision: stamp.revision, section, details, ..known });
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let (records, new) = (&before.records, self.details.as_ref()?);
        let section = records.section_name(self.section);
        let Some(old) = records.players.get(PlayerId(self.player)) else {
            let name = &new.name;
            return Some(told!(tense, "Enter {name} in {section}", "Entered {name} in {section}"));
        };
        let (was, is) =
            ((records.section_name(old.section), (&old.details).into()), (section, new.clone()));
        Some(message!("{}: {}", old.name(), described_differences([&was, &is], fields)))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let (player, section) = (PlayerId(self.player), SectionId(self.section));
        let old = ledger.player(self.player, UndoKey::Details);
        if old.is_none_or(|old| old.section != section) {
            ledger.within(section);
            ledger.uses(UndoKey::Removals(section));
            ledger.sets(UndoKey::Player(player));
        }
        ledger.back(match old {
            Some(old) => described(player, old.section, &old.details),
            None => Change::PlayerRemoved(PlayerRemoved { player: self.player }),
        })
    }

    fn created(&self, before: &State) -> Option<u32> {
        (self.player > before.last_ids.player).then_some(self.player)
    }
}

fn fields((section, details): &(&str, PlayerDetails)) -> Vec<(Message, String)> {
    let PlayerDetails {
        name,
        rating,
        title,
        federation,
        fide_id,
        sex,
        born,
        club,
        fixed_table,
        group,
    } = details.clone();
    vec![
        (message!("section"), (*section).to_owned()),
        (message!("name"), name),
        (message!("rating"), rating.to_string()),
        (message!("title"), title),
        (message!("federation"), federation),
        (message!("FIDE id"), fide_id.to_string()),
        (message!("sex"), sex),
        (message!("born"), born),
        (message!("club"), club),
        (message!("group"), group),
        (message!("fixed table"), fixed_table.to_string()),
    ]
}

impl Handler for PlayerRemoved {
    fn subject(&self) -> Subject {
        Subject::Player(PlayerId(self.player))
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        state.records.players.remove(PlayerId(self.player));
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        Some(told!(tense, "Remove {}", "Removed {}", before.records.name(self.player)))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let player = ledger.player(self.player, UndoKey::Details)?;
        ledger.sets(UndoKey::Removals(player.section));
        ledger.uses(UndoKey::AboutPlayer(player.id));
        ledger.uses(UndoKey::Discards(player.section));
        ledger.back(day_change::Change::PlayerRestored(player.into()))
    }
}

/// A removed player is back.
pub(crate) struct PlayerRestored(pub Player);

impl Handler for PlayerRestored {
    fn subject(&self) -> Subject {
        Subject::Section(self.0.section)
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        state.records.players.put(Player { revision: stamp.revision, ..self.0.clone() });
        Some(())
    }

    fn wording(&self, _: &State, tense: Tense) -> Option<Message> {
        Some(told!(tense, "Enter {} again", "Entered {} again", self.0.name()))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.sets(UndoKey::Player(self.0.id));
        ledger.back(Change::PlayerRemoved(PlayerRemoved { player: self.0.id.0 }))
    }
}
