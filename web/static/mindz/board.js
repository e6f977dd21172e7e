// The board with its pieces.
import { svg } from "../dom.js";
import { _ } from "../words.js";

const PITCH = 40;
// The same heads as in the kit, so that colour is never the only clue.
export const HEADS = {
  turquoise: "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0",
  red: "M-9-12h18q3 0 3 3v18q0 3-3 3h-18q-3 0-3-3v-18q0-3 3-3",
  purple: "M-7.5-12.5h15L14.5 0l-7 12.5h-15L-14.5 0z",
  green: "M-12.5 12V0a12.5 12.5 0 0 1 25 0v12z",
};

export function boardFor({ board, players: names }) {
  const place = (circle) => [(board.circles[circle][0] + 0.5) * PITCH, (board.rows - board.circles[circle][1] - 0.5) * PITCH];
  const at = (circle) => `translate(${place(circle)})`;
  const [loose, traced] = [svg("g"), svg("g")];
  const bots = Object.fromEntries(Object.keys(names).map((colour) => [colour, bot(colour, names[colour])]));
  const links = board.links.map(([a, b]) => {
    const [[x1, y1], [x2, y2]] = [place(a), place(b)];
    return svg("line", { x1, y1, x2, y2 });
  });
  const neurons = Object.keys(board.circles).map((circle) => neuron(board, names, circle, at(circle)));
  const viewBox = `0 0 ${board.columns * PITCH} ${board.rows * PITCH}`;
  const line = (circles) => svg("polyline", { class: "path", points: circles.map(place).join(" ") });
  const mark = (circle) => svg("circle", { class: "mark", r: 17, transform: at(circle) });
  const node = svg("svg", { class: "board", viewBox, role: "img" }, ...links, ...neurons, loose, traced, ...Object.values(bots));

  // While a match is set up again, each piece that is not in its place shows there as an outline.
  function missing(table, { colour, circle, tokens, place: finished, out }) {
    const lacking = tokens.filter((one) => !table.tokens[colour]?.includes(one)).map((one) => token(colour, names[colour], at(one)));
    if (!finished && !out && table.bots[colour] !== circle) lacking.push(svg("g", { transform: at(circle) }, bot(colour, names[colour])));
    return svg("g", { class: "ghost" }, ...lacking);
  }

  function draw(table, match, mover) {
    for (const [colour, piece] of Object.entries(bots)) {
      const circle = table.bots[colour];
      piece.style.display = circle ? "" : "none";
      piece.dataset.circle = circle ?? "";
      piece.classList.toggle("mover", colour === mover);
      if (circle) piece.style.transform = `translate(${place(circle).join("px,")}px)`;
    }
    const standing = Object.entries(table.bots).map(([colour, circle]) => `${names[colour]} ${circle}`);
    node.setAttribute("aria-label", [_("Board"), ...standing].join(", "));
    loose.replaceChildren(
      line(match.path ?? []),
      ...(match.marks ?? []).map(mark),
      ...(match.setting_up ? match.players.map((one) => missing(table, one)) : []),
      ...Object.entries(table.tokens).flatMap(([colour, circles]) => circles.map((circle) => token(colour, names[colour], at(circle)))),
    );
  }

  return { node, draw, trace: (path) => traced.replaceChildren(line(path), ...path.slice(-1).map(mark)) };
}

function neuron(board, names, circle, transform) {
  const ring = svg("circle", { r: 15 });
  for (const [kind, word] of [["start", _("START")], ["end", _("END")]]) {
    const colour = Object.keys(board[kind]).find((one) => board[kind][one] === circle);
    if (!colour) continue;
    const words = [svg("text", { y: -4 }, word), svg("text", { y: 5 }, names[colour])];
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
