// One request to the API. A refusal is thrown, with its `status` and, for a 401, the role that it `needs`.
import { lastKnown, withAllTurns } from "./turns.js";
import { _ } from "./words.js";

export async function request(path, options = {}, timeout = 30000) {
  const known = lastKnown();
  const headers = { ...options.headers, "Turns-Mark": known.turns_mark };
  const response = await fetch(`/api/${path}`, { ...options, headers, signal: AbortSignal.timeout(timeout) }).catch(() => {
    throw new Error(_("the table does not answer"));
  });
  const body = await response.json().catch(() => null);
  if (response.ok && body !== null) return body.turns_mark ? withAllTurns(body, known) : body;
  if (response.status === 204) return {};
  throw Object.assign(new Error(body?.error ?? _("the table does not answer")), { status: response.status, needs: body?.needs });
}

export const posting = (body = {}) => ({ method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
