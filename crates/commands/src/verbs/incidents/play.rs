//! Stopping, adjourning and mending the course of a game.

use flagfall_proto::v1::laws_action::Action;
use flagfall_proto::v1::{
    Adjourn, OfferDraw, Pause, Rule, Ruling, Side, Situation, SituationKind, TypeMoves, rule,
};

use super::rulings::{Amendments, alert};
use super::values::{Colour, time};
use super::{BoardRef, execute, raise};
use crate::Desk;
use crate::answer::Outcome;
use crate::declare::verbs;

verbs! {
    /// Stop play at one board
    #[example("pause 12")]
    #[facts(Kind::Change, Scope::Game)]
    Pause(BoardRef),
    /// Restart play at one board
    #[example("resume 12")]
    #[facts(Kind::Change, Scope::Game)]
    Resume(BoardRef),
    /// Stop play at every board, keeping all positions and times
    #[example("pause-hall --reason 'fire alarm'")]
    #[facts(Kind::Change, Scope::Event, refuses_a_section("it acts on every game in the hall"))]
    PauseHall,
    /// Restart play at every board that is not under protest
    #[example("resume-hall")]
    #[facts(Kind::Change, Scope::Event, refuses_a_section("it acts on every game in the hall"))]
    ResumeHall,
    /// Type moves from a scoresheet, in the section's language
    #[example("moves 12 '23... Nf6 24. Bg5 h6'")]
    #[facts(Kind::Change, Scope::Game)]
    Moves {
        #[command(flatten)]
        at: BoardRef,
        /// They follow the last recorded move, unless the first has its number
        moves: String,
        /// The scoresheet's language, if not the section's
        #[arg(long)]
        language: Option<String>,
    },
    /// Restore a position, set the clocks or give a result, on your own authority
    #[example("decide 12 --back-to 23... --reason 'king fell'")]
    #[facts(Kind::AsksFirst, Scope::Game)]
    Decide {
        #[command(flatten)]
        at: BoardRef,
        #[command(flatten)]
        amendments: Amendments,
    },
    /// Note a draw offer, or that it was refused
    #[example("offer 12 white")]
    #[facts(Kind::Change, Scope::Game)]
    Offer {
        #[command(flatten)]
        at: BoardRef,
        /// Who offers; nobody if the standing offer is refused
        by: Option<Colour>,
    },
    /// Adjourn a game, which is then paired as a draw
    #[example("adjourn 12 'Sunday 9:00, room 2' --sealed Rd1")]
    #[facts(Kind::Change, Scope::Game)]
    Adjourn {
        #[command(flatten)]
        at: BoardRef,
        /// The date, time and place of the resumption
        resumption: String,
        /// The move as it is written, if the hall is to keep it; nothing shows it until it is opened
        #[arg(long, value_name = "MOVE")]
        sealed: Option<String>,
        /// How long before the end of the session it was sealed, like 10m
        #[arg(long, value_name = "TIME", value_parser = time)]
        early: Option<u32>,
        /// The language of the sealed move, if not the section's
        #[arg(long)]
        language: Option<String>,
    },
    /// Open an adjourned game's sealed move, with the opponent present
    #[example("open-envelope 12 --round 3")]
    #[facts(Kind::Change, Scope::Game)]
    OpenEnvelope {
        #[command(flatten)]
        at: BoardRef,
        /// The move as it is written, if the hall does not have it
        #[arg(long, value_name = "MOVE")]
        sealed: Option<String>,
        /// Its language, if not the one it was sealed under
        #[arg(long)]
        language: Option<String>,
    },
    /// Take back the penalty that was given on an alert, with its time, ban or expulsion
    #[example("withdraw-penalty 3 --reason 'wrong board'")]
    #[facts(Kind::AsksFirst, Scope::Alert)]
    WithdrawPenalty {
        /// The alert's number
        alert: u32,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let pause = |game, resume| Action::Pause(Pause { game, resume });
        let action = match self {
            Self::Pause(at) => pause(at.game(desk)?.id.0, false),
            Self::Resume(at) => pause(at.game(desk)?.id.0, true),
            Self::PauseHall => pause(0, false),
            Self::ResumeHall => pause(0, true),
            Self::Moves { at, moves, language } => Action::TypeMoves(TypeMoves {
                game: at.game(desk)?.id.0,
                text: moves,
                language: language.unwrap_or_default(),
            }),
            Self::Decide { at, amendments } => {
                let game = at.game(desk)?.id;
                let own = amendments.over(Ruling::default(), desk, game)?;
                Action::Rule(Rule {
                    incident: 0,
                    game: game.0,
                    ruling: Some(rule::Ruling::Own(own)),
                })
            }
            Self::Offer { at, by } => Action::OfferDraw(OfferDraw {
                game: at.game(desk)?.id.0,
                side: by.map_or(Side::Unspecified, Side::from).into(),
            }),
            Self::Adjourn { at, resumption, sealed, early, language } => Action::Adjourn(Adjourn {
                game: at.game(desk)?.id.0,
                sealed_move: sealed.unwrap_or_default(),
                resumption,
                early_by_ms: early.unwrap_or(0),
                language: language.unwrap_or_default(),
            }),
            Self::WithdrawPenalty { alert: withdraws } => {
                let own = rule::Ruling::Own(Ruling { withdraws, ..Default::default() });
                Action::Rule(Rule {
                    incident: 0,
                    game: alert(desk, withdraws)?.game,
                    ruling: Some(own),
                })
            }
            Self::OpenEnvelope { at, sealed, language } => {
                let (kind, text) =
                    (SituationKind::EnvelopeOpened.into(), sealed.unwrap_or_default());
                let opened = Situation {
                    kind,
                    text,
                    language: language.unwrap_or_default(),
                    ..Default::default()
                };
                return raise(desk, at.game(desk)?.id, opened).await;
            }
        };
        execute(desk, action).await
    }
}
