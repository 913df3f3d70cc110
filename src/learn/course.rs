//! What a school learns on, and whom it meets there.

use crate::commander::trained::Briefing;
use crate::commander::{Commander, Recruiter};
use crate::dice::Key;
use crate::game::{Attention, Foul, Rulebook};
use crate::scenario::{Player, Scenario};

/// How many guesses at the enemy's secrets a side learns on.
const GUESSES: u64 = 64;

/// A scenario to learn on.
pub(super) struct Course {
    pub book: Rulebook,
    pub briefings: Vec<Briefing>,
}

impl Course {
    pub fn scenario(&self) -> &Scenario {
        self.book.scenario()
    }

    pub fn new(scenario: &Scenario) -> Self {
        Course {
            book: Rulebook::new(scenario),
            briefings: scenario.players().map(|seat| Briefing::new(scenario, seat)).collect(),
        }
    }

    /// What a player may learn on: the scenario itself, or guesses at it if it keeps secrets from that player.
    pub fn open_to(player: Player, scenario: &Scenario, key: Key) -> Vec<Self> {
        let guesses = if scenario.has_secrets_from(player) { GUESSES } else { 1 };
        let imagine = |guess| Course::new(&scenario.imagined_by(player, &mut key.named("guess").with(guess).dice()));
        (0..guesses).map(imagine).collect()
    }
}

/// By course, those that a pupil learns to beat there. Campaigns take them in turn.
pub(super) struct Rivals(Vec<Vec<Box<dyn Commander>>>);

impl Rivals {
    /// The trainings are dealt round the courses, since a commander can be slow to recruit.
    pub fn recruit(recruiter: &dyn Recruiter, seat: Player, courses: &[Course]) -> Result<Self, Foul> {
        let trainings = recruiter.trainings();
        let staff = |(index, course): (usize, &Course)| {
            let dealt = (index % trainings..trainings).step_by(courses.len());
            dealt.map(|training| recruiter.recruit(course.scenario(), seat, training)).collect()
        };
        courses.iter().enumerate().map(staff).collect::<Result<_, _>>().map(Rivals)
    }

    pub fn playing(&mut self, Period { course, campaign }: Period) -> &mut dyn Commander {
        let turn = campaign % self.0[course].len();
        &mut *self.0[course][turn]
    }

    pub fn attention(&self) -> Attention {
        self.0[0][0].attention()
    }
}

/// Which campaign is being played, and on which course.
#[derive(Clone, Copy)]
pub(super) struct Period {
    pub course: usize,
    pub campaign: usize,
}
