// The "New match" dialog.
import { post } from "./api.js";
import { $, html } from "./dom.js";

export function offerMatches(choices, started) {
  const dialog = $("setup");
  const form = dialog.querySelector("form");
  const error = form.querySelector(".error");
  const chosen = (name) => new FormData(form).getAll(name);

  function followChoices() {
    $("advanced").hidden = !choices.optional.includes(form.elements.level.value);
    for (const player in choices.players) {
      for (const field of ["seat", "name"]) form.elements[`${field}-${player}`].disabled = !chosen("player").includes(player);
    }
    const { value } = form.elements.first;
    const options = chosen("player").map((player) => html("option", { value: player }, choices.players[player]));
    form.elements.first.replaceChildren(...options);
    if (chosen("player").includes(value)) form.elements.first.value = value;
  }

  $("new-match").onclick = () => {
    error.textContent = "";
    followChoices();
    dialog.showModal();
  };
  form.onchange = followChoices;
  form.elements.cancel.onclick = () => dialog.close();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const players = [...new Set([...chosen("first"), ...chosen("player")])];
    const seats = players.map((player) => [player, form.elements[`seat-${player}`].value]);
    const setup = {
      level: form.elements.level.value,
      players,
      house_rules: chosen("rule"),
      advanced: $("advanced").hidden || form.elements.advanced.checked,
      names: Object.fromEntries(players.map((player) => [player, form.elements[`name-${player}`].value])),
      computers: Object.fromEntries(seats.filter(([, kind]) => kind)),
    };
    try {
      started(await post("match", setup));
      dialog.close();
    } catch ({ message }) {
      error.textContent = message;
    }
  };
}
