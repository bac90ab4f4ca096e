//! Lines of Rust, laid out as rustfmt lays them out by default.

const LINE_WIDTH: usize = 100;
/// A list that is wider than this gets lines of its own.
const LIST_WIDTH: usize = 60;
/// If an item is wider than this, each item of a long list gets a line.
const SHORT_ITEM: usize = 10;
const INDENT: &str = "    ";

/// An expression that can be broken before each of its pieces but the first.
pub(crate) type Pieces = Vec<String>;

/// One arm of a `match`: its pattern and its value.
pub(crate) type Arm = (String, Pieces);

#[derive(Default)]
pub(crate) struct Code {
    pub(crate) text: String,
    depth: usize,
}

impl Code {
    pub(crate) fn add_line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", INDENT.repeat(self.depth));
    }

    fn has_room_for(&self, line: &str) -> bool {
        INDENT.len() * self.depth + line.len() <= LINE_WIDTH
    }

    /// Adds the line that starts a block, and indents what follows.
    pub(crate) fn open_block(&mut self, line: &str) {
        if self.depth == 0 && !self.text.is_empty() {
            self.text.push('\n');
        }
        self.add_line(line);
        self.depth += 1;
    }

    pub(crate) fn close_block(&mut self, line: &str) {
        self.depth -= 1;
        self.add_line(line);
    }

    pub(crate) fn add_function(&mut self, signature: &str, body: &[&str]) {
        self.open_block(&format!("fn {signature} {{"));
        body.iter().for_each(|line| self.add_line(line));
        self.close_block("}");
    }

    pub(crate) fn add_array(&mut self, name: &str, element: &str, items: &[String]) {
        let head = format!("static {name}: [{element}; {}] = [", items.len());
        let list = items.join(", ");
        if list.len() <= LIST_WIDTH {
            return self.add_line(&format!("{head}{list}];"));
        }
        self.open_block(&head);
        let are_short = items.iter().all(|item| item.len() <= SHORT_ITEM);
        let mut line = format!("{},", items[0]);
        for item in &items[1..] {
            // rustfmt keeps the last column free.
            if are_short && self.has_room_for(&format!("{line} {item}, ")) {
                line += &format!(" {item},");
            } else {
                self.add_line(&line);
                line = format!("{item},");
            }
        }
        self.add_line(&line);
        self.close_block("];");
    }

    fn add_expression(&mut self, pieces: &[String]) {
        if self.has_room_for(&pieces.join(" ")) {
            return self.add_line(&pieces.join(" "));
        }
        // A numerator stays whole if it can.
        if let [numerator @ .., divisor] = pieces {
            if divisor.starts_with('/') && self.has_room_for(&numerator.join(" ")) {
                self.add_line(&numerator.join(" "));
                return self.add_line(&format!("{INDENT}{divisor}"));
            }
        }
        self.add_line(&pieces[0]);
        pieces[1..].iter().for_each(|piece| self.add_line(&format!("{INDENT}{piece}")));
    }

    /// Adds a `match` as the value of a block, or as that of a new variable.
    pub(crate) fn add_match(&mut self, variable: Option<&str>, subject: &str, arms: &[Arm]) {
        if let ([(_, only)], None) = (arms, variable) {
            return self.add_expression(only);
        }
        let binding = variable.map_or(String::new(), |name| format!("let {name} = "));
        self.open_block(&format!("{binding}match {subject} {{"));
        for (pattern, value) in arms {
            let line = format!("{pattern} => {},", value.join(" "));
            if self.has_room_for(&line) {
                self.add_line(&line);
            } else {
                self.open_block(&format!("{pattern} => {{"));
                self.add_expression(value);
                self.close_block("}");
            }
        }
        self.close_block(if variable.is_some() { "};" } else { "}" });
    }
}
