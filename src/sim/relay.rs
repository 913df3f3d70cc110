//! Shares a range of work among threads in chunks, and takes the results back in order.

use super::Halt;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Long enough that handing over costs nothing.
const SHORTEST_CHUNK: Duration = Duration::from_millis(10);
/// Long enough that each of a chunk's policies repays loading into the processor's cache.
const LONGEST_CHUNK: Duration = Duration::from_millis(150);
/// Between those, a chunk takes this part of the time so far, so that little is lost on an interruption.
const CHUNKS_SO_FAR: u32 = 10;

/// One thread's means of doing a chunk.
pub(super) trait Worker {
    type Done: Send;

    /// Gives up, with any error, soon after `abandoned` turns true.
    fn work(&mut self, chunk: Range<u64>, abandoned: &AtomicBool) -> Result<Self::Done, Halt>;
}

/// Does all of `range` on the current rayon pool, and passes each chunk's end and result to `deliver`, in order.
///
/// Chunks grow to suit the cost of the work, up to `largest`, so their bounds must not show in what is made of them.
/// A few wait for delivery at most, so memory is flat.
pub(super) fn relay<W: Worker>(
    range: Range<u64>,
    largest: u64,
    hire: impl Fn() -> W + Sync,
    deliver: impl FnMut(u64, W::Done) -> Result<(), Halt> + Send,
) -> Result<(), Halt> {
    let threads = (rayon::current_num_threads() as u64).min(range.end.saturating_sub(range.start));
    let queue = Queue { delivered: range.start, unclaimed: range, waiting: BTreeMap::new(), deliver, halt: None };
    let relay = Relay { queue: Mutex::new(queue), moved: Condvar::new(), abandoned: AtomicBool::new(false), threads };
    // A plug-in that waits for rayon may have its thread pick up another run, which would wait for the chunk below it.
    let enlisted = Mutex::new(HashSet::new());
    let is_new =
        |_: &usize| enlisted.lock().unwrap_or_else(PoisonError::into_inner).insert(std::thread::current().id());
    (0..threads as usize).into_par_iter().with_max_len(1).filter(is_new).for_each(|_| relay.run(hire(), largest));
    relay.lock().halt.take().map_or(Ok(()), Err)
}

struct Relay<D, F> {
    queue: Mutex<Queue<D, F>>,
    moved: Condvar,
    abandoned: AtomicBool,
    threads: u64,
}

struct Queue<D, F> {
    unclaimed: Range<u64>,
    delivered: u64,
    /// Finished chunks by their start, each with its end.
    waiting: BTreeMap<u64, (u64, D)>,
    deliver: F,
    halt: Option<Halt>,
}

impl<D, F> Relay<D, F> {
    fn lock(&self) -> MutexGuard<'_, Queue<D, F>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn abandon(&self, halt: Halt) {
        self.lock().halt.get_or_insert(halt);
        self.abandoned.store(true, Ordering::Relaxed);
        self.moved.notify_all();
    }

    fn claim(&self, size: u64) -> Option<Range<u64>> {
        let crowded = |queue: &mut Queue<D, F>| queue.halt.is_none() && queue.waiting.len() as u64 > self.threads + 8;
        let mut queue = self.moved.wait_while(self.lock(), crowded).unwrap_or_else(PoisonError::into_inner);
        let Range { start, end } = queue.unclaimed;
        // Chunks shrink towards the end, so that the threads finish together.
        queue.unclaimed.start += size.min((end - start).div_ceil(self.threads));
        (queue.halt.is_none() && start < end).then_some(start..queue.unclaimed.start)
    }
}

impl<D, F: FnMut(u64, D) -> Result<(), Halt>> Relay<D, F> {
    fn run(&self, mut worker: impl Worker<Done = D>, largest: u64) {
        let _guard = AbandonOnPanic(self);
        let (mut size, start) = (1, Instant::now());
        while let Some(chunk) = self.claim(size) {
            let began = Instant::now();
            let done = worker.work(chunk.clone(), &self.abandoned);
            let wanted = (start.elapsed() / CHUNKS_SO_FAR).clamp(SHORTEST_CHUNK, LONGEST_CHUNK);
            size = if began.elapsed() < wanted { (size * 2).min(largest) } else { size - size / 4 };
            if let Err(halt) = done.and_then(|done| self.hand_in(chunk, done)) {
                self.abandon(halt);
            }
        }
    }

    fn hand_in(&self, chunk: Range<u64>, done: D) -> Result<(), Halt> {
        let queue = &mut *self.lock();
        queue.waiting.insert(chunk.start, (chunk.end, done));
        while let Some((end, done)) = queue.waiting.remove(&queue.delivered) {
            (queue.deliver)(end, done)?;
            queue.delivered = end;
        }
        self.moved.notify_all();
        Ok(())
    }
}

/// Without this, the other threads would wait for ever on the chunk of a plug-in that panicked.
struct AbandonOnPanic<'a, D, F>(&'a Relay<D, F>);

impl<D, F> Drop for AbandonOnPanic<'_, D, F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.abandon(Halt::Failed("a thread panicked".into()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lists its chunk, and does something else on meeting item 5,000.
    struct Lister(fn() -> Result<(), Halt>);

    impl Worker for Lister {
        type Done = Vec<u64>;

        fn work(&mut self, chunk: Range<u64>, _: &AtomicBool) -> Result<Vec<u64>, Halt> {
            if chunk.contains(&5000) {
                self.0()?;
            }
            Ok(chunk.collect())
        }
    }

    fn listed(threads: usize, trouble: fn() -> Result<(), Halt>) -> (Vec<u64>, Result<(), Halt>) {
        let mut items = Vec::new();
        let deliver = |_, chunk: Vec<u64>| {
            items.extend(chunk);
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let result = pool.install(|| relay(3..20_000, 64, || Lister(trouble), deliver));
        (items, result)
    }

    #[test]
    fn results_arrive_in_order_on_any_number_of_threads() {
        for threads in [1, 2, 7, 64] {
            assert_eq!(listed(threads, || Ok(())), ((3..20_000).collect(), Ok(())));
        }
    }

    #[test]
    fn a_halt_leaves_a_complete_prefix() {
        let (items, result) = listed(7, || Err(Halt::Interrupted));
        assert_eq!(result, Err(Halt::Interrupted));
        assert!(items.len() < 5000 && items.iter().zip(3..).all(|(&item, expected)| item == expected));
    }

    #[test]
    fn a_plug_in_that_lends_its_thread_to_rayon_hangs_nothing() {
        struct Yielder;

        impl Worker for Yielder {
            type Done = ();

            fn work(&mut self, _: Range<u64>, _: &AtomicBool) -> Result<(), Halt> {
                rayon::yield_now();
                Ok(())
            }
        }

        // The other thread is kept busy, so its run is there to be picked up.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let (busy, done) = (std::sync::Barrier::new(2), std::sync::Barrier::new(2));
        let play = || {
            busy.wait();
            let result = relay(0..1000, 1, || Yielder, |_, ()| Ok(()));
            done.wait();
            result
        };
        assert_eq!(pool.install(|| rayon::join(play, || _ = (busy.wait(), done.wait()))).0, Ok(()));
    }

    #[test]
    #[should_panic(expected = "plug-in")]
    fn a_panic_reaches_the_caller_and_hangs_nothing() {
        let _ = listed(7, || panic!("plug-in"));
    }
}
