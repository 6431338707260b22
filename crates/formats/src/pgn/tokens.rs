//! The pieces of a PGN file. Nothing is passed over in silence but `%` lines and white space,
//! so that a mistyped move is reported and never just left out.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// The value still has its escapes.
    Tag {
        name: &'a str,
        value: &'a str,
    },
    Comment(&'a str),
    UnclosedComment,
    Open,
    Close,
    Word(&'a str),
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        let bytes = self.rest.as_bytes();
        let ends_line = |&i: &usize| match bytes[i] {
            b'\r' => bytes.get(i + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        self.line += (0..length).filter(ends_line).count();
        self.rest = rest;
        taken
    }

    fn until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(ends).unwrap_or(self.rest.len()))
    }

    /// A comment that is never closed ends where the next game starts.
    fn comment(&mut self) -> Token<'a> {
        self.advance(1);
        let text = self.rest;
        let closes = text.find(['{', '}']).is_some_and(|at| text[at..].starts_with('}'));
        for (at, mark) in text.match_indices(['}', '[']) {
            if mark == "}" {
                self.advance(at + 1);
                return Token::Comment(&text[..at]);
            }
            if !closes && text[..at].ends_with(['\n', '\r']) && tag(&text[at..]).is_some() {
                self.advance(at);
                return Token::UnclosedComment;
            }
        }
        self.advance(text.len());
        Token::UnclosedComment
    }
}

/// Each token with the line it starts on.
impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let is_line_end = |c| matches!(c, '\n' | '\r');
        self.until(|c| !is_space(c) && c != ',');
        let line = self.line;
        let first = self.rest.chars().next()?;
        let token = match first {
            '{' => self.comment(),
            ';' | '%' => Token::Comment(self.until(is_line_end)),
            '(' | ')' => {
                self.advance(1);
                if first == '(' { Token::Open } else { Token::Close }
            }
            '[' if let Some((length, tag)) = tag(self.rest) => {
                self.advance(length);
                tag
            }
            _ => Token::Word(self.advance(word_length(self.rest))),
        };
        Some((line, token))
    }
}

/// Files joined end to end have byte order marks in the middle.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\x1a')
}

/// The brackets of `hxg8(Q)` and `Nf3(=)` open no variation, and the comma of `0,5` parts no moves.
fn word_length(text: &str) -> usize {
    let mut bracket_end = 0;
    for (at, c) in text.char_indices().skip(1) {
        let (before, rest) = text.split_at(at);
        match c {
            _ if at < bracket_end => {}
            '(' if let Some(length) = bracketed_sign(rest) => bracket_end = at + length,
            ',' if before.ends_with('0') && rest.starts_with(",5") => {}
            '{' | '(' | ')' | '[' | ';' | '$' | ',' => return at,
            _ if is_space(c) => return at,
            _ => {}
        }
    }
    text.len()
}

/// The length of the `(Q)`, `(=Q)` or `(=)` that `text` starts with. Any move has a digit or a dash.
fn bracketed_sign(text: &str) -> Option<usize> {
    let (end, _) = text.char_indices().take(4).find(|&(_, c)| c == ')')?;
    let is_sign = |c: char| c == '=' || c.is_alphabetic() || ('♔'..='♞').contains(&c);
    text[1..end].chars().all(is_sign).then_some(end + 1)
}

/// The tag that `text` starts with, and its length. Real files leave quotes and backslashes
/// unescaped, so a value ends only at a quote that a bracket follows, or else with its line.
fn tag(text: &str) -> Option<(usize, Token<'_>)> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let inside = text.strip_prefix('[')?.trim_start_matches(' ');
    let (name, after) = inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let value = after.trim_start_matches([' ', '\t']).strip_prefix(QUOTES)?;
    let mut escaped = false;
    let mut line_end = value.len();
    for (at, c) in value.char_indices() {
        if matches!(c, '\n' | '\r') {
            line_end = at;
            break;
        }
        if QUOTES.contains(&c)
            && !escaped
            && let Some(rest) = value[at + c.len_utf8()..].trim_start_matches(' ').strip_prefix(']')
        {
            return Some((text.len() - rest.len(), Token::Tag { name, value: &value[..at] }));
        }
        escaped = c == '\\' && !escaped;
    }
    let length = text.len() - value.len() + line_end;
    let value = value[..line_end].trim_end().trim_end_matches(']').trim_end_matches(QUOTES);
    Some((length, Token::Tag { name, value }))
}
