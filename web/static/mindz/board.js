// The board with its pieces, turned to the viewer's seat.
import { svg } from "../dom.js";
import { _ } from "../words.js";
import { bot, token } from "./pieces.js";

const PITCH = 40;
const STEP_MS = 380;
const SEAT = "neurotable.seat";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function boardFor({ board, players: names }) {
  const layers = Object.fromEntries(["lit", "ground", "loose", "traced", "bots", "arrows", "targets"].map((name) => [name, svg("g")]));
  const node = svg("svg", { class: "board", role: "group" }, ...Object.values(layers));
  const bots = Object.fromEntries(Object.keys(names).map((colour) => [colour, bot(colour, names[colour])]));
  const again = {}; // what to draw anew when the board is turned
  let quarters = Number(localStorage.getItem(SEAT)) % 4 || 0;
  let told;

  function place(circle) {
    let [x, y, w, h] = [board.circles[circle][0] + 0.5, board.rows - board.circles[circle][1] - 0.5, board.columns, board.rows];
    for (let n = 0; n < quarters; n++) [x, y, w, h] = [y, w - x, h, w];
    return [x * PITCH, y * PITCH];
  }
  const at = (circle) => `translate(${place(circle)})`;
  const moved = (circle) => `translate(${place(circle).join("px,")}px)`;
  const line = (circles) => svg("polyline", { class: "path", points: circles.map(place).join(" ") });
  const mark = (circle) => svg("circle", { class: "mark", r: 17, transform: at(circle) });

  function ground() {
    const [w, h] = quarters % 2 ? [board.rows, board.columns] : [board.columns, board.rows];
    node.setAttribute("viewBox", `0 0 ${w * PITCH} ${h * PITCH}`);
    const links = board.links.map(([a, b]) => svg("path", { class: "link", d: `M${place(a)}L${place(b)}` }));
    layers.ground.replaceChildren(...links, ...Object.keys(board.circles).map((circle) => neuron(board, names, circle, at(circle))));
  }

  function arrow([from, to]) {
    const [[x, y], [toX, toY]] = [place(from), place(to)];
    const [length, degrees] = [Math.hypot(toX - x, toY - y), (Math.atan2(toY - y, toX - x) * 180) / Math.PI];
    const d = `M13-2.5H${length - 14}v-5l12 7.5l-12 7.5v-5H13z`;
    return svg("path", { class: "way-back", d, transform: `translate(${x} ${y}) rotate(${degrees})` });
  }

  // While a match is set up again, each piece that is not in its place shows there as an outline.
  function missing(table, { colour, circle, tokens, place: finished, out }, paint) {
    const lacking = tokens.filter((one) => !table.tokens[colour]?.includes(one)).map((one) => token(colour, names[colour], at(one)));
    if (!finished && !out && table.bots[colour] !== circle) lacking.push(svg("g", { transform: at(circle) }, bot(colour, names[colour], paint)));
    return svg("g", { class: "ghost" }, ...lacking);
  }

  // A Bot that comes with a new verdict walks card by card. Any other glides.
  function move(piece, circle, steps) {
    const from = piece.dataset.circle;
    piece.style.display = circle ? "" : "none";
    piece.dataset.circle = circle ?? "";
    if (circle) piece.style.transform = moved(circle);
    if (!from || !circle || from === circle || calm.matches) return;
    const way = [from, ...(steps.at(-1) === circle ? steps : [circle])];
    piece.animate(way.map((one) => ({ transform: moved(one), easing: "ease-in-out" })), STEP_MS * (way.length - 1));
  }

  function draw(table, match, mover, verdict, paints = {}) {
    again.draw = () => draw(table, match, mover, verdict, paints);
    const steps = verdict?.order && verdict.told !== told ? verdict.order.map((played) => played.bot) : [];
    told = verdict?.told;
    for (const [colour, piece] of Object.entries(bots)) {
      move(piece, table.bots[colour], colour === verdict?.player ? steps : []);
      piece.classList.toggle("mover", colour === mover);
      if (paints[colour]) piece.dataset.paint = paints[colour];
      else delete piece.dataset.paint;
    }
    const called = (colour) => match.players?.find((one) => one.colour === colour)?.name ?? names[colour];
    const standing = Object.entries(table.bots).map(([colour, circle]) => `${called(colour)} ${circle}`);
    node.ariaLabel = [_("Board"), ...standing].join(", ");
    layers.loose.replaceChildren(
      line(match.path ?? []),
      ...(match.marks ?? []).map(mark),
      ...(match.setting_up ? match.players.map((one) => missing(table, one, paints[one.colour])) : []),
      ...Object.entries(table.tokens).flatMap(([colour, circles]) => circles.map((circle) => token(colour, names[colour], at(circle)))),
    );
    layers.arrows.replaceChildren(...(match.way_back?.length ? [arrow(match.way_back)] : []));
  }

  function trace(path) {
    again.trace = () => trace(path);
    layers.traced.replaceChildren(line(path), ...path.slice(-1).map(mark));
  }

  // The table's LED strip, as a glow round each circle.
  function light(colours) {
    again.light = () => light(colours);
    layers.lit.replaceChildren(...Object.entries(colours).map(([circle, fill]) => svg("circle", { class: "led", r: 19, fill, transform: at(circle) })));
  }

  // Circles to tap: [{ circle, label, choose }]
  function offer(targets) {
    again.offer = () => offer(targets);
    const target = ({ circle, label, choose }) => {
      const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), choose());
      return svg("circle", { class: "target", r: 18.5, transform: at(circle), role: "button", tabindex: 0, "aria-label": label, onclick: choose, onkeydown });
    };
    layers.targets.replaceChildren(...targets.map(target));
  }

  function turn() {
    localStorage.setItem(SEAT, (quarters = (quarters + 1) % 4));
    ground();
    for (const job of Object.values(again)) job();
  }

  for (const [name, layer] of Object.entries(layers)) if (name !== "targets") layer.ariaHidden = "true";
  layers.bots.append(...Object.values(bots));
  ground();
  return { node, draw, trace, light, offer, turn };
}

function neuron(board, names, circle, transform) {
  const ring = svg("circle", { r: 15 });
  for (const kind of ["start", "end"]) {
    const colour = Object.keys(board[kind]).find((one) => board[kind][one] === circle);
    if (!colour) continue;
    const words = [svg("text", { y: -4 }, kind.toUpperCase()), svg("text", { y: 5 }, names[colour])];
    return svg("g", { class: `neuron home ${kind}`, "data-colour": colour, transform }, ring, ...words);
  }
  const safe = board.safe.includes(circle);
  const word = safe && svg("text", { class: "word", y: -4 }, "SAFE");
  return svg("g", { class: safe ? "neuron safe" : "neuron", transform }, ring, word, svg("text", { y: safe ? 4 : 0 }, circle));
}
