//! The settings of the learning rule.

use crate::commander::trained::Lore;

#[derive(Clone, Copy, Debug)]
pub(super) struct Method {
    /// Campaigns between steps.
    pub batch: u64,
    /// The size of a step, in doublings of the odds, at the start and at the end.
    pub rates: (f32, f32),
    /// What that is multiplied by for the network, and for the table.
    pub net_pace: f32,
    pub table_pace: f32,
    /// The chance that a seat has a [whim](super::whim), at the start and at the end.
    pub whims: (f32, f32),
    /// In the table, gradients well below this take smaller steps, so that rare situations aren't learnt from a few campaigns.
    pub caution: f32,
    /// How much a turn's worth rests on what really followed, against the judge's opinion of the next (lambda).
    pub patience: f32,
    pub judge_rate: f32,
    /// By topic: the score that a decision gives up for each doubling of its odds, at the start. It keeps play mixed.
    pub temperatures: [f32; 5],
    /// The share of that which is left at the end.
    pub cooling: f32,
    /// The share of the training that the final average spans.
    pub memory: f32,
    /// The same for each doubling away from the magnet, as a multiple of the starting temperature. It damps the
    /// circling of self-play without biasing where play ends up, since the magnet follows.
    pub stiffness: f32,
    /// The campaigns that the magnet lags by.
    pub lag: f32,
    /// Whether the magnet has a network of its own, which doubles the thinking. If not, it holds only the table.
    pub holds_net: bool,
}

/// The score that a decision gives up for each doubling of its odds: from even ones, and from the magnet's.
#[derive(Clone, Copy, Default)]
pub(super) struct Penalty {
    pub certainty: f32,
    pub change: f32,
}

/// By topic.
pub(super) type Penalties = [Penalty; 5];

/// A setting when this share of the training is done.
pub(super) fn between((start, end): (f32, f32), done: f32) -> f32 {
    start + (end - start) * done
}

impl Method {
    /// When this share of the training is done.
    pub fn penalties(&self, done: f32) -> Penalties {
        let warmth = between((1.0, self.cooling), done);
        self.temperatures.map(|start| Penalty { certainty: start * warmth, change: start * self.stiffness })
    }

    /// Only its first part, with no whims to draw a challenger away from the opening that it is trying.
    pub fn for_trial(self) -> Method {
        const DONE: f32 = 0.3;
        let (rates, cooling) = ((self.rates.0, between(self.rates, DONE)), between((1.0, self.cooling), DONE));
        Method { rates, cooling, whims: (0.0, 0.0), ..self }
    }

    /// A judge that can use its network is right enough for a lesson to rest more on its opinion and less on luck.
    pub fn judged_by(self, lore: &Lore, sides: usize) -> Method {
        if lore.judge_net_for(sides).is_some() { Method { patience: 0.6, judge_rate: 0.004, ..self } } else { self }
    }

    /// Self-play for so many campaigns. At the usual batch, the noise in each step would keep a long training from
    /// settling, and it would have time to forget the openings that it dropped.
    pub fn self_play(campaigns: u64) -> Method {
        let (usual, batch) = (Method::SELF_PLAY, (campaigns / 1000).min(1024));
        if batch > usual.batch { Method { batch, whims: (usual.whims.0, 0.1), ..usual } } else { usual }
    }

    const fn last_temperatures(self) -> [f32; 5] {
        let (mut temperatures, mut topic) = (self.temperatures, 0);
        while topic < temperatures.len() {
            temperatures[topic] *= self.cooling;
            topic += 1;
        }
        temperatures
    }

    /// The table's rows start from nothing and are seldom read, so they take longer steps.
    pub const SELF_PLAY: Method = Method {
        batch: 128,
        rates: (0.09, 0.035),
        net_pace: 0.1,
        table_pace: 2.0,
        whims: (0.2, 0.0),
        caution: 0.1,
        patience: 0.8,
        judge_rate: 0.01,
        temperatures: [0.006, 0.0015, 0.0025, 0.0006, 0.0006],
        cooling: 0.3,
        memory: 0.4,
        stiffness: 0.0,
        lag: 60_000.0,
        holds_net: false,
    };

    /// A short course after a policy that is already good. Long steps and whims would shake it about by more than most
    /// changes to a scenario are worth, so it goes on as gently as self-play ended.
    pub const ADAPTING: Method = Method {
        rates: (0.05, 0.03),
        whims: (0.0, 0.0),
        temperatures: Method::SELF_PLAY.last_temperatures(),
        cooling: 1.0,
        memory: 0.7,
        stiffness: 12.0,
        lag: 8000.0,
        ..Method::SELF_PLAY
    };

    /// A tiny game has few decisions, each of which matters a great deal, so self-play circles widely unless it is held
    /// back. Short steps do most of that, since a stiffer magnet would leave slight mistakes uncorrected.
    pub const TINY_SELF_PLAY: Method = Method {
        batch: 256,
        rates: (0.04, 0.01),
        net_pace: 0.0,
        table_pace: 1.0,
        whims: (0.4, 0.04),
        caution: 0.03,
        patience: 1.0,
        temperatures: [0.0125; 5],
        cooling: 0.2,
        memory: 0.3,
        stiffness: 2.5,
        ..Method::SELF_PLAY
    };

    /// Most of a small game's situations are rare, and without caution their rows would learn mere luck.
    pub const SMALL_SELF_PLAY: Method =
        Method { net_pace: 0.3, caution: 0.7, stiffness: 1.5, holds_net: true, ..Method::TINY_SELF_PLAY };

    /// The rivals stand still, so steps can be long, and in the end there is no need to mix.
    pub const CHALLENGE: Method = Method {
        rates: (0.12, 0.02),
        net_pace: 0.15,
        table_pace: 1.0,
        whims: (0.2, 0.0),
        patience: 0.9,
        temperatures: [0.003, 0.001, 0.0005, 0.0005, 0.0005],
        cooling: 0.02,
        memory: 0.05,
        ..Method::SELF_PLAY
    };

    pub const SMALL_CHALLENGE: Method = Method {
        batch: 64,
        net_pace: 0.1,
        rates: (0.065, 0.025),
        whims: (0.4, 0.0),
        patience: 1.0,
        temperatures: [0.03; 5],
        ..Method::CHALLENGE
    };
}
