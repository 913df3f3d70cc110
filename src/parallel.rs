//! Sharing a few long jobs among threads. Rayon's machinery is compiled afresh for each use, so these share one.

use rayon::prelude::*;
use std::sync::Mutex;

/// Does `job` for each item on the current rayon pool, and keeps their order. A failure soon stops further jobs.
pub(crate) fn try_each<I: Send, T: Send, E: Send>(
    items: impl IntoIterator<Item = I>,
    job: impl Fn(I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    const UNSHARED: &str = "a slot has one job, and its panic is passed on";
    let slots: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    while_all_succeed(slots.len(), &|index| {
        let (item, result) = &mut *slots[index].lock().expect(UNSHARED);
        *result = item.take().map(&job);
        matches!(result, Some(Ok(_)))
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().expect(UNSHARED).1).collect()
}

/// The same for jobs that may be called off.
pub(crate) fn each_or_none<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    job: impl Fn(I) -> Option<T> + Sync,
) -> Option<Vec<T>> {
    try_each(items, |item| job(item).ok_or(())).ok()
}

fn while_all_succeed(count: usize, job: &(dyn Fn(usize) -> bool + Sync)) {
    (0..count).into_par_iter().with_max_len(1).all(job);
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering};

    fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
    }

    #[test]
    fn results_keep_their_order() {
        let doubled = on_threads(4, || each_or_none(0..500, |number| Some(2 * number)));
        assert_eq!(doubled, Some((0..1000).step_by(2).collect()));
    }

    #[test]
    fn a_failure_is_passed_on_and_stops_the_jobs_that_have_yet_to_start() {
        let started = AtomicUsize::new(0);
        let job = |number| {
            started.fetch_add(1, Ordering::Relaxed);
            if number == 7 { Err("seven") } else { Ok(number) }
        };
        assert_eq!(on_threads(1, || try_each(0..500, job)), Err("seven"));
        assert_eq!(started.swap(0, Ordering::Relaxed), 8);
        assert_eq!(on_threads(4, || try_each(0..500, job)), Err("seven"));
    }
}
