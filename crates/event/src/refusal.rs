//! Why the hall says no.

use std::fmt::{self, Display};

use flagfall_proto::v1::RefusalCode;

/// A request that was turned down and changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// What programs go by.
    pub code: RefusalCode,
    /// For the person who asked. It names no flag, key or button, which are the front end's to add.
    pub cause: String,
}

macro_rules! constructors {
    ($($name:ident => $code:ident,)*) => {$(
        #[doc = concat!("With [`RefusalCode::", stringify!($code), "`].")]
        pub fn $name(cause: impl Display) -> Self {
            Self::new(RefusalCode::$code, cause)
        }
    )*};
}

impl Refusal {
    /// With any code.
    pub fn new(code: RefusalCode, cause: impl Display) -> Self {
        Self { code, cause: cause.to_string() }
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
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = &self.cause;
        match self.code {
            code if code.needs_reason() => write!(f, "{cause}: give a reason"),
            RefusalCode::Failed => write!(
                f,
                "the hall failed on this request and changed nothing ({cause}); please report it"
            ),
            _ => f.write_str(cause),
        }
    }
}

impl std::error::Error for Refusal {}
