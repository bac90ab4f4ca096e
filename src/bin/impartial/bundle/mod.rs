//! `impartial bundle`: a solution and the library items that it reaches, in one file.
//!
//! | Step | Modules |
//! |---|---|
//! | Cut the library into units, in one namespace | `modules`, `conditions`, `names`, `library` |
//! | See what is asked of it | `nesting`, `solution`, `tuples`, `template`, `calls`, `implicit` |
//! | Follow that through the library | `reach`, `compiler` |
//! | Write the file | `emit`, `initials`, `print`, `layout`, `size` |

mod calls;
mod compiler;
mod conditions;
mod emit;
mod implicit;
mod initials;
mod layout;
mod library;
mod modules;
mod names;
mod nesting;
mod print;
mod reach;
mod size;
mod solution;
mod template;
#[cfg(test)]
mod tests;
mod tokens;
mod tuples;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::bundle::conditions::Conditions;
use crate::bundle::layout::Layout;
use crate::bundle::library::Library;
use crate::bundle::modules::ROOT;
use crate::bundle::reach::{Demand, Reach};
use crate::bundle::size::Room;
use crate::bundle::solution::{library_paths, Solution};
use crate::failure::{warn, Failure};
use crate::input::file;
use crate::input::span::Span;
use crate::output::plot_file::cannot_write;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true).args(["solution", "modules"]))]
pub struct Args {
    /// A Rust file that uses `impartial`, or - for standard input
    solution: Option<String>,
    /// Print just these modules or items as a block to paste, such as solver,games::kayles
    #[arg(long, value_delimiter = ',', num_args = 1.., value_name = "NAMES")]
    modules: Vec<String>,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the fast methods of heap tables
    #[arg(long)]
    lean: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    if let Some((solution, output)) = args.solution.as_ref().zip(args.output.as_ref()) {
        if same_file::is_same_file(Path::new(solution), output).unwrap_or(false) {
            return Err(Failure::input(
                "the bundle would overwrite the solution; choose another name",
            ));
        }
    }
    // The parser recurses. `nesting` bounds how deep, and this stack is sized to that bound.
    let text = std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, || {
            match &args.solution {
                Some(path) => bundle(&source(path)?, args.lean)
                    .map_err(|error| located(file::name(path), &error)),
                None => template(&args.modules, args.lean),
            }
        });
        let worker = worker
            .map_err(|error| Failure::Stopped(format!("cannot start the parser: {error}")))?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    match &args.output {
        Some(path) => std::fs::write(path, text).map_err(|error| cannot_write(path, &error)),
        None => Ok(out.write_all(text.as_bytes())?),
    }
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

fn bundle(text: &str, is_lean: bool) -> syn::Result<String> {
    let (file, tokens) = nesting::parse(text)?;
    let tokens = Conditions::SOLUTION.apply(tokens);
    let library = Library::load(is_lean);
    let solution = Solution::read(&library, &file, &tokens)?;
    let uses = library_paths(&tokens);
    if uses.is_empty() {
        size::warning(text).iter().for_each(|warning| warn(warning));
        return Ok(text.to_owned());
    }
    let layout = Layout::choose(&file, &tokens, &uses, &library.public_names(ROOT))?;
    let joined = |demand: &Demand, room: Room| {
        layout.join(text, &emit::contents(&Reach::new(&library, demand), &solution.macros, room))
    };
    let on_trial = |demand: &Demand| joined(demand, Room::Enough);
    let refined = compiler::refine(&library, &solution.demand, &solution.conditional, on_trial);
    let demand = refined.as_ref().unwrap_or(&solution.demand);
    let bundle = size::fitted(|room| joined(demand, room));

    if let Some(warning) = size::warning(&bundle) {
        let size = |reach: &Reach<'_>| emit::contents(reach, &solution.macros, Room::Short).len();
        let lean = Library::load(true);
        let lean_demand = Solution::read(&lean, &file, &tokens)?.demand;
        let lean_saves = size(&Reach::new(&library, &solution.demand))
            .saturating_sub(size(&Reach::new(&lean, &lean_demand)));
        let reach = Reach::new(&library, demand);
        warn(&(warning + &size::advice(&reach, &solution.lines, size, lean_saves)));
    }
    Ok(bundle)
}

fn template(names: &[String], is_lean: bool) -> Result<String, Failure> {
    let library = Library::load(is_lean);
    let demand = template::demand(&library, names).map_err(Failure::Input)?;
    // The user's own macros are still to come, and may stand above the block.
    let macros = BTreeSet::from(["vec", "write", "format", "matches"].map(String::from));
    let reach = Reach::new(&library, &demand);
    let block =
        size::fitted(|room| emit::module(&emit::contents(&reach, &macros, room), "impartial"));
    size::warning(&block).iter().for_each(|warning| warn(warning));
    Ok(block)
}
