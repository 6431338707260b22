//! Join codes: a hall's address, its certificate's fingerprint and a secret, in one word.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use data_encoding::{Encoding, Specification};
use ring::digest::{SHA256, digest};
use ring::hmac;
use ring::rand::{SecureRandom, SystemRandom};

const FINGERPRINT_BYTES: usize = 16;
const SECRET_BYTES: usize = 12;
const CHECK_BYTES: usize = 2;
const KEY_BYTES: usize = FINGERPRINT_BYTES + SECRET_BYTES + CHECK_BYTES;
const KEY_LETTERS: usize = KEY_BYTES * 8 / 5;
const LETTERS_IN_A_GROUP: usize = 6;

/// Crockford's base 32, which forgives the slips of someone copying from a screen.
static ALPHABET: LazyLock<Encoding> = LazyLock::new(|| {
    let mut specification = Specification::new();
    specification.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    specification.translate.from.push_str("OIL");
    specification.translate.to.push_str("011");
    specification.encoding().unwrap_or(data_encoding::BASE32_NOPAD)
});

/// The first half of a certificate's SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; FINGERPRINT_BYTES]);

impl Fingerprint {
    /// The fingerprint of a DER-encoded certificate.
    pub fn of(certificate: &[u8]) -> Self {
        let hash = digest(&SHA256, certificate);
        Self(std::array::from_fn(|index| hash.as_ref()[index]))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&data_encoding::HEXLOWER.encode(&self.0))
    }
}

/// What proves who a caller is. It never shows in debug output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Secret([u8; SECRET_BYTES]);

impl Secret {
    /// A new secret, or `None` if the operating system gives no randomness.
    pub fn random() -> Option<Self> {
        let mut bytes = [0; SECRET_BYTES];
        SystemRandom::new().fill(&mut bytes).ok().map(|()| Self(bytes))
    }

    /// A secret that only the holder of this one can work out again from `label`.
    pub fn derive(&self, label: &str) -> Self {
        let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &self.0), label.as_bytes());
        Self(std::array::from_fn(|index| tag.as_ref()[index]))
    }

    /// The secret that only the holder of this private key can work out.
    pub fn of_key(key: &[u8]) -> Self {
        let hash = digest(&SHA256, key);
        Self(std::array::from_fn(|index| hash.as_ref()[index]))
    }

    /// As it stands in a web address.
    pub fn to_token(&self) -> String {
        data_encoding::BASE64URL_NOPAD.encode(&self.0)
    }

    /// Reads what [`Self::to_token`] wrote.
    pub fn from_token(token: &str) -> Option<Self> {
        data_encoding::BASE64URL_NOPAD.decode(token.as_bytes()).ok()?.try_into().ok().map(Self)
    }

    /// What the hall keeps in its place. The secret is random, so a plain hash is enough.
    pub fn sha256(&self) -> Vec<u8> {
        digest(&SHA256, &self.0).as_ref().to_vec()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// Everything needed to reach a hall, written `host:port/XXXXXX-…`.
///
/// The address is plain text so that it can be edited when the hall moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JoinCode {
    /// `host:port`.
    pub address: String,
    /// The only certificate that the caller will talk to.
    pub fingerprint: Fingerprint,
    /// Who the caller is.
    pub secret: Secret,
}

/// Text that is no join code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JoinCodeError {
    /// There is no `/` between an address and a key.
    #[error(
        "this is not a join code: one looks like 192.168.1.20:7640/ and {KEY_LETTERS} letters and digits"
    )]
    Shape,
    /// The address is not `host:port`.
    #[error("the join code's address {0:?} is not a host and a port, like 192.168.1.20:7640")]
    Address(String),
    /// The key was cut short, or something was added.
    #[error(
        "the join code has {0} letters and digits after the slash, not {KEY_LETTERS}; copy all of it"
    )]
    Length(usize),
    /// The key's check digits do not fit.
    #[error("the join code has a mistyped character; compare it with the one the hall gave")]
    Mistyped,
}

