// What a new match of Coder Mindz asks.
import { html } from "../dom.js";
import { row, select, tick } from "../fields.js";
import { _ } from "../words.js";

export function setupFields(choices, last, playing) {
  const [level, first, advanced] = [select(choices.levels, last?.level), select({}), tick(last?.advanced ?? true)];
  const [about, optional] = [html("p", { class: "quiet" }), html("label", { class: "rule" }, advanced, ` ${_("With Advanced cards")}`)];
  const players = () => playing().map(({ player }) => player);
  return {
    above: [row(_("Level"), level), about, optional],
    below: [row(_("Who starts?"), first)],
    refresh() {
      about.textContent = choices.lessons[level.value].new;
      optional.hidden = !choices.optional.includes(level.value);
      first.replaceChildren(...players().map((one) => html("option", { value: one, selected: one === first.value }, choices.players[one])));
    },
    read: () => ({
      level: level.value,
      players: [...new Set([first.value, ...players()])].filter(Boolean),
      advanced: optional.hidden || advanced.checked,
    }),
  };
}

// The next player starts.
export const rematch = ({ players: [first, ...rest], ...setup }) => ({ ...setup, players: [...rest, first], seed: null });
