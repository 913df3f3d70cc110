//! The network's part: back-propagation, and the steps that follow from it.
//!
//! Each layer learns from how its inputs differ from their usual values, and has a bias for the rest. Otherwise every
//! weight would also take the bias's step, and all those together would shake the policy to pieces.

use super::{FORGETTING, LEAST_SQUARE, sum_of_lanes};
use crate::commander::trained::net::{NET_ROWS, Net, Neurons, ONE, STRONGEST};
use crate::commander::trained::{Fact, LANES, Topic};
use crate::learn::amounts::Amounts;
use crate::learn::method::Method;
use crate::processor::accelerated;
use wide::f32x8;

/// Each fact also learns a line through this many knots, so that one value's lesson reaches its neighbours.
const KNOTS: usize = 4;
const KNOT_SPACING: usize = (Fact::VALUES - 1) / (KNOTS - 1);
/// What a knot's step is multiplied by: for one value of a fact, for an option, and for a bias.
const DETAIL: f32 = 0.5;
const OPTIONS: f32 = 0.5;
const BIAS: f32 = 3.0;
/// How quickly the measure of the usual inputs forgets.
const FORGETTING_USUAL: f32 = 0.05;
/// Gradients well below this take smaller steps, so that the weights of rare values don't wander.
const CAUTION: f32 = 0.3;
/// The share of a weight that is lost for each unit of step, so that what no longer matters fades.
const DECAY: f32 = 0.01;
/// The steps that it takes to reach full pace, while the usual gradients are being measured.
const WARM_UP: f32 = 20.0;
/// Most choices were all but certain, and teach next to nothing. Lessons slighter than this are sampled.
const SLIGHT: f32 = 0.02;
/// The gradients of this many facts fit in the processor's nearest cache. Every topic has a multiple of it.
const FACTS_AT_ONCE: usize = 8;

/// One row of the network.
#[derive(Clone, Copy)]
struct Working {
    weights: Amounts,
    mean_squares: Amounts,
    /// A trailing average of the weights. Self-play circles round an equilibrium, and this lies nearer its centre.
    average: Amounts,
}

/// What one topic has been taught since the last step, and what is usual for it.
#[derive(Clone)]
struct Subject {
    /// For each lesson: what each neuron is to blame for, and the facts that fired them.
    blames: Vec<Amounts>,
    facts: Vec<Fact>,
    /// By value of each fact: its usual share of the lessons.
    shares: Vec<[f32; Fact::VALUES]>,
    fired: Amounts,
    usual_firing: Amounts,
    /// The hidden layer's bias: its gradient, and its mean of squares.
    blame: Amounts,
    blame_squares: Amounts,
    /// By fact.
    knot_squares: Vec<[Amounts; KNOTS]>,
    steps: f32,
}

/// How far one step goes, and how much of what is usual it replaces.
#[derive(Clone, Copy)]
struct Stride {
    rate: f32,
    forgetting: f32,
}

pub(in crate::learn) struct NetPupil {
    /// The weights as play reads them.
    pub net: Net,
    /// By row.
    rows: Vec<Working>,
    gradient: Vec<Amounts>,
    /// A shorter trailing average, by row, and the same as play would read it. Only some methods have them.
    trail: Vec<Amounts>,
    pub magnet: Option<Net>,
    /// By topic.
    subjects: [Subject; Topic::ALL.len()],
    /// The slight lessons passed over, as a share of one that is taken.
    owed: f32,
}

