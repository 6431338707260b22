//! The journal's bytes.
//!
//! The file starts with `FLAGFALL`, a format version and their CRC-32. Frames follow, each a
//! header and one protobuf `Commit`. Numbers are little-endian.
//!
//! | Bytes | Frame header |
//! |---|---|
//! | 4 | a marker, to find frames again after damage |
//! | 4 | the payload's length |
//! | 8 | the writer's epoch |
//! | 8 | the revision of the payload's last entry |
//! | 4 | the payload's CRC-32 |
//! | 4 | the CRC-32 of the fields above |

/// What this release writes. Format 1 has the same frames, and fewer kinds of change in them.
pub(crate) const FORMAT_VERSION: u32 = 2;
pub(super) const FILE_HEADER_BYTES: usize = 16;
pub(super) const HEADER_BYTES: usize = 32;

const MAGIC: &[u8; 8] = b"FLAGFALL";
const MARKER: [u8; 4] = [0xF1, 0xA6, 0xFA, 0x11];

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn unsealed(bytes: &[u8]) -> Option<&[u8]> {
    let (content, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(content) == u32::from_le_bytes(*checksum)).then_some(content)
}

pub(super) fn file_header(version: u32) -> Vec<u8> {
    sealed([&MAGIC[..], &version.to_le_bytes()].concat())
}

/// The format version, if these bytes are an undamaged file header.
pub(super) fn format_version(header: &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(unsealed(header)?.strip_prefix(MAGIC)?.try_into().ok()?))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub(super) length: u32,
    pub(super) epoch: u64,
    pub(super) last_revision: u64,
    pub(super) payload_crc: u32,
}

impl Header {
    pub(super) fn parse(bytes: &[u8]) -> Option<Self> {
        let header = bytes.get(..HEADER_BYTES).filter(|header| header.starts_with(&MARKER))?;
        let (length, rest) = unsealed(header)?[MARKER.len()..].split_first_chunk()?;
        let (epoch, rest) = rest.split_first_chunk()?;
        let (last_revision, payload_crc) = rest.split_first_chunk()?;
        Some(Self {
            length: u32::from_le_bytes(*length),
            epoch: u64::from_le_bytes(*epoch),
            last_revision: u64::from_le_bytes(*last_revision),
            payload_crc: u32::from_le_bytes(payload_crc.try_into().ok()?),
        })
    }

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let fields: [&[u8]; 5] = [
            &MARKER,
            &self.length.to_le_bytes(),
            &self.epoch.to_le_bytes(),
            &self.last_revision.to_le_bytes(),
            &self.payload_crc.to_le_bytes(),
        ];
        sealed(fields.concat())
    }

    pub(super) fn fits(self, payload: &[u8]) -> bool {
        payload.len() == self.length as usize && crc32fast::hash(payload) == self.payload_crc
    }
}

/// The payload of each whole, sound frame that starts anywhere in `bytes`.
pub(super) fn sound_payloads(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    (0..bytes.len()).filter_map(|start| {
        let header = Header::parse(&bytes[start..])?;
        let payload = bytes[start + HEADER_BYTES..].get(..header.length as usize);
        payload.filter(|payload| header.fits(payload))
    })
}
