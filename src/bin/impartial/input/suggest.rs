//! Guessing what a misspelt name meant.

/// `"; did you mean X?"` for the closest of `names`, or nothing if none is close.
pub fn hint<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let scored =
        names.into_iter().map(|name| (strsim::jaro_winkler(&word, &name.to_lowercase()), name));
    let best = scored.filter(|scored| scored.0 > 0.75).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, name)| format!("; did you mean {name}?")).unwrap_or_default()
}
