//! Why the hall says no.

use std::fmt::{self, Display};

use flagfall_proto::v1::RefusalCode;
use flagfall_text::{Message, message};

/// A request that was turned down and changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// What programs go by.
    pub code: RefusalCode,
    /// For the person who asked. It names no flag, key or button, which are the front end's to add.
    pub cause: Message,
}

macro_rules! constructors {
    ($($name:ident => $code:ident,)*) => {$(
        #[doc = concat!("With [`RefusalCode::", stringify!($code), "`].")]
        pub fn $name(cause: impl Into<Message>) -> Self {
            Self::new(RefusalCode::$code, cause)
        }
    )*};
}

impl Refusal {
    /// With any code.
    pub fn new(code: RefusalCode, cause: impl Into<Message>) -> Self {
        Self { code, cause: cause.into() }
    }

    constructors! {
        invalid => Invalid,
        not_found => NotFound,
        not_now => NotNow,
        conflict => Conflict,
        too_large => TooLarge,
        too_fast => TooFast,
        forbidden => Forbidden,
        unknown_caller => UnknownCaller,
        unavailable => Unavailable,
        failed => Failed,
    }

    /// For whatever comes while the hall is being stopped.
    pub fn closing() -> Self {
        Self::unavailable("the hall is closing")
    }

    /// For an action that a later release has added.
    pub fn unknown_action() -> Self {
        Self::invalid("the hall does not know this action; is it an older release?")
    }

    /// The cause, with what every refusal of its kind adds.
    pub fn message(&self) -> Message {
        let cause = &self.cause;
        match self.code {
            code if code.needs_reason() => message!("{cause}: give a reason"),
            RefusalCode::Failed => message!(
                "the hall failed on this request and changed nothing ({cause}); please report it"
            ),
            _ => cause.clone(),
        }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Refusal {}

/// Turns another crate's error into a refusal, in that crate's words.
pub trait OrRefuse<T> {
    /// `kind` is a constructor such as [`Refusal::invalid`].
    fn or_refuse(self, kind: fn(Message) -> Refusal) -> Result<T, Refusal>;
}

impl<T, E: Display> OrRefuse<T> for Result<T, E> {
    fn or_refuse(self, kind: fn(Message) -> Refusal) -> Result<T, Refusal> {
        self.map_err(|error| kind(error.to_string().into()))
    }
}
