//! Mends an imagined army list to fit the counters of it that have been seen.

use crate::battle::Pools;
use crate::dice::Dice;
use crate::scenario::{Domain, Force, Kind, MAX_FIGURES, Side};

/// What is known of one counter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Glimpse {
    Nothing,
    /// It is a general or a phony.
    Unarmed,
    /// As it was first seen.
    Face {
        kind: Kind,
        figures: Pools,
        quality: f64,
    },
}

/// Gives the counters that were seen their faces, and shares the rest of the army's known figures among others.
/// `glimpses` are by counter. Only imagined counters change, each of which is a force of its own.
pub(crate) fn revise(side: &mut Side, glimpses: &[Glimpse], dice: &mut Dice) {
    let imagined = side.counter_ids().filter(|&counter| side.force_of(counter).is_imagined());
    let mut counters: Vec<(usize, Glimpse)> =
        imagined.map(|counter| (side.counters[counter.index()].force, glimpses[counter.index()])).collect();
    let of_kind = |kind| counters.iter().map(|&(force, _)| &side.forces[force]).filter(move |force| force.kind == kind);
    let patterns: Vec<Force> = of_kind(Kind::Combat).cloned().collect();
    let mut generals = of_kind(Kind::General).count();
    let total: u64 = patterns.iter().map(|force| u64::from(force.figures.total())).sum();
    let mut seen: [Vec<(Pools, f64)>; 2] = Default::default();
    for &(force, glimpse) in &counters {
        if let Glimpse::Face { kind, figures, quality } = glimpse {
            seen[side.forces[force].domain as usize].extend((kind == Kind::Combat).then_some((figures, quality)));
            generals -= usize::from(kind == Kind::General && generals > 0);
        }
    }
    // From here on, each pair is by domain.
    let seen_figures =
        seen.each_ref().map(|seen| seen.iter().map(|(figures, _)| u64::from(figures.total())).sum::<u64>());
    let patterns = [Domain::Ground, Domain::Naval].map(|domain| {
        let there: Vec<&Force> = patterns.iter().filter(|force| force.domain == domain).collect();
        if there.is_empty() { patterns.iter().collect() } else { there }
    });
    let usual = [0, 1].map(|domain| {
        let figures: f64 = patterns[domain].iter().map(|force| f64::from(force.figures.total())).sum();
        let imagined = figures / patterns[domain].len().max(1) as f64;
        ((seen_figures[domain] as f64 + imagined) / (seen[domain].len() + 1) as f64).max(1.0)
    });

    dice.shuffle(&mut counters);
    counters.sort_by_key(|&(force, _)| side.forces[force].kind as u8);
    let free = counters.iter().filter(|counter| counter.1 == Glimpse::Nothing);
    let wishes = free.map(|&(force, _)| usual[side.forces[force].domain as usize]);
    let mut sizes = share_out(total.saturating_sub(seen_figures.iter().sum()), wishes, dice).into_iter();
    for (force, glimpse) in counters {
        let domain = side.forces[force].domain as usize;
        let (pattern, seen) = (patterns[domain].get(dice.below(patterns[domain].len())), &seen[domain]);
        let (kind, figures, quality) = match (glimpse, pattern) {
            (Glimpse::Face { kind, figures, quality }, _) => (kind, figures, quality),
            (Glimpse::Nothing, Some(pattern)) if let Some(size) = sizes.next() => {
                let (like, quality) =
                    seen.get(dice.below(seen.len() + 1)).copied().unwrap_or((pattern.figures, pattern.quality));
                let pursuers = (u64::from(size) * u64::from(like.pursuers) / u64::from(like.total().max(1))) as u32;
                (Kind::Combat, Pools { rest: size - pursuers, pursuers }, quality)
            }
            _ if generals > 0 => {
                generals -= 1;
                (Kind::General, Pools::default(), 1.0)
            }
            _ => (Kind::Phony, Pools::default(), 1.0),
        };
        let force = &mut side.forces[force];
        (force.kind, force.figures, force.quality) = (kind, figures, quality);
        if kind == Kind::Combat && figures.total() == 0 {
            force.figures.rest = 1;
        }
        force.scouts = pattern.filter(|_| kind == Kind::Combat).map_or(0, |pattern| pattern.scouts);
        force.fast = figures.pursuers > 0 && figures.rest == 0;
    }
}

/// Shares figures among as many of the first counters as they will about fill, in proportion to those counters' usual sizes.
fn share_out(mut figures: u64, usual_sizes: impl Iterator<Item = f64>, dice: &mut Dice) -> Vec<u32> {
    // Rounded by the dice. Counters seen after losses leave too many figures over, so a small remainder is dropped.
    let (enough, mut unfilled) = (0.25 + dice.uniform() / 2.0, figures as f64);
    let fills = |size: &f64| {
        unfilled -= size;
        unfilled + size >= enough * size
    };
    let sizes: Vec<f64> = usual_sizes.take(figures as usize).take_while(fills).collect();
    let share = |index: usize| {
        let part = sizes[index] / sizes[index..].iter().sum::<f64>();
        let taken = ((figures as f64 * part) as u64).min(MAX_FIGURES.into());
        figures -= taken;
        taken as u32
    };
    (0..sizes.len()).map(share).collect()
}
