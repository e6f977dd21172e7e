// Coder Mindz: the board with its pieces, the tray, and the players.
import { $, format, html, svg } from "../dom.js";
import { debuggerFor } from "./mindz-program.js";

const PITCH = 40;
// The same heads as in the kit, so that colour is never the only clue.
const HEADS = {
  turquoise: "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0",
  red: "M-9-12h18q3 0 3 3v18q0 3-3 3h-18q-3 0-3-3v-18q0-3 3-3",
  purple: "M-7.5-12.5h15L14.5 0l-7 12.5h-15L-14.5 0z",
  green: "M-12.5 12V0a12.5 12.5 0 0 1 25 0v12z",
};
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function mount({ board, players: names }) {
  const place = (circle) => [(board.circles[circle][0] + 0.5) * PITCH, (board.rows - board.circles[circle][1] - 0.5) * PITCH];
  const at = (circle) => `translate(${place(circle)})`;
  const loose = svg("g");
  const bots = Object.fromEntries(Object.keys(names).map((colour) => [colour, bot(colour, names[colour])]));
  const links = board.links.map(([a, b]) => {
    const [[x1, y1], [x2, y2]] = [place(a), place(b)];
    return svg("line", { x1, y1, x2, y2 });
  });
  const neurons = Object.keys(board.circles).map((circle) => neuron(board, names, circle, at(circle)));
  const viewBox = `0 0 ${board.columns * PITCH} ${board.rows * PITCH}`;
  const trace = svg("g");
  const line = (circles) => svg("polyline", { class: "path", points: circles.map(place).join(" ") });
  const mark = (circle) => svg("circle", { class: "mark", r: 17, transform: at(circle) });
  const showProgram = debuggerFor(board, (path) => trace.replaceChildren(line(path), ...path.slice(-1).map(mark)));
  const picture = svg("svg", { viewBox, role: "img" }, ...links, ...neurons, loose, trace, ...Object.values(bots));
  $("stage").append(picture);

  return (state) => {
    const table = state.table ?? { bots: {}, tokens: {}, cards: [], function: [], die: null };
    for (const [colour, piece] of Object.entries(bots)) {
      const circle = table.bots[colour];
      piece.style.display = circle ? "" : "none";
      piece.dataset.circle = circle ?? "";
      piece.classList.toggle("mover", colour === state.player);
      if (circle) piece.style.transform = `translate(${place(circle).join("px,")}px)`;
    }
    const standing = Object.entries(table.bots).map(([colour, circle]) => `${names[colour]} ${circle}`);
    picture.setAttribute("aria-label", [$("stage").ariaLabel, ...standing].join(", "));
    loose.replaceChildren(
      line(state.match?.path ?? []),
      ...(state.match?.marks ?? []).map(mark),
      ...Object.entries(table.tokens).flatMap(([colour, circles]) => circles.map((circle) => token(colour, names[colour], at(circle)))),
    );
    showTray(state.match?.dealt ?? table);
    showProgram(state.match?.program ?? null);
    $("players").replaceChildren(...(state.match?.players ?? []).map((one) => player(one, state.player)));
  };
}

function neuron(board, names, circle, transform) {
  const ring = svg("circle", { r: 15 });
  for (const kind of ["start", "end"]) {
    const colour = Object.keys(board[kind]).find((one) => board[kind][one] === circle);
    if (!colour) continue;
    const words = [svg("text", { y: -4 }, $("stage").dataset[kind]), svg("text", { y: 5 }, names[colour])];
    return svg("g", { class: `neuron home ${kind}`, "data-colour": colour, transform }, ring, ...words);
  }
  return svg("g", { class: board.safe.includes(circle) ? "neuron safe" : "neuron", transform }, ring, svg("text", {}, circle));
}

function bot(colour, name) {
  const eyes = [-4.5, 4.5].flatMap((cx) => [
    svg("circle", { class: "eye", cx, cy: -4, r: 3.2 }),
    svg("circle", { cx, cy: -3.8, r: 1 }),
  ]);
  const parts = [svg("circle", { class: "halo", r: 21 }), svg("path", { class: "head", d: HEADS[colour] })];
  return svg("g", { class: "bot", "data-colour": colour }, ...parts, ...eyes, svg("text", { y: 5.5 }, name));
}

const token = (colour, name, transform) =>
  svg("g", { class: "token", "data-colour": colour, transform }, svg("circle", { r: 10 }), svg("text", {}, name));

function showTray(table) {
  const { dataset } = $("tray");
  const card = (kind) => (one) => html("span", { class: kind, "data-colour": one.colour }, one.name);
  const cards = [...table.cards.map(card("code")), ...table.function.map(card("code function"))];
  const rolled = table.die ? [die(table.die, format(dataset.die, { face: table.die }))] : [];
  $("tray").replaceChildren(...rolled, ...(cards.length ? cards : [html("span", { class: "quiet" }, dataset.empty)]));
}

function die(face, label) {
  const pips = PIPS[face].map((n) => svg("circle", { cx: (n % 3) - 1, cy: Math.floor(n / 3) - 1, r: 0.36 }));
  const body = svg("rect", { x: -1.9, y: -1.9, width: 3.8, height: 3.8, rx: 0.7 });
  return svg("svg", { viewBox: "-2.1 -2.1 4.2 4.2", role: "img", "aria-label": label }, body, ...pips);
}

function player(one, mover) {
  const { dataset } = $("players");
  const racing = [
    one.computer && dataset.computer,
    one.needs_shoot && dataset.shoot,
    one.tokens.length && format(dataset.tokens, { count: one.tokens.length }),
    one.function.length && format(dataset.function, { cards: one.function.join(" → ") }),
  ];
  const facts = one.place ? [format(dataset.place, one)] : one.out ? [dataset.out] : racing.filter(Boolean);
  const attributes = { class: one.colour === mover ? "chip mover" : "chip", "data-colour": one.colour };
  return html("li", attributes, `${one.name} `, html("small", {}, facts.join(", ")));
}
