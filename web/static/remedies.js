// The corrections in the banner: only those that fit what the table has just said.
import { button } from "./dom.js";
import { _ } from "./words.js";

function remedies({ foul, offers }) {
  if (offers.includes("go-on")) return foul ? { "missed-turn": _("The camera missed a turn") } : { "go-on": _("Go on from here") };
  if (!foul) return {};
  return {
    ...(offers.includes("let-stand") && { "let-stand": _("Let the move stand") }),
    ...(offers.includes("take-back") && { "turn-again": _("Play this turn again") }),
  };
}

export function showRemedies(place, state, choose) {
  const fitting = Object.entries(remedies(state));
  const names = fitting.map(([name]) => name).join(" ");
  if (place.dataset.remedies === names) return; // a button that is made anew would lose a tap
  place.dataset.remedies = names;
  place.replaceChildren(...fitting.map(([name, title]) => button(title, () => choose(name))));
}
