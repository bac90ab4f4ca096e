use std::process::Command;

use crate::{answer, refused, run};

/// Compiles a program with bare rustc, denying warnings, and returns what it prints.
fn execute(source: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (file, program) = (folder.path().join("submit.rs"), folder.path().join("submit"));
    std::fs::write(&file, source).unwrap();
    let built = Command::new("rustc")
        .args(["--edition=2021", "-Dwarnings", "-o"])
        .args([&program, &file])
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap()
}

#[track_caller]
fn bundles(solution: &str, expected: &str) -> String {
    let bundle = answer(&["bundle", "-"], solution);
    assert!(bundle.starts_with(solution));
    assert_eq!(execute(&bundle), expected);
    bundle
}

#[test]
fn a_bundle_holds_only_what_is_reached() {
    let bundle = bundles("struct Kayles; fn main() { let _ = Kayles; print!(\"{}\", impartial::games::Nim::<u8>::grundy([1, 2])); } // end", "*3");
    for absent in ["struct Solver", "struct Pins", "mod laws", "///", "thiserror", "#[test]"] {
        assert!(!bundle.contains(absent), "{absent}");
    }
    assert_eq!(answer(&["bundle", "-"], "fn main() {}"), "fn main() {}");
}

#[test]
fn grouped_renamed_and_glob_imports_work() {
    let solution = "\u{feff}#![allow(non_snake_case)]\r\nuse impartial::{games::{self as g, Kayles as K, *}, *};\r\nuse impartial as lib;\r\n\
        fn main() { let Heap = 3u8; let mut s = Solver::new((K::new(), g::Nim::new()));\r\n\
        print!(\"{} {} {:?} {}\", s.grundy(&(5u8, Heap).into()).unwrap(), K::new().moves(&Heap).count(), lib::mex([1]), BoundedNim::new(0u8).unwrap_err()); }";
    bundles(solution, "*7 5 *0 cannot take 1 to 0 counters: the bounds need 1 <= least <= most");
}

#[test]
fn inner_modules_and_macros_reach_the_library() {
    let solution = "use impartial::Nimber;\nfn two() -> u128 { 2 }\n\
        macro_rules! zero { () => { ::impartial::mex([1]) } }\n\
        mod a { pub mod b { use impartial::{games::Nim, Nimber}; pub fn f() -> Nimber { Nim::grundy([crate::two()]) + zero!() } } }\n\
        fn main() { print!(\"{}\", a::b::f() + Nimber::new(1)); }";
    bundles(solution, "*3");
}

#[test]
fn a_top_level_that_clashes_moves_into_a_module() {
    for top in [
        "use impartial::*; type N = Nimber;",
        "#[allow(dead_code)] struct Nimber; type N = impartial::Nimber;",
    ] {
        let solution = format!("#![allow(unused_mut)]\n{top} mod a {{ pub fn f() -> impartial::Nimber {{ 2u8.into() }} }} fn main() {{ let mut n: N = a::f(); print!(\"{{n}}\"); }}");
        let bundle = answer(&["bundle", "-"], &solution);
        assert!(bundle.contains(&solution));
        assert_eq!(execute(&bundle), "*2");
        refused(&["bundle", "-"], solution.replace("a::f", "crate::a::f"), 2, "write super::");
    }
}