impl NetPupil {
    pub fn new(net: Net, method: &Method) -> Self {
        let working = |row: &Neurons| {
            let weights = Amounts::of(row);
            Working { weights, mean_squares: Amounts::ZERO, average: weights }
        };
        let subject = |topic: Topic| Subject {
            blames: Vec::new(),
            facts: Vec::new(),
            shares: vec![[0.0; Fact::VALUES]; topic.facts()],
            fired: Amounts::ZERO,
            usual_firing: Amounts::ZERO,
            blame: Amounts::ZERO,
            blame_squares: Amounts::ZERO,
            knot_squares: vec![[Amounts::ZERO; KNOTS]; topic.facts()],
            steps: 0.0,
        };
        let (rows, gradient) = (net.0.iter().map(working).collect(), vec![Amounts::ZERO; NET_ROWS]);
        let magnet = method.holds_net.then(|| net.clone());
        let trail = magnet.iter().flat_map(|magnet| magnet.0.iter()).map(Amounts::of).collect();
        NetPupil { net, rows, gradient, trail, magnet, subjects: Topic::ALL.map(subject), owed: 0.0 }
    }

    /// Takes note that the log odds which these facts led to should change `by` so much.
    #[inline(always)]
    pub fn nudge(&mut self, topic: Topic, facts: &[Fact], firing: &Neurons, by: f32x8) {
        let weight = (sum_of_lanes(by.abs()) / SLIGHT).min(1.0);
        self.owed += weight;
        // Rounding can leave a whole lesson owed, which one of no weight must not pay.
        if self.owed >= 1.0 && weight > 0.0 {
            self.owed -= 1.0;
            self.propagate(topic, facts, firing, (by / weight).to_array());
        }
    }

    #[inline(always)]
    fn propagate(&mut self, topic: Topic, facts: &[Fact], firing: &Neurons, by: [f32; LANES]) {
        let (subject, fired, mut blame) = (&mut self.subjects[topic as usize], Amounts::of(firing), Amounts::ZERO);
        for (row, by) in topic.option_rows().zip(by) {
            blame.add(&self.rows[row].weights, by);
            self.gradient[row].add(&fired, by);
        }
        blame.blend(&fired, |blame, fired| if fired > 0.0 { blame } else { 0.0 });
        subject.fired.add(&fired, 1.0);
        subject.blame.add(&blame, 1.0);
        // The facts' rows wait for the step. Touching them now would push the weights that play reads out of the cache.
        subject.blames.push(blame);
        subject.facts.extend_from_slice(facts);
    }

