// The "New match" dialog.
import { post } from "./api.js";
import { $, html } from "./dom.js";

export function offerMatches(choices, started) {
  const dialog = $("setup");
  const form = dialog.querySelector("form");
  const error = form.querySelector(".error");
  const chosen = (name) => new FormData(form).getAll(name);

  function listStarters() {
    const { value } = form.elements.first;
    const options = chosen("player").map((player) => html("option", { value: player }, choices.players[player]));
    form.elements.first.replaceChildren(...options);
    if (chosen("player").includes(value)) form.elements.first.value = value;
  }

  $("new-match").onclick = () => {
    error.textContent = "";
    listStarters();
    dialog.showModal();
  };
  form.querySelector("fieldset").onchange = listStarters;
  form.elements.cancel.onclick = () => dialog.close();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const players = [...new Set([...chosen("first"), ...chosen("player")])];
    try {
      started(await post("match", { level: chosen("level")[0], players, house_rules: chosen("rule") }));
      dialog.close();
    } catch ({ message }) {
      error.textContent = message;
    }
  };
}
