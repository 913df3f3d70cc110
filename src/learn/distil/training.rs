//! The tables that commanders train on. Each is made once, however many trainings and variants ask for it.

use super::{Distilled, Scope};
use crate::battle::{self, BattleModel};
use crate::dice::Key;
use crate::scenario::Scenario;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Its errors are far smaller than what would change a commander's mind.
const BATTLES: u64 = 60_000;
const MOST_KEPT: usize = 32;

type Model = Arc<dyn BattleModel>;

struct Request {
    original: Model,
    scope: Scope,
    table: OnceLock<Model>,
}

static RECENT: Mutex<VecDeque<Arc<Request>>> = Mutex::new(VecDeque::new());

/// The scenario with a table in place of each slow battle model, its battlefields' own included.
///
/// Only play is changed: the copy still prints and varies as the original does.
pub(crate) fn for_training(scenario: &Scenario) -> Scenario {
    let mut quick = scenario.clone();
    let fields = quick.terrain.iter_mut().flat_map(|terrain| &mut terrain.fields);
    let own_models = fields.filter_map(|field| field.model.as_mut()).map(|(_, model)| model);
    for model in std::iter::once(&mut quick.model).chain(own_models).filter(|model| model.profile().slow) {
        let Request { original, scope, table } = &*request(model, Scope::of(scenario, model));
        // A thread that waited for others here could pick up a training that waits for this table.
        let distil = || Distilled::on_one_thread(&**original, scope, BATTLES, Key::new(0).named("distil")).model();
        *model = table.get_or_init(distil).clone();
    }
    quick
}

/// An earlier request for the same table, or else a new one.
fn request(model: &Model, scope: Scope) -> Arc<Request> {
    let fingerprint = battle::fingerprint(&**model);
    let is_alike = |other: &Model| {
        Arc::ptr_eq(model, other) || (fingerprint.is_some() && fingerprint == battle::fingerprint(&**other))
    };
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let earlier = recent.iter().position(|request| request.scope == scope && is_alike(&request.original));
    let earlier = earlier.and_then(|place| recent.remove(place));
    let request =
        earlier.unwrap_or_else(|| Arc::new(Request { original: model.clone(), scope, table: OnceLock::new() }));
    recent.push_front(request.clone());
    recent.truncate(MOST_KEPT);
    request
}
