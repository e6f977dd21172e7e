// Teaching the table a boxed board.
import { post } from "../api.js";
import { confirmed } from "../dialog.js";
import { button, html } from "../dom.js";
import { _ } from "../words.js";
import { liveView } from "./camera.js";
import { cornersOn } from "./corners.js";
import { circleAt, gridFor, placeOf } from "./grid.js";
import { beside, tiles } from "./parts.js";
import { setup } from "./setup.js";

const photos = {};
let grid = null;
let marks = null;

const applies = () => setup.teaching;
const ready = () => grid !== null;
const address = (which) => `/api/guide/photo.jpg?which=${which}&at=${Date.now()}`;
const toggle = (set, item) => set.delete(item) || set.add(item);
const homeAt = (circle) => [...marks.homes].find(([, at]) => at === circle)?.[0];
const homeName = (home) => `${home.split(" ")[0].toUpperCase()} ${setup.offer.bots[home.split(" ")[1]]}`;

function take(found) {
  grid = { ...found, picture: address("grid") };
  // `homes` leads from "start red" to a circle, and `cut` holds "a1 b2".
  marks = { circles: new Set(grid.circles.map(([x, y]) => circleAt(x, y, grid.rows))), safe: new Set(), homes: new Map(), cut: new Set() };
}

function free(circle) {
  marks.safe.delete(circle);
  marks.homes.delete(homeAt(circle));
}

function look(circle) {
  const home = homeAt(circle);
  if (!marks.circles.has(circle)) return { kind: "none", label: _("no circle") };
  if (marks.safe.has(circle)) return { kind: "safe", label: "SAFE", sign: "★" };
  if (!home) return { kind: "bare", label: _("circle") };
  const [kind, colour] = home.split(" ");
  return { kind, colour, label: homeName(home), sign: setup.offer.bots[colour] };
}

export const photosStep = {
  id: "photos",
  title: _("Take two photos"),
  lead: _("Keep the board, the camera and the light the same for both, and hands out of view."),
  applies,
  open({ attempt, signal }) {
    const view = liveView(signal);
    function shot(which, what, label) {
      const picture = html("img", { alt: _("Taken"), src: photos[which], hidden: !photos[which] });
      const snap = () => attempt(async () => {
        await post("guide/photo", { which });
        picture.src = photos[which] = address(which);
        picture.hidden = false;
        if (which === "empty") grid = null;
      });
      return html("div", { class: "shot" }, html("p", {}, what), button(label, snap), picture);
    }
    return {
      content: [beside(view.node,
        shot("empty", _("1. Take everything off the board."), _("Take the first photo")),
        shot("setup", _("2. Stand all four Bots on their STARTs."), _("Take the second photo")))],
      show: view.show,
      leave() {
        if (!photos.empty || !photos.setup) throw new Error(_("Take both photos of the board first."));
      },
    };
  },
};

export const circlesStep = {
  id: "circles",
  title: _("Are these the circles?"),
  lead: _("Every circle of your board needs a ring. Tap a place to add or remove one."),
  applies,
  ready: () => photos.empty && photos.setup,
  async open({ attempt, run }) {
    const box = html("div");
    const askCorners = () => box.replaceChildren(cornersOn(photos.empty, attempt, (found) => {
      take(found);
      confirm();
      box.querySelector("button").focus();
    }));
    function confirm() {
      const count = html("p", { class: "tally", role: "status" });
      const tell = () => (count.textContent = _("Circles: {count}", { count: marks.circles.size }));
      const tap = (circle) => {
        toggle(marks.circles, circle);
        free(circle);
        tell();
      };
      tell();
      box.replaceChildren(beside(gridFor(grid, (circle) => ({ ...look(circle), ...(marks.circles.has(circle) && { kind: "ring", sign: "", pressed: true }) }), tap), count,
        html("p", {}, _("Is a row missing, or do the rings not fit?")),
        html("p", {}, button(_("Show the corners myself"), () => {
          askCorners();
          box.querySelector("button").focus();
        }))));
    }
    if (!grid) await run(async () => take(await post("guide/circles")));
    (grid ? confirm : askCorners)();
    return {
      content: [box],
      leave() {
        if (!grid) throw new Error(_("Put one mark on each of the four corners of the grid."));
      },
    };
  },
};

