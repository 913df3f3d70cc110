//! How the last boxes in each column went, which is the plainest sign of where the enemy is weak.

use super::{BoxResult, Front};
use crate::battle::Flag;
use crate::scenario::MAX_COLUMNS;

/// What came of a box, as one coalition sees it. Stored policies depend on the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meeting {
    /// Only one side was there, or no box has been settled yet.
    None,
    Drew,
    Won,
    Lost,
    Withdrew,
    WasCalled,
    BothWithdrew,
    EnemyWithdrew,
    BothBluffed,
    CalledBluff,
}

impl Meeting {
    #[inline(always)]
    pub fn enemy_gave_way(self) -> bool {
        (self == Meeting::EnemyWithdrew) | (self == Meeting::BothWithdrew)
    }
}

/// By result: for the coalition that had the better of it, and for the other.
const MEETINGS: [[Meeting; 2]; BoxResult::ALL.len()] = {
    let mut meetings = [[Meeting::None; 2]; BoxResult::ALL.len()];
    meetings[BoxResult::BothWithdrew as usize] = [Meeting::BothWithdrew; 2];
    meetings[BoxResult::BothBluffed as usize] = [Meeting::BothBluffed; 2];
    meetings[BoxResult::Draw as usize] = [Meeting::Drew; 2];
    meetings[BoxResult::Withdrawal as usize] = [Meeting::EnemyWithdrew, Meeting::Withdrew];
    meetings[BoxResult::CalledBluff as usize] = [Meeting::CalledBluff, Meeting::WasCalled];
    meetings[BoxResult::Win as usize] = [Meeting::Won, Meeting::Lost];
    meetings[BoxResult::Rout as usize] = [Meeting::Won, Meeting::Lost];
    meetings
};

/// A power of two, so that an index needs no test.
const COLUMNS: usize = MAX_COLUMNS.next_power_of_two();

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Meetings {
    /// By domain and column, four bits for each of the last two boxes: its result, and who had the better of it.
    recent: [[u8; COLUMNS]; 2],
    /// Whether a side has left any box to the other, or both have left one empty.
    pub any_gap: bool,
}

impl Meetings {
    #[inline(always)]
    pub fn note(&mut self, front: Front, result: BoxResult, winner: Option<Flag>) {
        let recent = &mut self.recent[front.domain as usize][front.place.column.index() % COLUMNS];
        *recent = *recent << 4 | (result as u8) << 1 | u8::from(winner == Some(Flag::Second));
        self.any_gap |= result == BoxResult::Unopposed;
    }

    /// The last in a front's column, and the one before.
    #[inline(always)]
    pub fn recall(&self, front: Front, flag: Flag) -> [Meeting; 2] {
        let recent = usize::from(self.recent[front.domain as usize][front.place.column.index() % COLUMNS]);
        [recent & 15, recent >> 4].map(|noted| MEETINGS.as_flattened()[noted ^ flag.index()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Place;

    #[test]
    fn each_side_recalls_the_last_two_boxes_of_a_column_from_its_own_side() {
        let front = |column| Front { place: Place::new(0, column), ..Front::default() };
        let mut meetings = Meetings::default();
        meetings.note(front(1), BoxResult::Draw, None);
        meetings.note(front(1), BoxResult::Rout, Some(Flag::First));
        meetings.note(front(1), BoxResult::Withdrawal, Some(Flag::Second));
        assert_eq!(meetings.recall(front(1), Flag::First), [Meeting::Withdrew, Meeting::Won]);
        assert_eq!(meetings.recall(front(1), Flag::Second), [Meeting::EnemyWithdrew, Meeting::Lost]);
        assert_eq!(meetings.recall(front(0), Flag::Second), [Meeting::None; 2]);
        assert!(!meetings.any_gap);
    }
}
