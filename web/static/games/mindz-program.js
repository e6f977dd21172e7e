// An Autonomous program as code. It follows the Bot during a call, and can be stepped through afterwards.
import { $, html } from "../dom.js";

export function debuggerFor(board, drawPath) {
  const card = $("program");
  const list = card.querySelector("ol");
  const buttons = [...card.querySelectorAll("button")];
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
    return html("li", { class: lost ? "lost" : "" }, html("code", {}, code), remark, lost ? html("strong", {}, card.dataset.lost) : "");
  }

  for (const button of buttons) {
    button.onclick = () => pointAt(Math.min(Math.max(current + Number(button.value), -1), program.lines.length - 1));
  }

  return (latest) => {
    if (JSON.stringify(latest) === JSON.stringify(program)) return;
    program = latest;
    card.hidden = !program;
    list.replaceChildren(...(program?.lines ?? []).map(codeLine));
    for (const button of buttons) button.hidden = !over();
    pointAt(program?.running ?? (program?.lost_at ?? 0) - 1);
  };
}
