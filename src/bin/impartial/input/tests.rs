//! The readers on random text. Set `PROPTEST_CASES` for a longer run.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::failure::Failure;
use crate::input::edges::EdgeList;
use crate::input::heap_file::Layout;
use crate::input::list::numbers;
use crate::input::sequence;
use crate::input::span::Span;
use crate::input::terms::terms;

fn text() -> impl Strategy<Value = String> {
    let signs = "\\(|\\)|\\[|\\]|\\+|,|;|\\.|\\.\\.|\\^|\\*\\*|e|-|->|→| - |_|#|\"| |\r|\n|\u{a0}";
    let words = "nim|a|from,to\n|é|0|1|2|000|128|0 0\n1 0\n|[0-9]{1,40}|[^@]";
    proptest::string::string_regex(&format!("({signs}|{words}){{0,12}}")).unwrap()
}

fn config() -> ProptestConfig {
    let default = ProptestConfig::default();
    ProptestConfig {
        cases: default.cases.max(20_000),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..default
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_text_is_read_or_refused_with_its_place(text in text(), count_first: bool) {
        let mut failures = vec![sequence::read(Span::file("file", &text), &Layout::default()).err()];
        for span in [Span::argument(&text), Span::file("file", &text)] {
            failures.extend([numbers(span).err(), terms(span).err()]);
            match EdgeList::read(span, count_first) {
                Ok(list) => {
                    let vertices = list.names.len();
                    prop_assert!(list.edges.iter().all(|&(from, to)| from.max(to) < vertices));
                    prop_assert!(vertices > 0);
                }
                Err(failure) => failures.push(Some(failure)),
            }
        }
        for failure in failures.into_iter().flatten() {
            prop_assert!(matches!(&failure, Failure::Input(message) if message.contains("column")), "{:?}", failure);
        }
    }
}