impl JoinCode {
    /// The code of the hall at `address` that shows this certificate.
    pub fn new(address: String, fingerprint: Fingerprint, secret: Secret) -> Self {
        Self { address, fingerprint, secret }
    }

    /// The same code for a hall that has moved to `address`.
    pub fn at(&self, address: impl Into<String>) -> Self {
        Self { address: address.into(), ..self.clone() }
    }

    /// Checks that `address` is a `host:port` that a code can carry.
    pub fn check_address(address: &str) -> Result<(), JoinCodeError> {
        let in_host = |c: char| c.is_ascii_alphanumeric() || ".-_:[]".contains(c);
        match address.rsplit_once(':') {
            Some((host, port))
                if !host.is_empty() && host.chars().all(in_host) && port.parse::<u16>().is_ok() =>
            {
                Ok(())
            }
            _ => Err(JoinCodeError::Address(address.to_owned())),
        }
    }

    fn key(&self) -> Vec<u8> {
        let mut key = [&self.fingerprint.0[..], &self.secret.0].concat();
        key.extend(&crc32fast::hash(&key).to_le_bytes()[..CHECK_BYTES]);
        key
    }
}

impl fmt::Display for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = ALPHABET.encode(&self.key());
        let groups: Vec<_> =
            letters.as_bytes().chunks(LETTERS_IN_A_GROUP).map(String::from_utf8_lossy).collect();
        write!(f, "{}/{}", self.address, groups.join("-"))
    }
}

impl FromStr for JoinCode {
    type Err = JoinCodeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (address, key) = text.trim().split_once('/').ok_or(JoinCodeError::Shape)?;
        Self::check_address(address)?;
        let letters: String = key.chars().filter(|c| c.is_alphanumeric()).collect();
        if letters.chars().count() != KEY_LETTERS {
            return Err(JoinCodeError::Length(letters.chars().count()));
        }
        let key = (ALPHABET.decode(letters.to_ascii_uppercase().as_bytes()).ok())
            .filter(|key| key.len() == KEY_BYTES)
            .ok_or(JoinCodeError::Mistyped)?;
        let code = Self {
            address: address.to_owned(),
            fingerprint: Fingerprint(std::array::from_fn(|index| key[index])),
            secret: Secret(std::array::from_fn(|index| key[FINGERPRINT_BYTES + index])),
        };
        if code.key() == key { Ok(code) } else { Err(JoinCodeError::Mistyped) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code() -> JoinCode {
        JoinCode {
            address: "127.0.0.1:7640".into(),
            fingerprint: Fingerprint::of(b"certificate"),
            secret: Secret([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]),
        }
    }

    #[test]
    fn a_code_survives_being_retyped() {
        let text = code().to_string();
        let (address, key) = text.split_once('/').unwrap();
        let retyped = key.to_lowercase().replace('0', "o").replace('1', "l").replace('-', " ");
        assert_eq!(text.parse(), Ok(code()));
        assert_eq!(format!(" {address}/{retyped}\n").parse(), Ok(code()));
    }

    #[test]
    fn any_one_wrong_character_is_caught() {
        let text = code().to_string();
        let key_start = text.find('/').unwrap() + 1;
        for (index, letter) in text.char_indices().skip(key_start).filter(|&(_, c)| c != '-') {
            let mut wrong = text.clone();
            wrong.replace_range(index..=index, if letter == 'Z' { "Y" } else { "Z" });
            assert_eq!(wrong.parse::<JoinCode>(), Err(JoinCodeError::Mistyped), "{wrong}");
        }
    }

    #[test]
    fn a_broken_code_names_its_fault() {
        let text = code().to_string();
        assert_eq!("hello".parse::<JoinCode>(), Err(JoinCodeError::Shape));
        assert_eq!(text[..text.len() - 2].parse::<JoinCode>(), Err(JoinCodeError::Length(46)));
        let portless = text.replace(":7640", "");
        assert_eq!(portless.parse::<JoinCode>(), Err(JoinCodeError::Address("127.0.0.1".into())));
    }

    #[test]
    fn debug_output_hides_the_secret() {
        assert!(format!("{:?}", code()).ends_with("secret: Secret(..) }"));
    }
}
