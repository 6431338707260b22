//! What players have asked for, and which of it still waits for an arbiter.

use crate::Player;
use flagfall_proto::v1::{Ask, PlayerRequest, RequestKind, RequestState};
use flagfall_rules::Award;
use flagfall_text::{Message, message};

use crate::{Game, GameId, PlayerId, Records, SectionId, Sector, convert};

impl Records {
    /// Whether the chief has turned this kind of request on.
    pub fn takes_requests(&self, kind: RequestKind) -> bool {
        self.request_rules.iter().any(|rules| rules.taken.contains(&kind.into()))
    }

    /// How often a player's link has been replaced.
    pub fn link_renewals(&self, player: PlayerId) -> u32 {
        self.request_rules.iter().filter_map(|rules| rules.links_renewed.get(&player.0)).sum()
    }

    /// Whether a request has no answer, and no arbiter has meanwhile done what it asks.
    pub fn is_waiting(&self, request: &PlayerRequest) -> bool {
        let Some(ask) =
            request.ask.as_ref().filter(|_| request.state() == RequestState::Unspecified)
        else {
            return false;
        };
        let Some(player) = self.players.get(PlayerId(ask.player)) else {
            return ask.kind() == RequestKind::Entry;
        };
        match ask.kind() {
            RequestKind::CheckIn => {
                !player.checked_in
                    && !player.withdrawn
                    && request.revision > self.last_roll_call(player).unwrap_or(0)
            }
            RequestKind::Bye => !player.byes.contains_key(&ask.round) && !player.withdrawn,
            RequestKind::Withdrawal => !player.withdrawn,
            RequestKind::Result => {
                let game = self.games.get(GameId(ask.game));
                game.is_some_and(|game| {
                    // With other players or colours, the same result would mean something else.
                    !game.is_finished()
                        && game.has_player(player.id)
                        && request.white == game.white.0
                        && request.revision > game.seated_revision
                })
            }
            RequestKind::Entry | RequestKind::Unspecified => false,
        }
    }

    /// Where attendance is taken, the revision at which the latest round was paired, or the player
    /// was seated in it. A request to check in from before that was for that round.
    fn last_roll_call(&self, player: &Player) -> Option<u64> {
        self.sections.get(player.section).filter(|it| it.settings.takes_attendance)?;
        let round = self.published_rounds(player.section).next_back()?;
        let game = round.match_of(player.id).and_then(|it| self.games.get(it.first_game()));
        Some(game.map_or(round.play()?.basis, |game| game.seated_revision))
    }

    /// The requests that wait, oldest first, each with what it asks.
    pub fn waiting_requests(&self) -> impl Iterator<Item = (&PlayerRequest, &Ask)> {
        let waiting = self.requests.iter().filter(|request| self.is_waiting(request));
        waiting.filter_map(|request| Some((request, request.ask.as_ref()?)))
    }

    /// Whether a request concerns a sector: a result by its table, and any other by its section.
    pub fn is_request_of(&self, request: &PlayerRequest, sector: Sector) -> bool {
        match request.ask.as_ref().and_then(|ask| self.games.get(GameId(ask.game))) {
            Some(game) => sector.covers(game),
            None => sector.has_section(SectionId(request.section)),
        }
    }

    /// What White and Black have reported of a game that has no result.
    pub fn reports_of(&self, game: &Game) -> [Option<Award>; 2] {
        // A request from before the game came to its table is not about it as it now stands.
        let mut reports = [None; 2];
        for request in
            self.requests.iter().rev().take_while(|request| request.revision > game.seated_revision)
        {
            if let Some(ask) =
                request.ask.as_ref().filter(|ask| ask.game == game.id.0 && self.is_waiting(request))
            {
                reports[usize::from(ask.player == game.black.0)] = convert::award(ask.result());
            }
        }
        reports
    }

    /// The result that both players report.
    pub fn agreed_report(&self, game: &Game) -> Option<Award> {
        let [white, black] = self.reports_of(game);
        white.filter(|_| white == black)
    }

    /// The games that have such a result.
    pub fn agreed_games(&self) -> impl Iterator<Item = (GameId, Award)> {
        let reported =
            self.waiting_requests().filter_map(|(_, ask)| self.games.get(GameId(ask.game)));
        reported.filter_map(|game| Some((game.id, self.agreed_report(game)?)))
    }

    /// `Rookery, Ada asks for a half-point bye in round 3`. It never has an entrant's contact.
    pub fn request_in_words(&self, ask: &Ask) -> Message {
        let (name, round) = (self.name(ask.player), ask.round);
        match (ask.kind(), &ask.entry, self.games.get(GameId(ask.game))) {
            (_, Some(entry), _) => {
                message!("{} asks to enter {}", entry.name, self.section_name(entry.section))
            }
            (RequestKind::CheckIn, ..) => message!("{name} asks to check in"),
            (RequestKind::Bye, ..) if ask.half_point => {
                message!("{name} asks for a half-point bye in round {round}")
            }
            (RequestKind::Bye, ..) => message!("{name} asks for a zero-point bye in round {round}"),
            (RequestKind::Withdrawal, ..) => message!("{name} asks to withdraw"),
            (.., Some(game)) => {
                let [white, black] = game.players().map(|id| self.name(id));
                message!(
                    "{name} reports {} in round {} ({white} - {black})",
                    ask.result(),
                    game.round
                )
            }
            _ => message!("{name} reports {}", ask.result()),
        }
    }
}
