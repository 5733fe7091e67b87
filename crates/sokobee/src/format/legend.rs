//! The symbols that boards are drawn with.

use super::InputError;

/// An alphabet for boards, parsed from a name or spelled out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend;

impl std::str::FromStr for Legend {
    type Err = InputError;

    fn from_str(_: &str) -> Result<Self, InputError> {
        Err(InputError::new("not supported yet"))
    }
}
