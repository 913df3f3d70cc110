mod refusals;
mod reinforcements;
mod round_trips;
