//! A table of records that costs nothing to copy.

use std::marker::PhantomData;
use std::sync::Arc;

use imbl::OrdMap;

/// A record with an id.
pub trait Row: Clone {
    /// Its key in a [`Table`].
    fn id(&self) -> u32;
}

/// Records by id. Copies share their rows, so a copy is a snapshot, and two snapshots tell what
/// changed between them without comparing contents.
#[derive(Clone, Debug)]
pub struct Table<T, Id = u32>(OrdMap<u32, Arc<T>>, PhantomData<Id>);

impl<T, Id> Default for Table<T, Id> {
    fn default() -> Self {
        Self(OrdMap::new(), PhantomData)
    }
}

impl<T: PartialEq, Id> PartialEq for Table<T, Id> {
    fn eq(&self, other: &Self) -> bool {
        self.0.values().eq(other.0.values())
    }
}

impl<T: Row, Id: From<u32> + Into<u32>> Table<T, Id> {
    /// The record with this id.
    pub fn get(&self, id: Id) -> Option<&T> {
        self.0.get(&id.into()).map(Arc::as_ref)
    }

    /// The record with this id, to change. Snapshots keep the old one.
    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.0.get_mut(&id.into()).map(Arc::make_mut)
    }

    /// Adds a record, or replaces the one with its id.
    pub fn put(&mut self, row: T) {
        self.0.insert(row.id(), Arc::new(row));
    }

    /// Removes the record with this id.
    pub fn remove(&mut self, id: Id) {
        self.0.remove(&id.into());
    }

    /// The records in id order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.0.values().map(Arc::as_ref)
    }

    /// How many records there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The highest id in use, or 0.
    pub fn last_id(&self) -> u32 {
        self.0.get_max().map_or(0, |(id, _)| *id)
    }

    /// The records that were added or written to since the `earlier` snapshot.
    pub fn changed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a T> {
        let mut old_rows = earlier.0.iter().peekable();
        self.unless_shared_with(earlier).filter_map(move |(id, row)| {
            while old_rows.next_if(|(old_id, _)| *old_id < id).is_some() {}
            let same = old_rows.peek().is_some_and(|(_, old_row)| Arc::ptr_eq(old_row, row));
            (!same).then_some(row.as_ref())
        })
    }

    /// The ids that have gone since the `earlier` snapshot.
    pub fn removed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Id> {
        let mut ids = self.0.keys().peekable();
        earlier
            .unless_shared_with(self)
            .map(|(id, _)| *id)
            .filter(move |old_id| {
                while ids.next_if(|&id| id < old_id).is_some() {}
                ids.peek() != Some(&old_id)
            })
            .map(Id::from)
    }

    /// The ids of the records that were added, written to or removed since the `earlier` snapshot.
    pub fn touched_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Id> {
        self.changed_since(earlier).map(|row| row.id().into()).chain(self.removed_since(earlier))
    }

    fn unless_shared_with<'a>(
        &'a self,
        other: &Self,
    ) -> impl Iterator<Item = (&'a u32, &'a Arc<T>)> + use<'a, T, Id> {
        self.0.iter().take(if self.0.ptr_eq(&other.0) { 0 } else { usize::MAX })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::v1::Game;

    #[test]
    fn two_snapshots_tell_what_changed() {
        let mut table = Table::<Game>::default();
        (1..=200).for_each(|id| table.put(Game { id, ..Game::default() }));
        let earlier = table.clone();
        assert_eq!(table.changed_since(&earlier).count(), 0);

        table.get_mut(7).unwrap().table = 3;
        table.put(Game { id: 201, ..Game::default() });
        table.remove(1);
        table.remove(150);

        assert_eq!(table.changed_since(&earlier).map(Row::id).collect::<Vec<_>>(), [7, 201]);
        assert_eq!(table.removed_since(&earlier).collect::<Vec<_>>(), [1, 150]);
        assert_eq!(earlier.get(7).unwrap().table, 0);
    }
}
