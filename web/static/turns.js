// The table leaves out of a state the turns that this page has, so that a long match costs no more than a short one.

const NOTHING = { turns: [], turns_mark: "none" };
let latest = NOTHING;

// The state from which the next request may go on.
export const lastKnown = () => latest;

// Puts back the turns that were left out. They stay the same objects, which is how a list tells that they are not new.
export function withAllTurns(state, before = NOTHING) {
  latest = { ...state, turns: before.turns.slice(0, state.turns_left_out).concat(state.turns) };
  return latest;
}
