// The panel's frame. What differs from game to game is drawn by games/<game>.js.
import { get, post } from "./api.js";
import { $, format, html, say } from "./dom.js";
import { offerMatches } from "./setup.js";

const POLL_MS = 150;
const CAMERA_MS = 400;
const RETRY_MS = 1000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const choices = await get("choices");
const game = await import(`./games/${choices.game}.js`);
const drawGame = game.mount(choices);
const commands = document.querySelectorAll("[data-command]");
let shown = {};

function show(state) {
  const differs = (value, old) => JSON.stringify(value) !== JSON.stringify(old);
  if (!differs(state, shown)) return;
  const { dataset } = $("turn");
  const turn = state.player && format(dataset.text, { turn: state.turn, player: choices.players[state.player] });
  say($("turn"), [state.foul && dataset.foul, turn].filter(Boolean).join(". "));
  for (const key of ["says", "doubt", "warning"]) say($(key), state[key]);
  document.body.classList.toggle("foul", state.foul);
  $("voice").dataset.colour = state.player ?? "";
  for (const lamp of $("lamps").children) lamp.classList.toggle("lit", state.lamps.includes(lamp.dataset.lamp));
  if (differs(state.turns, shown.turns)) $("turns").replaceChildren(...state.turns.map(turnLine).reverse());
  $("turns").hidden = !state.turns.length;
  $("no-turns").hidden = state.turns.length > 0;
  say($("hint-says"), state.hint);
  for (const button of commands) button.hidden = !state.offers.includes(button.dataset.command);
  $("abandon").hidden = !state.turns.length || state.match.over;
  drawGame(state);
  shown = state;
}

function turnLine(turn) {
  const remarks = [$("turns").dataset[turn.source], ...turn.notices].filter(Boolean);
  const told = turn.how ? html("details", {}, html("summary", {}, turn.told), html("small", {}, turn.how)) : turn.told;
  return html("li", { "data-colour": turn.player }, told, ...remarks.map((text) => html("small", {}, text)));
}

function offer(button) {
  button.onclick = async () => {
    if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
    try {
      show(await post(button.dataset.command));
      say($("refused"), "");
    } catch ({ message }) {
      say($("refused"), message);
    }
  };
}

async function follow() {
  for (;;) {
    const state = await get("state").catch(() => null);
    $("offline").hidden = state !== null;
    if (state) show(state);
    await pause(state && !document.hidden ? POLL_MS : RETRY_MS);
  }
}

// Single pictures, one after the other: a video stream would hold one of the server's few threads.
async function watchCamera() {
  const picture = $("camera");
  for (;;) {
    let live = Boolean(shown.camera);
    if (live && !document.hidden) {
      picture.src = `/api/camera.jpg?${Date.now()}`;
      await picture.decode().catch(() => (live = false));
    }
    picture.hidden = !live;
    $("no-camera").hidden = live;
    await pause(CAMERA_MS);
  }
}

offerMatches(choices, show);
commands.forEach(offer);
follow();
watchCamera();