    pub fn step(&mut self, rate: f32) {
        for topic in Topic::ALL {
            let subject = &mut self.subjects[topic as usize];
            if !subject.blames.is_empty() {
                subject.steps += 1.0;
                let warmth = (subject.steps / WARM_UP).min(1.0);
                let stride = Stride { rate: rate * warmth, forgetting: FORGETTING.max(1.0 / subject.steps) };
                accelerated(
                    #[inline(always)]
                    || {
                        let gradient = self.gradient[topic.fact_rows()].as_chunks_mut().0;
                        self.subjects[topic as usize].go_over(gradient, FORGETTING_USUAL.max(stride.forgetting));
                        self.step_facts(topic, stride);
                        self.step_options(topic, stride);
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn step_facts(&mut self, topic: Topic, stride: Stride) {
        // The two knots round a value, with the share of each.
        let between = |value: usize| {
            let knot = (value / KNOT_SPACING).min(KNOTS - 2);
            let past = (value - knot * KNOT_SPACING) as f32 / KNOT_SPACING as f32;
            [(knot, 1.0 - past), (knot + 1, past)]
        };
        let subject = &mut self.subjects[topic as usize];
        let blame = subject.blame.take();
        let mut bias = blame;
        stride.scale(&mut bias, &mut subject.blame_squares, BIAS / topic.facts() as f32);
        for (fact, first) in topic.fact_rows().step_by(Fact::VALUES).enumerate() {
            let (steps, shares) = (&mut self.gradient[first..][..Fact::VALUES], &subject.shares[fact]);
            let (rows, mut knots) = (&mut self.rows[first..][..Fact::VALUES], [Amounts::ZERO; KNOTS]);
            for (value, gradient) in steps.iter_mut().enumerate() {
                gradient.add(&blame, -shares[value]);
                between(value).into_iter().for_each(|(knot, share)| knots[knot].add(gradient, share));
            }
            for (knot, mean_squares) in knots.iter_mut().zip(&mut subject.knot_squares[fact]) {
                stride.scale(knot, mean_squares, 1.0);
            }
            let mut offset = bias;
            for (value, step) in steps.iter_mut().enumerate() {
                stride.scale(step, &mut rows[value].mean_squares, DETAIL);
                between(value).into_iter().for_each(|(knot, share)| step.add(&knots[knot], share));
                offset.add(step, -shares[value]);
            }
            for ((row, step), rounded) in rows.iter_mut().zip(steps).zip(&mut self.net.0[first..]) {
                step.add(&offset, 1.0);
                row.take(step, stride, rounded);
            }
        }
    }

    #[inline(always)]
    fn step_options(&mut self, topic: Topic, stride: Stride) {
        let mut usual = self.subjects[topic as usize].usual_firing;
        *usual.constant() = 0.0;
        for row in topic.option_rows() {
            let step = &mut self.gradient[row];
            let common = *step.constant();
            step.add(&usual, -common);
            stride.scale(step, &mut self.rows[row].mean_squares, OPTIONS);
            *step.constant() = BIAS * *step.constant() - step.dot(&usual);
            self.rows[row].take(step, stride, &mut self.net.0[row]);
        }
    }

    pub fn settle(&mut self, average_uptake: f32, magnet_uptake: f32) {
        self.rows.iter_mut().for_each(|row| row.average.approach(&row.weights, average_uptake));
        self.trail.iter_mut().zip(&self.rows).for_each(|(trail, row)| trail.approach(&row.weights, magnet_uptake));
        self.round_magnet();
    }

    pub fn memory(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = self.rows.iter_mut().flat_map(|row| [&mut row.weights, &mut row.mean_squares, &mut row.average]);
        let subjects = self.subjects.iter_mut().flat_map(Subject::memory);
        rows.chain(&mut self.trail).flat_map(Amounts::each).chain(subjects).chain([&mut self.owed])
    }

    pub fn round_afresh(&mut self) {
        self.net = rounded(self.rows.iter().map(|row| &row.weights));
        self.round_magnet();
    }

    fn round_magnet(&mut self) {
        self.magnet.iter_mut().for_each(|magnet| *magnet = rounded(&self.trail));
    }

    pub fn averaged(&self) -> Net {
        rounded(self.rows.iter().map(|row| &row.average))
    }
}

fn rounded<'a>(rows: impl IntoIterator<Item = &'a Amounts>) -> Net {
    let mut net = Net::silent();
    rows.into_iter().zip(net.0.iter_mut()).for_each(|(row, rounded)| row.round_into(rounded));
    net
}

impl Stride {
    /// Turns a gradient into a step, and takes it into the mean of squares.
    #[inline(always)]
    fn scale(self, gradient: &mut Amounts, mean_squares: &mut Amounts, pace: f32) {
        let rate = self.rate * pace;
        mean_squares
            .blend(gradient, |mean, gradient| mean + (gradient * gradient + LEAST_SQUARE - mean) * self.forgetting);
        gradient.blend(mean_squares, |gradient, mean| gradient * rate / (mean.sqrt() + CAUTION));
    }
}

impl Working {
    /// Uses up a step.
    #[inline(always)]
    fn take(&mut self, step: &mut Amounts, stride: Stride, rounded: &mut Neurons) {
        debug_assert!(step.each().all(|step| step.is_finite()), "rounding would hide this");
        let (kept, most) = (1.0 - DECAY * stride.rate, f32::from(STRONGEST) / ONE);
        self.weights.blend(&step.take(), |weight, step| (weight * kept + step).clamp(-most, most));
        self.weights.round_into(rounded);
    }
}

impl Subject {
    /// Uses up the lessons: adds them to the gradient, which is by fact and value, and notes what is usual.
    #[inline(always)]
    fn go_over(&mut self, gradient: &mut [[Amounts; Fact::VALUES]], forgetting: f32) {
        let lessons = self.blames.len() as f32;
        let note = |usual: &mut f32, lately: f32| *usual += forgetting * (lately / lessons + 1e-7 - *usual);
        let (parts, facts) = (gradient.as_chunks_mut::<FACTS_AT_ONCE>().0, self.facts.as_chunks::<FACTS_AT_ONCE>().0);
        let count = parts.len();
        for (part, (rows, shares)) in parts.iter_mut().zip(self.shares.chunks_mut(FACTS_AT_ONCE)).enumerate() {
            let mut seen = [[0u32; Fact::VALUES]; FACTS_AT_ONCE];
            for (&blame, facts) in self.blames.iter().zip(facts.chunks_exact(count)) {
                for (index, fact) in facts[part].into_iter().enumerate() {
                    rows[index][fact.value()].add(&blame, 1.0);
                    seen[index][fact.value()] += 1;
                }
            }
            let shares = shares.as_flattened_mut().iter_mut();
            shares.zip(seen.as_flattened()).for_each(|(usual, &seen)| note(usual, seen as f32));
        }
        self.usual_firing.each().zip(self.fired.take().each()).for_each(|(usual, fired)| note(usual, *fired));
        self.blames.clear();
        self.facts.clear();
    }

    fn memory(&mut self) -> impl Iterator<Item = &mut f32> {
        let knots = self.knot_squares.as_flattened_mut().iter_mut();
        let amounts = knots.chain([&mut self.usual_firing, &mut self.blame_squares]).flat_map(Amounts::each);
        amounts.chain(self.shares.as_flattened_mut()).chain([&mut self.steps])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Key};
    use crate::learn::curriculum::beginner;

    #[test]
    fn a_lesson_of_no_weight_changes_nothing_even_when_a_whole_one_is_owed() {
        let taught = |lessons: &[f32]| {
            let mut pupil = NetPupil::new(beginner(Key::new(0)).net.unwrap(), &Method::SELF_PLAY);
            let facts = [Fact::default(); Topic::Question.facts()];
            let (firing, _) = pupil.net.think(Topic::Question, &facts);
            // With 1 added, this rounds up to 2.
            pupil.owed = 1f32.next_down();
            lessons.iter().for_each(|&by| pupil.nudge(Topic::Question, &facts, &firing, f32x8::splat(by)));
            pupil.step(0.01);
            pupil.net
        };
        assert!(taught(&[1.0, 0.0]) == taught(&[1.0]));
    }

    #[test]
    fn it_learns_what_no_single_fact_tells() {
        let (mut pupil, mut dice) =
            (NetPupil::new(beginner(Key::new(0)).net.unwrap(), &Method::SELF_PLAY), Dice::seeded(1));
        // One option is wanted where just one of two facts is high, and another where the first is.
        let mut lesson = |pupil: &mut NetPupil| {
            let facts = [(); Topic::Question.facts()].map(|()| Fact::count(dice.below(Fact::VALUES)));
            let [one, other] = [facts[1].value() >= 8, facts[5].value() >= 8];
            let wanted = [one != other, one].map(|wanted| if wanted { 1.0 } else { -1.0 });
            let (firing, log_odds) = pupil.net.think(Topic::Question, &facts);
            let [first, second] = [0, 1].map(|lane| wanted[lane] - f32::from(log_odds.to_array()[lane]) / 256.0);
            pupil.nudge(Topic::Question, &facts, &firing, f32x8::from_array([first, second, 0., 0., 0., 0., 0., 0.]));
            first.abs().max(second.abs())
        };
        let mut errors = Vec::new();
        for _ in 0..600 {
            errors.push((0..64).map(|_| lesson(&mut pupil)).sum::<f32>() / 64.0);
            pupil.step(0.01);
        }
        assert!(errors[0] > 0.9 && errors[599] < 0.2, "{} and then {}", errors[0], errors[599]);
    }
}
