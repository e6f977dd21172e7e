// The list of matches, each player's results, and importing.
import { call, get, post } from "../api.js";
import { confirmed } from "../dialog.js";
import { $, button, html, say } from "../dom.js";
import { _, when } from "../words.js";

const MOST_BYTES = 10e6;
let asked = 0;

const complain = ({ message }) => say($("refused"), message);

async function list(after) {
  const mine = ++asked;
  const { matches, more } = await get(`matches?${new URLSearchParams({ search: $("search").value, ...(after && { after }) })}`);
  if (mine !== asked) return;
  $("matches")[after ? "append" : "replaceChildren"](...matches.map(row));
  $("none").hidden = $("matches").children.length > 0;
  $("more").hidden = !more;
  $("more").onclick = () => list(matches.at(-1).id).catch(complain);
}

async function refresh() {
  await list();
  const { results } = await get("results");
  const cells = ({ name, played, won }) => [html("th", { scope: "row" }, name), html("td", {}, played), html("td", {}, won)];
  $("results").replaceChildren(...results.map((one) => html("tr", {}, ...cells(one))));
}

function row(match) {
  const players = match.players.map((player) => match.called[player]).join(", ");
  const ending = match.ranking.length ? _("{player} won", { player: match.called[match.ranking[0]] }) : _("No winner");
  const state = match.over ? ending : match.on_the_table ? _("On the table") : _("Paused");
  const facts = [when(match.started), match.title, _("Turns: {turns}", match), state].join(" · ");
  const resume = () => post("resume", { match: match.id }).then(() => location.assign("/"), complain);
  const remove = () =>
    confirmed(_("Delete the match"), _("The match of {players} and its photos will be gone for good.", { players }), _("Delete"), () =>
      call(`matches/${match.id}`, { method: "DELETE" }).then(refresh),
    );
  const actions = [!match.over && !match.on_the_table && button(_("Resume"), resume, { class: "" }), !match.on_the_table && button(_("Delete"), remove)];
  const link = html("a", { href: `/matches/${match.id}` }, html("strong", {}, players), html("small", {}, facts));
  return html("li", {}, link, html("p", { class: "buttons" }, ...actions));
}

$("search").oninput = () => list().catch(complain);
$("import").onclick = () => $("file").click();
$("file").onchange = async () => {
  const [file] = $("file").files;
  try {
    if (file.size > MOST_BYTES) throw new Error(_("It is larger than 10 MB."));
    const { outcome } = await call("matches", { method: "POST", body: file });
    say($("imported"), outcome === "already_there" ? _("That match is already here.") : _("The match is imported."));
    await refresh();
  } catch ({ message }) {
    say($("imported"), `${file.name}: ${message}`);
  }
  $("file").value = "";
};
refresh().catch(complain);
