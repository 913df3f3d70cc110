//! Bars that split a whole into shares.

use super::Ink;
use crate::report::words;
use maud::{Markup, Render, html};

/// A share smaller than this has no room for its figure.
const LEAST_LABELLED: f64 = 0.09;

#[derive(Clone, Debug)]
pub(crate) struct StackedBars {
    parts: Vec<(String, Ink)>,
    bars: Vec<(String, Vec<f64>)>,
}

impl StackedBars {
    /// The parts of every bar, from the left.
    pub fn new(parts: impl IntoIterator<Item = (String, Ink)>) -> Self {
        StackedBars { parts: parts.into_iter().collect(), bars: Vec::new() }
    }

    /// Adds a bar, with a share for each part. They sum to 1.
    pub fn bar(mut self, label: impl Into<String>, shares: impl IntoIterator<Item = f64>) -> Self {
        self.bars.push((label.into(), shares.into_iter().collect()));
        self
    }
}

impl Render for StackedBars {
    fn render(&self) -> Markup {
        html! {
            figure.bars {
                @for (label, shares) in &self.bars {
                    div.row.bare[label.is_empty()] {
                        @if !label.is_empty() { div.label { (label) } }
                        div.bar {
                            @let parts = self.parts.iter().zip(shares).zip(words::of_a_hundred(shares));
                            @for (((name, ink), &share), count) in parts.filter(|&((_, &share), _)| share > 0.0) {
                                @let percent = if count == 0 { "<1%".into() } else { format!("{count}%") };
                                span style=(format!("width:{:.2}%;{}", 100.0 * share, ink.fill())) title={ (name) ": " (percent) } {
                                    @if share >= LEAST_LABELLED { (percent) }
                                }
                            }
                        }
                    }
                }
                p.legend { @for (name, ink) in &self.parts { (ink.key(name)) } }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_add_up_to_a_hundred_as_the_words_beside_them_do() {
        let parts = ["Blue", "Drawn", "Red"].map(|name| (name.to_string(), Ink::PLAIN));
        let page = StackedBars::new(parts).bar("", [0.7245, 0.0135, 0.262]).render().into_string();
        assert!(["Blue: 73%", "Drawn: 1%", "Red: 26%"].iter().all(|label| page.contains(label)), "{page}");
    }
}
