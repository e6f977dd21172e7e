// An Autonomous program as code. It follows the Bot during a call, and can be stepped through afterwards.
import { button, differs, html } from "../dom.js";
import { _ } from "../words.js";

export function debuggerFor(board, drawPath) {
  const list = html("ol", { tabindex: 0, "aria-label": _("Program") });
  const step = (by) => () => pointAt(Math.min(Math.max(current + by, -1), program.lines.length - 1));
  const buttons = html("p", { class: "offers" }, button(_("Step back"), step(-1)), button(_("Step"), step(1)));
  const node = html("section", { id: "program", class: "card", hidden: true }, html("h2", {}, _("Program")), list, buttons);
  let program = null;
  let current = -1;

  const over = () => Boolean(program?.lines[0]?.circle);

  function pointAt(index) {
    current = index;
    [...list.children].forEach((line, n) => (line.ariaCurrent = n === index ? "step" : null));
    const line = list.children[index];
    if (line) list.scrollTop = line.offsetTop - list.clientHeight / 2;
    const circles = over() ? program.lines.slice(0, index + 1).map((one) => one.circle).filter(Boolean) : [];
    drawPath(circles.length ? [board.start[program.colour], ...circles] : []);
  }

  function codeLine({ code, name, circle }, n) {
    const lost = n + 1 === program.lost_at;
    const remark = html("small", {}, ` # ${name}${circle ? ` → ${circle}` : ""}`);
    return html("li", { class: lost ? "lost" : "" }, html("code", {}, code), remark, lost && html("strong", {}, _("From here it could not finish.")));
  }

  function draw(latest) {
    if (!differs(latest, program)) return;
    program = latest;
    node.hidden = !program;
    list.replaceChildren(...(program?.lines ?? []).map(codeLine));
    buttons.hidden = !over();
    pointAt(program?.running ?? (program?.lost_at ?? 0) - 1);
  }

  return { node, draw };
}
