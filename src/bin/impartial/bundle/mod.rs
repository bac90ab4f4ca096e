//! `impartial bundle`: a solution and the library items that it reaches, in one file.

mod derive;
mod emit;
mod layout;
mod library;
mod nesting;
mod reach;
mod solution;
mod tokens;

use std::io::Write;

use crate::bundle::layout::Layout;
use crate::bundle::library::{Library, ROOT};
use crate::bundle::reach::Reach;
use crate::failure::Failure;
use crate::input::file;
use crate::input::span::Span;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Args {
    /// A Rust file that uses `impartial`, or - for standard input
    solution: Option<String>,
    /// Print just these modules or items as a block to paste, such as solver,games::kayles
    #[arg(long, value_delimiter = ',', num_args = 1.., value_name = "NAMES")]
    modules: Vec<String>,
}

/// The least source limit among the large judges.
const JUDGE_LIMIT: usize = 65_535;

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    // The parser recurses. `nesting` bounds how deep, and this stack is sized to that bound.
    let text = std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, || {
            match &args.solution {
                Some(path) => bundle(file::name(path), &source(path)?),
                None => template(&args.modules),
            }
        });
        let worker = worker
            .map_err(|error| Failure::Stopped(format!("cannot start the parser: {error}")))?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    if args.solution.is_some() && text.len() > JUDGE_LIMIT {
        let size = text.len();
        let _ = writeln!(std::io::stderr(), "warning: {size} bytes, and Codeforces takes 64 KB");
    }
    Ok(out.write_all(text.as_bytes())?)
}

fn source(path: &str) -> Result<String, Failure> {
    String::from_utf8(file::bytes(path, 4 << 20)?).map_err(|error| {
        let valid = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        Span::file(file::name(path), &valid)
            .from(valid.len())
            .error("this is not UTF-8, which Rust needs; save the file as UTF-8")
    })
}

fn located(name: &str, error: &syn::Error) -> Failure {
    let place = error.span().start();
    Failure::Input(format!("{name}, line {}, column {}: {error}", place.line, place.column + 1))
}

fn bundle(name: &str, text: &str) -> Result<String, Failure> {
    let library = Library::load();
    let assemble = || -> syn::Result<String> {
        let (file, tokens) = nesting::parse(text)?;
        let mut reach = Reach::new(&library);
        let uses = solution::follow(&file, &solution::without_tests(&tokens), &mut reach)?;
        if uses.is_empty() {
            return Ok(text.to_owned());
        }
        let layout = Layout::choose(&file, &tokens, &uses, &library.public_names(ROOT))?;
        reach.close();
        Ok(layout.join(text, &emit::module(&reach, layout.module_name())))
    };
    assemble().map_err(|error| located(name, &error))
}

fn template(names: &[String]) -> Result<String, Failure> {
    let library = Library::load();
    let mut reach = Reach::new(&library);
    for name in names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()) {
        reach.whole(name).map_err(Failure::Input)?;
    }
    reach.close();
    Ok(emit::module(&reach, "impartial"))
}
