//! The command line: parsing and printing around the library.

mod bundle;
mod commands;
mod effort;
mod failure;
mod games;
mod input;
mod interrupt;
mod output;
mod position;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{guess, period, play, quotient, solve, table};
use crate::failure::Failure;

/// Solve, play and tabulate impartial games, and bundle contest solutions.
#[derive(Parser)]
#[command(name = "impartial", version, after_help = games::help())]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Say who wins a position, and how
    #[command(after_help = games::help())]
    Solve(solve::Args),
    /// Play a position against the computer
    #[command(after_help = games::help())]
    Play(play::Args),
    /// Print the Grundy values of heaps 0 to LAST
    Table(table::Args),
    /// Conjecture the rule of a heap game, or of a table of values
    Guess(guess::Args),
    /// Find and prove the period of a heap game
    Period(period::Args),
    /// Compute the misère quotient of a heap game
    Quotient(quotient::Args),
    /// Join a solution and the parts of the library that it uses into one file
    Bundle(bundle::Args),
}

fn run(command: Command, out: &mut dyn Write) -> Result<(), Failure> {
    match command {
        Command::Solve(args) => solve::run(args, out),
        Command::Play(args) => play::run(&args, &mut io::stdin().lock(), out),
        Command::Table(args) => table::run(&args, out),
        Command::Guess(args) => guess::run(&args, out),
        Command::Period(args) => period::run(&args, out),
        Command::Quotient(args) => quotient::run(&args, out),
        Command::Bundle(args) => bundle::run(&args, out),
    }?;
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let result = run(command, &mut BufWriter::with_capacity(1 << 16, io::stdout().lock()));
    let (status, message) = match result {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Stopped(message)) => (1, message),
        Err(Failure::Input(message)) => (2, message),
    };
    // With standard error gone too, the status is all that is left to say.
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(status)
}
