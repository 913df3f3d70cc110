//! What a secret army is taken to be worth before any of it is seen.

use super::{Domain, Force, Kind, Scenario, Side};

/// Commanders play badly if they take an army for more or less than this many times its strength.
const FAIR_GUESS: std::ops::RangeInclusive<f64> = 0.87..=1.15;

/// What is usual in some known armies, by domain. A domain in which they have no troops takes after the other.
pub(super) struct Likeness {
    /// The figures in a combat counter.
    pub size: [f64; 2],
    pub quality: [f64; 2],
}

fn figures(force: &Force) -> f64 {
    force.figures.total().into()
}

impl Likeness {
    pub fn of<'a>(sides: impl Iterator<Item = &'a Side> + Clone) -> Self {
        let usual = |domain| {
            let counters = sides
                .clone()
                .flat_map(Side::starting)
                .filter(|force| (force.domain, force.kind) == (domain, Kind::Combat));
            let total: f64 = counters.clone().map(figures).sum();
            (total > 0.0)
                .then(|| (total / counters.clone().count() as f64, counters.map(Force::strength).sum::<f64>() / total))
        };
        let (ground, naval) = (usual(Domain::Ground), usual(Domain::Naval));
        let both = [ground.or(naval), naval.or(ground)].map(|usual| usual.unwrap_or((1.0, 1.0)));
        Likeness { size: both.map(|usual| usual.0), quality: both.map(|usual| usual.1) }
    }
}

impl Scenario {
    /// What anyone may take the strength of a secret army's counters in one domain to be, all told. Every player must
    /// be able to make the same guess, so it goes by the open armies.
    pub(crate) fn presumed_strength(&self, secret: &Side, domain: Domain) -> f64 {
        let like = self.open_armies();
        let size = |domain| secret.backs(domain) as f64 * like.size[domain as usize];
        let share = size(domain) / (size(Domain::Ground) + size(Domain::Naval)).max(f64::MIN_POSITIVE);
        share * secret.starting().map(figures).sum::<f64>() * like.quality[domain as usize]
    }

    pub(crate) fn presumed_quality(&self, domain: Domain) -> f64 {
        self.open_armies().quality[domain as usize]
    }

    pub(crate) fn has_secret_army(&self) -> bool {
        self.sides.iter().any(|side| side.secret_army)
    }

    fn open_armies(&self) -> Likeness {
        Likeness::of(self.sides.iter().filter(|side| !side.secret_army))
    }

    /// The first domain in which some secret armies are taken for far more or less than they are: what its forces are
    /// called, and for how many times their strength.
    fn misjudged(&self, sides: &[Side]) -> Option<(&'static str, f64)> {
        [(Domain::Ground, "troops"), (Domain::Naval, "fleets")].into_iter().find_map(|(domain, forces)| {
            let presumed: f64 = sides.iter().map(|side| self.presumed_strength(side, domain)).sum();
            let counters = sides.iter().flat_map(Side::starting).filter(|force| force.domain == domain);
            let times = presumed / counters.map(Force::strength).sum::<f64>();
            (times.is_finite() && !FAIR_GUESS.contains(&times)).then_some((forces, times))
        })
    }

    /// Says so, with a remedy, if no army is open and the guess is therefore far out for all sides alike.
    pub(super) fn misjudgement(&self) -> Option<(String, &'static str)> {
        if !self.sides.iter().all(|side| side.secret_army) {
            return None;
        }
        let (forces, times) = self.misjudged(&self.sides)?;
        Some((
            format!("every army is secret, so commanders take unseen {forces} for {times:.2} times their strength"),
            "leave one list open, or keep qualities near 1 and counters at sea as large as those on land",
        ))
    }

    /// Says so if a secret army is unlike what its enemies expect, which may be the designer's intent.
    pub(super) fn surprise(&self, side: &Side) -> Option<String> {
        if !side.secret_army || self.misjudgement().is_some() {
            return None;
        }
        let (forces, times) = self.misjudged(std::slice::from_ref(side))?;
        Some(format!(
            "The secret {forces} of {} are taken at first for {times:.2} times their strength, and the figures may count \
             on that surprise. For players who expect it, turn off the side's `secret_army`.",
            side.name
        ))
    }
}
