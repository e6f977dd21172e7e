// amai! in the panel.
import { benchFor } from "../amai/bench.js";
import { handFor } from "../amai/hand.js";
import { systemsFor } from "../amai/systems.js";
import { _ } from "../words.js";

export { entry } from "../amai/entry.js";
export { face } from "../amai/cards.js";

export const computersNeedScreen = true;

export const takeBackRemark = ({ match }) => (match.over && match.setup.screen ? _("What is laid stays, and everybody gets a new hand.") : "");

export const rematch = (setup) => ({ ...setup, seed: null });

// Who starts follows from the names, so there is nothing more to ask.
export const setupFields = (choices, last, playing) => ({
  above: [],
  below: [],
  refresh() {},
  read: () => ({ level: Object.keys(choices.levels)[0], players: playing().map(({ player }) => player) }),
});

// Without `hands`, the match can only be watched.
export function mount(stage, hands) {
  const [systems, bench, hand] = [systemsFor(), benchFor(), handFor(hands)];
  return {
    board: systems.node,
    cards: [bench.node],
    tools: [],
    input: hand.node,
    draw(state) {
      systems.draw(state.match, state.player);
      bench.draw(state);
      hand.draw(state);
    },
  };
}
