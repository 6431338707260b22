//! Reading the enums that are stored and typed by name. Their names are declared with strum.

use strum::VariantArray;

use crate::words::excerpt;
use crate::{
    Award, Edition, IncidentKind, Language, Offence, Order, Rate, Regime, Sanction, Urgency,
};

/// A name that is none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{found}” is not one of {choices}")]
pub struct UnknownName {
    found: String,
    choices: String,
}

/// Finds the choice called `wanted`, whatever the case and the word separator.
fn by_name<T: Copy>(
    all: &[T],
    name: fn(T) -> &'static str,
    wanted: &str,
) -> Result<T, UnknownName> {
    let plain = wanted.trim().replace([' ', '_'], "-");
    let found = all.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(&plain));
    found.ok_or_else(|| UnknownName {
        found: excerpt(wanted),
        choices: all.iter().copied().map(name).collect::<Vec<_>>().join(", "),
    })
}

/// Gives each enum `ALL`, `name`, and a `FromStr` that lists the choices when it fails.
macro_rules! readable_by_name {
    ($($enum:ident),*) => {$(
        impl $enum {
            /// Every value, in order.
            pub const ALL: &[Self] = Self::VARIANTS;

            /// The name it displays as and parses from. It never changes, so it can be stored.
            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        impl std::str::FromStr for $enum {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                by_name(Self::ALL, Self::name, name)
            }
        }
    )*};
}

readable_by_name!(
    Award,
    Edition,
    IncidentKind,
    Language,
    Offence,
    Order,
    Rate,
    Regime,
    Sanction,
    Urgency
);
