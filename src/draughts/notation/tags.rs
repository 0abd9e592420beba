//! The tags of a game, as text.

/// The name and the value of each tag of a game, in the file's order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(pub(super) Vec<(String, String)>);

impl Tags {
    /// A tag's value on one line, unless it is empty or `?`. Case does not matter in its `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.iter().find(|tag| tag.0.eq_ignore_ascii_case(name))?;
        Some(value).filter(|value| !["", "?"].contains(value))
    }

    /// Every tag.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }
}
