//! A run of reports, packed end to end, since a simulator holds two games for each of thousands.

use flagfall_proto::v1::Report;
use prost::Message;

/// The place of a report. Serials count all that a device has recorded, whatever the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark {
    pub(super) serial: u64,
    offset: usize,
}

#[derive(Debug)]
pub(super) struct PackedReports {
    bytes: Vec<u8>,
    first: Mark,
    end: Mark,
}

impl PackedReports {
    pub(super) fn starting_at(serial: u64) -> Self {
        let first = Mark { serial, offset: 0 };
        Self { bytes: Vec::new(), first, end: first }
    }

    pub(super) fn first(&self) -> Mark {
        self.first
    }

    /// Where the next report will go.
    pub(super) fn end(&self) -> Mark {
        self.end
    }

    pub(super) fn push(&mut self, report: &Report) {
        self.bytes.extend(report.encode_length_delimited_to_vec());
        self.end =
            Mark { serial: self.end.serial + 1, offset: self.first.offset + self.bytes.len() };
    }

    /// The reports from `mark` on, each with its own mark.
    pub(super) fn read(&self, mark: Mark) -> impl Iterator<Item = (Mark, Report)> {
        let mark = mark.max(self.first);
        let mut rest = self.bytes.get(mark.offset - self.first.offset..).unwrap_or_default();
        (mark.serial..self.end.serial).map_while(move |serial| {
            let mark = Mark { serial, offset: self.end.offset - rest.len() };
            Some((mark, Report::decode_length_delimited(&mut rest).ok()?))
        })
    }

    /// The mark of `serial`, or the nearest there is. It is quick if `near` is just before it.
    pub(super) fn find(&self, serial: u64, near: Mark) -> Mark {
        if serial >= self.end.serial {
            return self.end;
        }
        let from = if near.serial <= serial { near } else { self.first };
        self.read(from).map(|(mark, _)| mark).find(|mark| mark.serial >= serial).unwrap_or(self.end)
    }

    pub(super) fn drop_before(&mut self, mark: Mark) {
        if mark > self.first {
            self.bytes = self.bytes.split_off(mark.offset - self.first.offset);
            self.first = mark;
        }
    }
}
