// A modal dialog that lives only while it is open.
import { button, html } from "./dom.js";
import { _ } from "./words.js";

// `fill` is given `attempt`, which runs a job and then closes the dialog, or else shows why the job failed.
export function dialog(title, fill) {
  const error = html("p", { class: "error", role: "alert" });
  const box = html("dialog", { "aria-label": title, onclose: () => box.remove() });
  async function attempt(job, { stay = false } = {}) {
    try {
      await job();
      error.textContent = "";
      if (!stay) box.close();
    } catch ({ message }) {
      error.textContent = message;
    }
  }
  const { content, action } = fill(attempt);
  const buttons = html("p", { class: "buttons" }, button(_("Cancel"), () => box.close()), action && html("button", {}, action.label));
  const onsubmit = (event) => {
    event.preventDefault();
    if (action) attempt(action.job);
  };
  box.append(html("form", { onsubmit }, html("h2", {}, title), ...content, error, buttons));
  document.body.append(box);
  box.showModal();
  return box;
}

export const confirmed = (title, text, label, job) =>
  dialog(title, () => ({ content: [html("p", {}, text)], action: { label, job } }));
