//! The frame of every page: its title, the verdict, then sections.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

const STYLE: &str = include_str!("style.css");

/// What kind of news a verdict is. Each has a sign as well as a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Good,
    Bad,
    Unsure,
    /// A finding that is neither good nor bad.
    Plain,
}

/// One HTML file that needs no other, and may fetch nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    title: String,
    question: String,
    verdict: Option<Markup>,
    warnings: Vec<String>,
    body: Vec<Markup>,
    style: &'static str,
    script: Option<&'static str>,
}

impl Page {
    /// `title` names the scenario or model, and `question` is what the page answers.
    pub fn new(title: impl Into<String>, question: impl Into<String>) -> Self {
        Page { title: title.into(), question: question.into(), ..Page::default() }
    }

    /// The answer in one sentence, then any more paragraphs. It comes first on the page.
    pub fn verdict<Text: AsRef<str>>(self, tone: Tone, headline: &str, more: impl IntoIterator<Item = Text>) -> Self {
        let (class, sign) = match tone {
            Tone::Good => ("good", "\u{2713}"),
            Tone::Bad => ("bad", "\u{2717}"),
            Tone::Unsure => ("unsure", "?"),
            Tone::Plain => ("plain", "\u{2192}"),
        };
        let verdict = html! {
            section.verdict.(class) {
                p.headline { span.sign aria-hidden="true" { (sign) } span { (headline) } }
                @for paragraph in more { p { (paragraph.as_ref()) } }
            }
        };
        Page { verdict: Some(verdict), ..self }
    }

    /// Cautions that go right under the verdict, such as that the run was cut short.
    pub fn warnings(mut self, warnings: impl IntoIterator<Item = String>) -> Self {
        self.warnings.extend(warnings);
        self
    }

    /// Adds a section. `lead` says how to read it, and may be empty.
    pub fn section(self, heading: &str, lead: &str, content: impl Render) -> Self {
        self.block(html! { section { h2 { (heading) } @if !lead.is_empty() { p.lead { (lead) } } (content) } })
    }

    /// Adds content with no heading.
    pub fn block(mut self, content: impl Render) -> Self {
        self.body.push(content.render());
        self
    }

    /// Adds to the common style. Being `'static`, it can't hold a user's text.
    pub fn style(self, style: &'static str) -> Self {
        Page { style, ..self }
    }

    /// Runs a script after the page has loaded. Give it data through attributes.
    pub fn script(self, script: &'static str) -> Self {
        Page { script: Some(script), ..self }
    }

    /// The whole file.
    pub fn finish(self) -> String {
        let scripts = if self.script.is_some() { "; script-src 'unsafe-inline'" } else { "" };
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content={ "default-src 'none'; style-src 'unsafe-inline'" (scripts) };
                    title { (self.title) @if !self.question.is_empty() { ": " (self.question) } }
                    style { (PreEscaped(STYLE)) (PreEscaped(self.style)) }
                }
                body {
                    header { h1 { (self.title) } p.question { (self.question) } }
                    main {
                        @if let Some(verdict) = &self.verdict { (verdict) }
                        @for warning in &self.warnings { p.warning { (prose(warning)) } }
                        @for block in &self.body { "\n" (block) }
                    }
                    footer { "Made by sandtable " (env!("CARGO_PKG_VERSION")) ". SASS is by S. Craig Taylor." }
                    @if let Some(script) = self.script { script { (PreEscaped(script)) } }
                }
            }
        };
        page.into_string() + "\n"
    }
}

/// Text that is also shown on a terminal, where backticks mark what to type. One without a fellow is left as it is.
fn prose(text: &str) -> Markup {
    let parts: Vec<&str> = text.split('`').collect();
    if parts.len().is_multiple_of(2) {
        return text.render();
    }
    html! { @for pair in parts.chunks(2) { (pair[0]) @if let Some(typed) = pair.get(1) { code { (typed) } } } }
}

/// Small print.
pub(crate) fn note(text: &str) -> Markup {
    html! { p.note { (prose(text)) } }
}

pub(crate) fn bullets<Item: Render>(items: impl IntoIterator<Item = Item>) -> Markup {
    html! { ul { @for item in items { li { (item) } } } }
}

/// Named facts, such as the assumptions behind a verdict.
pub(crate) fn facts<Name: Render, Fact: Render>(facts: impl IntoIterator<Item = (Name, Fact)>) -> Markup {
    html! { dl { @for (name, fact) in facts { dt { (name) } dd { (fact) } } } }
}

/// Content that is folded away until asked for.
pub(crate) fn details(summary: &str, content: impl Render) -> Markup {
    html! { details { summary { (summary) } (content) } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_to_be_typed_is_set_as_code_and_still_escaped() {
        assert_eq!(prose("Try `a<b` or `c`.").into_string(), "Try <code>a&lt;b</code> or <code>c</code>.");
        assert_eq!(prose("Ta`if <falls>").into_string(), "Ta`if &lt;falls&gt;");
    }
}