#[test]
fn the_larger_examples_bundle_too() {
    let bundle = run(&["bundle", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tour.rs")], "").out;
    assert!(execute(&bundle).contains("15 -> 13"));
}

#[test]
fn a_solution_in_edition_2024_gets_as_small_a_bundle() {
    let library_bytes = |condition: &str| {
        let solution = format!("#![deny(warnings)]\nuse impartial::{{games::Kayles, Solver}};\nfn main() {{ let v = Solver::new(Kayles::new()).grundy(&5u8); if let Ok(v) = v {condition} {{ print!(\"{{v}}\"); }} }}");
        answer(&["bundle", "-"], &solution).len() - solution.len()
    };
    assert_eq!(library_bytes("&& true"), library_bytes(""));
}

#[test]
fn an_endless_constant_does_not_hang_the_bundler() {
    let solution =
        "const N: u8 = loop {};\nfn main() { print!(\"{}\", impartial::Nimber::from(N)); }";
    assert!(answer(&["bundle", "-"], solution).contains("struct Nimber"));
}

#[test]
fn no_bundle_makes_a_raw_system_call() {
    let solution = include_str!("../data/solutions/search.rs");
    for bundle in [run(&["bundle", "-"], solution), run(&["bundle", "--modules", "Search"], "")] {
        assert!(bundle.out.contains("prefetch") && !bundle.out.contains("asm!"));
    }
}

#[test]
fn a_solution_may_keep_its_tests() {
    let solution = "#[cfg(test)] #[allow(unused)] mod tests { use impartial::laws::Laws; }\n#[cfg(test)] mod more;\n\
        #[cfg(test)] use impartial::{Search, laws};\n#[test] fn t() { impartial::laws::nimbers(); }\n\
        fn main() { print!(\"{}\", impartial::mex([1])); }";
    assert!(!bundles(solution, "*0").contains("struct Search"));
}

#[test]
fn a_bundle_too_large_for_codeforces_gets_a_warning() {
    let made = run(&["bundle", "-"], format!("fn main() {{}} // {}", "x".repeat(70_000)));
    assert_eq!(
        (made.status, made.err.as_str()),
        (0, "warning: 70016 bytes, and Codeforces takes 64 KB\n")
    );
}

#[test]
fn a_template_serves_code_that_is_written_later() {
    let made = run(&["bundle", "--modules", "solver,games::Kayles"], "");
    assert_eq!(made.err.contains("Codeforces takes 64 KB"), made.out.len() > 65_000);
    let block = made.out;
    let main = "use impartial::{games::Kayles, Solver};\nfn main() { print!(\"{}\", Solver::new(Kayles::new()).sum([70u8]).grundy().unwrap().get()); }";
    assert_eq!(execute(&(block + main)), "6");
    refused(&["bundle", "--modules", "solvr"], "", 2, "did you mean Solver?");
}

#[test]
fn a_fault_is_reported_with_its_line() {
    let cases = [
        ("fn main() {\n let x = ;\n}", "line 2"),
        ("fn main() {\n\n (]\n}", "line 3"),
        ("\n\nfn main()", "line 3"),
        (
            "\nuse impartial::games::{Nim,\n Kales};",
            "line 3, column 2: impartial::games has no item Kales; did you mean Kayles?",
        ),
        ("use impartial::games;\nfn main() { games::Chess; }", "line 2"),
        ("use impartial::solver::Solver;", "no item solver"),
        ("use impartial::laws::Laws;", "optional features"),
        ("\nmod other;", "line 2, column 5: module other is in another file"),
        ("extern crate impartial;", "remove extern crate"),
    ];
    for (solution, message) in cases {
        refused(&["bundle", "-"], solution, 2, message);
    }
    refused(&["bundle", "-"], b"\n// \xe9", 2, "line 2, column 4: this is not UTF-8");
    refused(&["bundle", "no/such.rs"], "", 1, "cannot read");
}

#[test]
fn deep_nesting_is_refused_without_overflow() {
    for unit in ["(", "-", "a+", "&", "|a,b|", "A::<B,", "if a {} else ", "return "] {
        let close = if unit == "(" { ")" } else { "" };
        refused(
            &["bundle", "-"],
            format!("fn main() {{ {} 1 {} }}", unit.repeat(200_000), close.repeat(200_000)),
            2,
            "nested too deeply",
        );
    }
    for unit in ["-", "&", "return ", "|| "] {
        let made = run(
            &["bundle", "-"],
            format!(
                "fn main() {{ {} 1 }}",
                unit.repeat(9900 / (1 + unit.matches('|').count() / 2))
            ),
        );
        assert_eq!(made.status, 0, "{}", made.err);
    }
    let long = format!("const A: [u8; 99999] = [{}];", "1,".repeat(99_999));
    assert_eq!(run(&["bundle", "-"], &long).out, long);
}

const SOLVER: &str = include_str!("../data/solutions/solver.rs");
const SUM: &str = include_str!("../data/solutions/sum.rs");
const HEAP_TABLE: &str = include_str!("../data/solutions/heap_table.rs");

#[test]
fn bundles_stay_within_their_sizes() {
    let template = include_str!("../data/solutions/template.rs");
    let cases = [
        (SOLVER.to_owned(), "-", 34_000, "3\n"),
        (format!("{template}{SOLVER}"), "-", 38_000 + template.len(), "3\n"),
        (include_str!("../data/solutions/search.rs").to_owned(), "-", 45_000, "3\n"),
        (include_str!("../data/solutions/conjecture.rs").to_owned(), "-", 40_000, "524288"),
        (SUM.to_owned(), "-", 56_000, "0 leave"),
        (SUM.replace("Solver", "Search"), "-", 60_000, "0 leave"),
        (HEAP_TABLE.to_owned(), "-", 60_000, "0 take"),
        (HEAP_TABLE.to_owned(), "--lean -", 47_000, "0 take"),
    ];
    for (solution, options, most, start) in cases {
        let args: Vec<&str> = ["bundle"].into_iter().chain(options.split(' ')).collect();
        let bundle = answer(&args, &solution);
        assert!(bundle.len() <= most, "{} bytes: {solution}", bundle.len());
        assert!(execute(&bundle).starts_with(start));
    }
    let template = run(&["bundle", "--modules", "solver,from_fn,games::kayles"], "").out;
    assert!((1000..82_000).contains(&template.len()), "{} bytes", template.len());
}

#[test]
fn only_a_bundle_that_is_short_of_room_has_short_variables() {
    let [roomy, padded] =
        [0, 30_000].map(|bytes| without_compiler(&format!("{SOLVER}//{}\n", "x".repeat(bytes))));
    assert!(roomy.contains("fn value_of_parts(&mut self,position:"));
    assert!(
        padded.contains("fn value_of_parts(&mut self,p:")
            || padded.contains("fn value_of_parts(&mut self,po:")
    );
    assert_eq!(execute(&padded), "3\n");
}

#[test]
fn a_word_of_the_solution_does_not_change_the_search() {
    let library = |solution: &str| {
        answer(&["bundle", "-"], solution).split_once("// From the crate").unwrap().1.to_owned()
    };
    let unrelated = format!(
        "{SOLVER}#[allow(dead_code)] fn words(text: &str) -> usize {{ text.split(' ').count() }}"
    );
    // Only the export of the trait that has a method of this name may differ.
    assert_eq!(library(&unrelated).replacen("ImpartialGame,", "", 1), library(SOLVER));
}

#[test]
fn a_bundle_equals_plain_recursion() {
    let solution = include_str!("../data/solutions/against_recursion.rs");
    assert_eq!(execute(&run(&["bundle", "-"], solution).out), "equal");
}

#[test]
fn a_bundled_heap_table_equals_the_recurrence_whether_lean_or_not() {
    let solution = include_str!("../data/solutions/against_recurrence.rs");
    for args in [&["bundle", "-"][..], &["bundle", "--lean", "-"]] {
        assert_eq!(execute(&run(args, solution).out), "equal");
    }
}

/// The bundle that the names alone give, as where there is no compiler.
fn without_compiler(solution: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("main.rs");
    std::fs::write(&path, solution).unwrap();
    let mut command = crate::binary(&["bundle", path.to_str().unwrap()]);
    let output = command.env("RUSTC", folder.path().join("none")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn what_builds_with_cargo_builds_as_a_bundle() {
    let clash =
        "use impartial::*; mod inner { pub fn zero() -> impartial::Nimber { impartial::mex([1]) } }";
    let cases = [
        (format!("#[allow(unused_macros)] macro_rules! write {{ () => {{}} }} #[allow(unused_macros)] macro_rules! vec {{ () => {{}} }} {SOLVER}"), "3\n"),
        (format!("#![forbid(unsafe_code)]\n{HEAP_TABLE}"), "0 take"),
        (format!("#![forbid(dead_code)]\n{SOLVER}"), "3\n"),
        (format!("#![no_main] {clash} #[no_mangle] pub extern \"C\" fn main() -> i32 {{ println!(\"{{}}\", inner::zero() + Nimber::new(1)); 0 }}"), "*1"),
        (format!("{clash} mod m {{ #[macro_export] macro_rules! two {{ () => {{ 2 }} }} }} fn main() {{ print!(\"{{}}\", inner::zero() + Nimber::new(two!())); }}"), "*2"),
        (format!("#[cfg(feature = \"local\")] mod tester; #[cfg(LOCAL)] mod debug; {SOLVER}"), "3\n"),
        ("fn read<T: std::str::FromStr>() -> u8 { 1 } fn main() { print!(\"{}\", read::<impartial::Nimber>()); }".to_owned(), "1"),
        ("use impartial::{games::*, Solver}; fn main() { let nim = Nim::<u8>::new(); let pair = (nim, Kayles::<u8>::new()); print!(\"{}\", Solver::new(pair).steps()); }".to_owned(), "0"),
        ("macro_rules! call { ($on:expr, $name:ident) => { $on.$name() } } fn main() { print!(\"{}\", call!(impartial::Nimber::new(3), sqrt)); }".to_owned(), "*2"),
        ("use impartial::*; struct Down; impl ImpartialGame for Down { type Position = u8; type Move = (); fn moves(&self, &n: &u8) -> impl Iterator<Item = ()> { (0..n.min(1)).map(drop) } fn play(&self, n: &u8, _: &()) -> impl IntoIterator<Item = u8> { [n - 1] } fn always_ends(&self) -> bool { true } } fn main() { print!(\"{}\", Solver::new(Box::new(Down)).outcome(&3).unwrap()); }".to_owned(), "win"),
    ];
    for (solution, start) in cases {
        assert!(execute(&without_compiler(&solution)).starts_with(start), "{solution}");
    }
}

#[test]
fn a_bundle_can_go_to_a_file_but_not_over_its_solution() {
    let folder = tempfile::tempdir().unwrap();
    let [solution, bundle] =
        ["main.rs", "submit.rs"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    std::fs::write(&solution, SOLVER).unwrap();
    assert_eq!(answer(&["bundle", &solution, "-o", &bundle], ""), "");
    assert!(std::fs::read_to_string(&bundle).unwrap().contains("struct Solver"));
    refused(&["bundle", &solution, "-o", &solution], "", 2, "overwrite the solution");
}

#[test]
fn the_size_warning_counts_windows_line_ends_and_names_the_causes() {
    let made = run(&["bundle", "-"], format!("{HEAP_TABLE}{}", "\n".repeat(4500)));
    assert!(made.out.len() < 64_000);
    for piece in ["Codeforces takes 64 KB", "line 1: `HeapTable` brings", "--lean saves"] {
        assert!(made.err.contains(piece), "{}", made.err);
    }
}

#[test]
fn a_search_for_a_rule_bundles_though_nothing_is_printed() {
    let solution = "fn main() { let _ = impartial::guess::RuleSearch::<u128>::found; }";
    assert_eq!(execute(&without_compiler(solution)), "");
}

#[test]
#[ignore = "compiles about thirty bundles"]
fn the_examples_of_the_manual_run_as_bundles() {
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    for page in docs.read_dir().unwrap() {
        let text = std::fs::read_to_string(page.unwrap().path()).unwrap();
        for block in text.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            if !["laws", "serde"].iter().any(|feature| block.contains(feature)) {
                let check = if block.ends_with("(())\n") { ".unwrap()" } else { "" };
                execute(&without_compiler(&format!(
                    "fn main() {{ (|| {{ {block} }})(){check}; }}"
                )));
            }
        }
    }
}
