//! `sokobee completions` and `sokobee man`, both made from the definitions in `args`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use crate::args::Cli;
use crate::exit::{Exit, Failure};

pub fn completions(shell: Shell) -> Result<Exit, Failure> {
    let mut command = Cli::command();
    command.build();
    // A generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    shell.generate(&command, &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Solved)
}

/// One page, in which each command has a section with its options.
pub fn man() -> Result<Exit, Failure> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let out = &mut io::stdout().lock();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    for subcommand in command.get_subcommands() {
        let part = Man::new(subcommand.clone());
        let mut roff = Vec::new();
        part.render_description_section(&mut roff)?;
        part.render_synopsis_section(&mut roff)?;
        part.render_options_section(&mut roff)?;
        writeln!(out, ".SH \"SOKOBEE {}\"", subcommand.get_name().to_uppercase())?;
        out.write_all(String::from_utf8_lossy(&roff).replace(".SH ", ".SS ").as_bytes())?;
    }
    page.render_extra_section(out)?;
    Ok(Exit::Solved)
}
