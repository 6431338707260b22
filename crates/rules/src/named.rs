//! Enums that are stored and typed by name.

use crate::words::excerpt;

/// A name that is none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{found}” is not one of {choices}")]
pub struct UnknownName {
    found: String,
    choices: String,
}

/// Finds the choice called `wanted`, whatever the case and the word separator.
pub(crate) fn by_name<T: Copy>(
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

/// Declares an enum with `ALL`, `name`, and a `Display` and `FromStr` that agree.
macro_rules! named {
    (
        $(#[$outer:meta])*
        pub enum $enum:ident { $($(#[$inner:meta])* $variant:ident = $name:literal,)* }
    ) => {
        $(#[$outer])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $enum { $($(#[$inner])* $variant,)* }

        impl $enum {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name it displays as and parses from. It never changes, so it can be stored.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $crate::named::by_name(Self::ALL, Self::name, name)
            }
        }
    };
}

pub(crate) use named;
