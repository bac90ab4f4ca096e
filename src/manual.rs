//! Runs the code blocks of the README and the pages under `docs/` as doc tests.

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("../docs/serde.md")]
mod serde {}

#[doc = include_str!("../docs/guide.md")]
mod guide {}

#[doc = include_str!("../docs/heap-games.md")]
mod heap_games {}

#[doc = include_str!("../docs/rulesets.md")]
mod rulesets {}

#[doc = include_str!("../docs/search.md")]
mod search {}

#[doc = include_str!("../docs/misere.md")]
mod misere {}