export const safeStep = {
  id: "safe",
  title: _("Tap the SAFE circles"),
  lead: _("They have a grey ring. Tap one again to undo it."),
  applies,
  ready,
  open() {
    const count = html("p", { class: "tally", role: "status" });
    const tell = () => (count.textContent = _("SAFE circles: {count}", { count: marks.safe.size }));
    function tap(circle) {
      if (!marks.circles.has(circle)) return;
      marks.homes.delete(homeAt(circle));
      toggle(marks.safe, circle);
      tell();
    }
    tell();
    return { content: [beside(gridFor(grid, (circle) => ({ ...look(circle), pressed: marks.safe.has(circle) }), tap), count)] };
  },
};

export const homesStep = {
  id: "homes",
  title: _("Tap each START and END"),
  lead: _("Each Bot has a START and an END in its own colour. To change one, pick it and tap again."),
  applies,
  ready,
  open({ forgive }) {
    const homes = Object.keys(setup.offer.bots).flatMap((colour) => [`start ${colour}`, `end ${colour}`]);
    const missing = () => homes.find((home) => !marks.homes.has(home));
    const prompt = html("p", { class: "tally", role: "status" });
    const options = homes.map((value) => ({ value, label: homeName(value), colour: value.split(" ")[1] }));
    const picker = tiles(_("What to mark"), options, null, pick, "small pairs");
    let chosen;
    function pick(home) {
      chosen = home;
      for (const input of picker.elements) input.checked = input.value === home;
      prompt.textContent = home ? _("Now tap: {what}", { what: homeName(home) }) : _("All are marked.");
      prompt.dataset.colour = home?.split(" ")[1] ?? "";
    }
    function tap(circle) {
      if (!chosen || !marks.circles.has(circle)) return;
      free(circle);
      marks.homes.set(chosen, circle);
      pick(missing());
      forgive();
    }
    pick(missing());
    return {
      content: [prompt, beside(gridFor(grid, (circle) => ({ ...look(circle), pressed: Boolean(homeAt(circle)) }), tap), picker)],
      leave() {
        if (missing()) throw new Error(_("Still to mark: {what}", { what: homeName(missing()) }));
      },
    };
  },
};

function neighbours(a, b) {
  const [p, q] = [placeOf(a, grid.rows), placeOf(b, grid.rows)];
  return Math.max(Math.abs(p[0] - q[0]), Math.abs(p[1] - q[1])) === 1;
}

function mayReplace() {
  const text = _("New matches will be played on this board. Paused matches keep their own, and you can still resume them.");
  return new Promise((resolve) => {
    const box = confirmed(_("Replace the board that you taught before?"), text, _("Replace"), () => resolve(true));
    box.addEventListener("close", () => resolve(false));
  });
}

export const linksStep = {
  id: "links",
  title: _("Are any lines missing?"),
  lead: _("If two neighbours have no line between them on your board, tap one and then the other. If none is missing, go on."),
  label: _("Learn my board"),
  applies,
  ready,
  open() {
    const cuts = () => [...marks.cut].map((pair) => pair.split(" ")).filter((pair) => pair.every((circle) => marks.circles.has(circle)));
    const list = html("p", { class: "tally", role: "status" });
    const tell = () => (list.textContent = _("Missing lines: {lines}", { lines: cuts().map((pair) => pair.join("–")).join(", ") || 0 }));
    let first = null;
    function tap(circle) {
      if (!marks.circles.has(circle)) return;
      const pair = first && neighbours(first, circle);
      if (pair) toggle(marks.cut, [first, circle].sort().join(" "));
      first = pair || first === circle ? null : circle;
      tell();
    }
    const homes = (kind) => Object.fromEntries(Object.keys(setup.offer.bots).map((colour) => [colour, marks.homes.get(`${kind} ${colour}`)]));
    const looks = (circle) => ({ ...look(circle), ...(circle === first && { kind: "held", pressed: true }) });
    tell();
    return {
      content: [beside(gridFor(grid, looks, tap, cuts), list)],
      async leave() {
        if (setup.offer.learnt && !(await mayReplace())) throw new Error(_("The earlier board is kept."));
        const { columns, rows } = grid;
        await post("guide/board", { columns, rows, circles: [...marks.circles], safe: [...marks.safe], start: homes("start"), end: homes("end"), cut: cuts() });
        // The table has dropped its photos.
        delete photos.empty;
        delete photos.setup;
        grid = null;
      },
    };
  },
};
