//! Several things in one sentence.

use crate::{Message, message};

/// The word before the last item of a [`list`].
#[derive(Clone, Copy, Debug)]
pub enum Conjunction {
    /// `a, b and c`.
    And,
    /// `a, b or c`.
    Or,
    /// `a, b then c`.
    Then,
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(
    items: impl IntoIterator<Item = impl Into<Message>>,
    conjunction: Conjunction,
) -> Message {
    let mut items: Vec<Message> = items.into_iter().map(Into::into).collect();
    let last = if items.len() > 1 { items.pop() } else { None };
    let others = Message::join(items, ", ");
    match (last, conjunction) {
        (None, _) => others,
        (Some(last), Conjunction::And) => message!("{others} and {last}"),
        (Some(last), Conjunction::Or) => message!("{others} or {last}"),
        (Some(last), Conjunction::Then) => message!("{others} then {last}"),
    }
}

/// The first `shown` items. If there are more, one last item counts them, in the words of `rest`.
pub fn shortened(
    items: impl IntoIterator<Item = impl Into<Message>, IntoIter: ExactSizeIterator>,
    shown: usize,
    rest: impl FnOnce(usize) -> Message,
) -> Vec<Message> {
    let items = items.into_iter();
    let rest = (items.len() > shown).then(|| rest(items.len() - shown));
    items.take(shown).map(Into::into).chain(rest).collect()
}

/// The usual end of a list that is [`shortened`].
pub fn and_more(more: usize) -> Message {
    message!("and {more} more")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters(count: usize) -> Vec<String> {
        ('a'..).take(count).map(String::from).collect()
    }

    #[test]
    fn only_the_last_of_several_has_the_conjunction() {
        let listed = |count| list(letters(count), Conjunction::Or).to_string();
        assert_eq!([0, 1, 2, 3].map(listed), ["", "a", "a or b", "a, b or c"]);
    }

    #[test]
    fn a_list_counts_what_it_leaves_out() {
        let cut = |count| Message::join(shortened(letters(count), 2, and_more), "; ").to_string();
        assert_eq!([0, 2, 3, 9].map(cut), ["", "a; b", "a; b; and 1 more", "a; b; and 7 more"]);
    }
}
