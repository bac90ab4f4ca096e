//! Parsing a solution, unless it nests so deeply that the parser would overflow its stack.

use proc_macro2::{TokenStream, TokenTree};

use crate::bundle::tokens::{is_block, is_punct};

/// The most tokens in the expressions that are open at one point. The parser's depth cannot
/// exceed their number.
const OPEN_TOKENS: usize = 10_000;
/// The most brackets that are open at one point.
const OPEN_BRACKETS: usize = 256;

/// The tokens of one group since the last place where every expression in it had ended.
#[derive(Default)]
struct Run {
    length: usize,
    /// Whether a comma may lie within generics or a closure's parameters.
    commas_nest: bool,
    previous: Option<TokenTree>,
}

impl Run {
    fn push(&mut self, token: &TokenTree) {
        let after_block = is_block(self.previous.as_ref());
        let ends = match token {
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => true,
                ',' => !self.commas_nest,
                '>' => is_punct(self.previous.as_ref(), '=') && !self.commas_nest,
                '#' => after_block,
                c => {
                    self.commas_nest |= matches!(c, '<' | '|');
                    false
                }
            },
            TokenTree::Ident(word) => after_block && word != "else" && word != "as" && word != "in",
            _ => false,
        };
        if ends {
            *self = Self::default();
        }
        // A doc comment is three tokens that nest nothing.
        let attribute = is_punct(Some(token), '#') || is_punct(self.previous.as_ref(), '#');
        self.length += usize::from(!attribute);
        self.previous = Some(token.clone());
    }
}

fn check(tokens: &TokenStream) -> syn::Result<()> {
    let mut open = vec![(tokens.clone().into_iter(), Run::default(), 0)];
    while let Some((rest, run, outside)) = open.last_mut() {
        let Some(token) = rest.next() else {
            open.pop();
            continue;
        };
        run.push(&token);
        let depth = *outside + run.length;
        if depth > OPEN_TOKENS || open.len() > OPEN_BRACKETS {
            let reason = format!("nested too deeply: the limits are {OPEN_BRACKETS} brackets, and {OPEN_TOKENS} tokens in one expression");
            return Err(syn::Error::new(token.span(), reason));
        }
        if let TokenTree::Group(group) = token {
            open.push((group.stream().into_iter(), Run::default(), depth));
        }
    }
    Ok(())
}

pub fn parse(text: &str) -> syn::Result<(syn::File, TokenStream)> {
    let mut text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
        text = &text[text.find('\n').unwrap_or(text.len())..];
    }
    let unbalanced = |error: proc_macro2::LexError| {
        syn::Error::new(
            error.span(),
            "an unmatched bracket or quote, or a character that Rust does not allow",
        )
    };
    let tokens: TokenStream = text.parse().map_err(unbalanced)?;
    check(&tokens)?;
    let file = syn::parse2(tokens.clone()).map_err(|error| {
        // A fault at the end of the input has no token to point at.
        let last =
            tokens.clone().into_iter().last().filter(|_| error.span().byte_range().is_empty());
        last.map_or(error.clone(), |last| syn::Error::new(last.span(), error))
    })?;
    Ok((file, tokens))
}
