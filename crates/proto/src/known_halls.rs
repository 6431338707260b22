//! What a client knows of where an event's hall is, and of which hall is in charge.

use tokio::sync::watch;
use tonic::codegen::http::HeaderMap;

/// The metadata key for an epoch: a hall's own, or the highest that a client has seen.
pub const EPOCH: &str = "flagfall-epoch";
/// The metadata key for each address at which a standby would listen.
pub const STANDBY: &str = "flagfall-standby";

/// More than an event has laptops.
const ADDRESSES_KEPT: usize = 16;

/// The highest epoch seen, and the addresses at which the hall or a standby may be. Clones share it.
#[derive(Clone, Default)]
pub struct KnownHalls(watch::Sender<Known>);

#[derive(Default)]
struct Known {
    epoch: u32,
    /// The one reached last comes first.
    addresses: Vec<String>,
    /// Where a hall answered with a lower epoch.
    replaced: Vec<String>,
}

impl KnownHalls {
    /// Takes in what a hall said of itself.
    pub fn learn<'a>(&self, epoch: u32, standbys: impl IntoIterator<Item = &'a str>) {
        self.0.send_modify(|known| {
            known.epoch = known.epoch.max(epoch);
            for standby in standbys {
                if !known.addresses.iter().any(|address| address == standby) {
                    known.addresses.truncate(ADDRESSES_KEPT - 1);
                    known.addresses.push(standby.to_owned());
                }
            }
        });
    }

    /// The highest epoch seen, or 0.
    pub fn epoch(&self) -> u32 {
        self.0.borrow().epoch
    }

    /// Where to look, the likeliest first. The address of the join code is always among them.
    pub fn addresses(&self, of_the_code: &str) -> Vec<String> {
        let mut addresses = self.0.borrow().addresses.clone();
        if !addresses.iter().any(|address| address == of_the_code) {
            addresses.insert(0, of_the_code.to_owned());
        }
        addresses
    }

    pub(crate) fn is_replaced(&self, address: &String) -> bool {
        self.0.borrow().replaced.contains(address)
    }

    pub(crate) fn reached(&self, address: String) {
        self.0.send_modify(|known| {
            known.addresses.retain(|other| *other != address);
            known.addresses.insert(0, address);
        });
    }

    /// Learns from an answer's metadata, and returns whether that hall is in charge.
    pub(crate) fn hear(&self, metadata: &HeaderMap) -> bool {
        let epoch = metadata.get(EPOCH).and_then(|it| it.to_str().ok()?.parse::<u32>().ok());
        let Some(epoch) = epoch else { return true };
        let is_in_charge = epoch >= self.epoch();
        if is_in_charge {
            self.learn(epoch, metadata.get_all(STANDBY).iter().filter_map(|it| it.to_str().ok()));
        }
        self.0.send_modify(|known| {
            let answering = known.addresses.first().cloned();
            known.replaced.retain(|address| Some(address) != answering.as_ref());
            known.replaced.extend(answering.filter(|_| !is_in_charge));
        });
        is_in_charge
    }
}
