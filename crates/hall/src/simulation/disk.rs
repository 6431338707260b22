//! A disk that loses what was not synced, and fails when it is told to.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use fastrand::Rng;

use crate::storage::journal::{self, Disk};

#[derive(Clone)]
pub(super) struct FaultyDisk(pub(super) Rc<RefCell<Platter>>);

pub(super) struct Platter {
    pub(super) bytes: Vec<u8>,
    synced: usize,
    pub(super) fails_next: Option<Failure>,
    pub(super) lies: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Failure {
    /// After this share of the bytes.
    Write(f64),
    Sync,
}

impl FaultyDisk {
    /// It begins as an earlier release left it.
    pub(super) fn new() -> Self {
        let bytes = journal::empty_in_format_1();
        Self(Rc::new(RefCell::new(Platter {
            synced: bytes.len(),
            bytes,
            fails_next: None,
            lies: false,
        })))
    }

    /// Of what was not synced, some is gone, and some may be there as zeros or noise.
    pub(super) fn cut_power(&self, rng: &mut Rng) {
        let Platter { bytes, synced, .. } = &mut *self.0.borrow_mut();
        if rng.u8(..4) > 0 {
            bytes.truncate(rng.usize(*synced..=bytes.len()));
        }
        if rng.u8(..3) == 0 {
            let (start, noisy) = (rng.usize(*synced..=bytes.len()), rng.bool());
            let end = rng.usize(start..=bytes.len());
            bytes[start..end].fill_with(|| if noisy { rng.u8(..) } else { 0 });
        }
    }

    /// What opening a journal does: cuts off a torn write, and syncs the rest.
    pub(super) fn reopen_at(&self, length: u64) {
        let platter = &mut *self.0.borrow_mut();
        platter.bytes.truncate(length as usize);
        (platter.synced, platter.fails_next) = (platter.bytes.len(), None);
    }
}

impl Disk for FaultyDisk {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let platter = &mut *self.0.borrow_mut();
        if let Some(Failure::Write(share)) = platter.fails_next {
            platter.bytes.extend(&bytes[..(bytes.len() as f64 * share) as usize]);
            return Err(io::ErrorKind::StorageFull.into());
        }
        platter.bytes.extend(bytes);
        Ok(())
    }

    fn set_header(&mut self, header: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().bytes[..header.len()].copy_from_slice(header);
        Ok(())
    }

    fn sync(&mut self) -> io::Result<()> {
        let platter = &mut *self.0.borrow_mut();
        if platter.fails_next.is_some() {
            return Err(io::Error::other("the sync failed"));
        }
        if !platter.lies {
            platter.synced = platter.bytes.len();
        }
        Ok(())
    }
}
