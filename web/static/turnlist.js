// The list of turns on the table's page, the latest first.
import { differs, html } from "./dom.js";
import { sourceRemark } from "./replay.js";

// The lines come in lists of this many, and the browser does no work for a list that is scrolled out of view.
const LINES_A_LIST = 25;

// Gives a function that shows a state's turns, and draws only those that have changed.
export function turnList(box) {
  let shown = [];

  function removeLatest() {
    const list = box.firstElementChild;
    list.firstElementChild.remove();
    if (!list.childElementCount) list.remove();
  }

  function add(item) {
    if (!box.firstElementChild || box.firstElementChild.childElementCount === LINES_A_LIST) box.prepend(html("ol"));
    box.firstElementChild.prepend(item);
  }

  return ({ turns, match }) => {
    const kept = inCommon(shown, turns);
    for (let count = shown.length; count > kept; count--) removeLatest();
    for (const turn of turns.slice(kept)) add(line(turn, match.setup));
    shown = turns;
  };
}

// How many turns both begin with. Where they share an object, they share all that came before it.
function inCommon(old, turns) {
  const most = Math.min(old.length, turns.length);
  let count = most;
  while (count > 0 && old[count - 1] !== turns[count - 1]) count--;
  while (count < most && !differs(old[count], turns[count])) count++;
  return count;
}

function line(turn, setup) {
  const remarks = [sourceRemark(turn, setup), ...turn.notices].filter(Boolean);
  const told = turn.how ? html("details", {}, html("summary", {}, turn.told), html("small", {}, turn.how)) : turn.told;
  return html("li", { value: turn.turn, "data-colour": turn.player }, told, ...remarks.map((text) => html("small", {}, text)));
}
