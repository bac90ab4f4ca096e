//! The readers on random text. Set `PROPTEST_CASES` for a longer run.

use clap::ValueEnum;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::failure::Failure;
use crate::input::edge_rows;
use crate::input::layout::{Format, Layout};
use crate::input::list::numbers;
use crate::input::sequence;
use crate::input::span::Span;
use crate::input::terms::terms;

fn text() -> impl Strategy<Value = String> {
    let signs = "\\(|\\)|\\[|\\]|\\+|,|;|\\.|\\.\\.|\\^|\\*\\*|e|-|->|→| - |_|#|\"| |\r|\n|\u{a0}";
    let words = "nim|a|from,to\n|é|0|1|2|000|128|0 0\n1 0\n|[0-9]{1,40}|[^@]";
    proptest::string::string_regex(&format!("({signs}|{words}){{0,12}}")).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases.max(20_000),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_read_or_refused_with_its_place(
        text in text(),
        format in prop::sample::select(Format::value_variants()),
        pick_column in prop::option::of("2|a"),
        [count_first, as_is, footer] in any::<[bool; 3]>(),
    ) {
        let format = Some(format);
        let layout = Layout { format, pick_column, count_first, as_is, footer, ..Layout::default() };
        let mut failures = vec![sequence::read(Span::file("file", &text), &layout, None).err()];
        for span in [Span::argument(&text), Span::file("file", &text)] {
            failures.extend([numbers(span, &layout).err(), terms(span).err()]);
            failures.push(edge_rows::read(span, &layout, false).err());
        }
        for failure in failures.into_iter().flatten() {
            prop_assert!(!matches!(&failure, Failure::Input(said) if !said.contains("column")));
        }
    }
}
