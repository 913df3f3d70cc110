//! A side as the subject of a sentence.

use super::Side;

impl Side {
    /// `France scores` or `The Allies score`. The verb is given in the singular.
    pub fn does(&self, verb: &str) -> String {
        format!("{} {}", self.name, agreeing(&self.name, verb))
    }
}

/// A name such as Wales is taken for a plural, which reads well enough of a team.
fn agreeing<'a>(name: &str, verb: &'a str) -> &'a str {
    let name = name.to_lowercase();
    let head = name.split(" of ").next().unwrap_or_default();
    let plural = head.ends_with('s') && !["ss", "is", "us"].iter().any(|ending| head.ends_with(ending));
    match verb {
        _ if !plural => verb,
        "is" => "are",
        "has" => "have",
        _ => verb.strip_suffix('s').unwrap_or(verb),
    }
}

#[cfg(test)]
mod tests {
    use super::agreeing;

    #[test]
    fn a_verb_agrees_with_the_name() {
        for name in ["France", "Axis", "Congress", "Pontus", "League of Princes"] {
            assert_eq!(["scores", "is", "has"].map(|verb| agreeing(name, verb)), ["scores", "is", "has"], "{name}");
        }
        for name in ["The Allies", "STAR MARINES", "Knights of Malta"] {
            assert_eq!(["scores", "is", "has"].map(|verb| agreeing(name, verb)), ["score", "are", "have"], "{name}");
        }
    }
}
