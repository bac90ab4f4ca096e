//! Everyday games, each a closure with no hints, against what a competent programmer writes by
//! hand. Each row prints our time over theirs.

// The baselines are the plain loops that people write.
#![allow(clippy::needless_range_loop, clippy::ptr_arg)]

mod games;
#[allow(dead_code)]
#[path = "../peer/mod.rs"]
mod peer;
mod shapes;
mod timing;

use timing::Rows;

fn main() {
    for group in [games::all, shapes::all] {
        let mut rows = Rows::default();
        group(&mut rows);
        rows.summarise();
    }
}
