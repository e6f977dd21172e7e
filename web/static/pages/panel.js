// The table's page. What differs from game to game is drawn by games/<game>.js.
import { get } from "../api.js";
import { corrections } from "../corrections.js";
import { $, differs, html, say } from "../dom.js";
import { sourceRemark } from "../replay.js";
import { offerMatches } from "../setup.js";
import { _ } from "../words.js";

const POLL_MS = 150;
const CAMERA_MS = 400;
const RETRY_MS = 1000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const choices = await get("choices");
const game = await import(`../games/${choices.game}.js`);
const parts = game.mount(choices);
const commands = document.querySelectorAll("[data-command]");
let shown = {};

function called(state, player) {
  const name = state.match?.setup.names[player];
  return name ? `${name} (${choices.players[player]})` : choices.players[player];
}

function show(state) {
  if (!differs(state, shown)) return;
  const turn = state.player && _("Turn {turn}: {player}", { turn: state.turn, player: called(state, state.player) });
  say($("turn"), [state.foul && _("Foul"), turn].filter(Boolean).join(". "));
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
  $("resuming").hidden = !state.match?.resuming;
  parts.draw(state);
  shown = state;
}

function turnLine(turn) {
  const remarks = [sourceRemark(turn), ...turn.notices].filter(Boolean);
  const told = turn.how ? html("details", {}, html("summary", {}, turn.told), html("small", {}, turn.how)) : turn.told;
  return html("li", { "data-colour": turn.player }, told, ...remarks.map((text) => html("small", {}, text)));
}

const correct = corrections(game, called, show);

function offer(button) {
  button.onclick = async () => {
    try {
      await correct(button.dataset.command, shown);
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

$("stage").append(parts.board);
$("side").prepend(...parts.cards);
offerMatches(choices, show);
commands.forEach(offer);
follow();
watchCamera();
