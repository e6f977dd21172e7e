// The API, for pages. What needs the PIN asks for it, and is then tried again.
import { unlock } from "./lock.js";
import { posting, request } from "./request.js";

export async function call(path, options = {}, timeout = undefined) {
  try {
    return await request(path, options, timeout);
  } catch (error) {
    if (error.status !== 401) throw error;
    await unlock({ needs: error.needs });
    return request(path, options, timeout);
  }
}

export const get = (path) => call(path);

export const post = (path, body = {}) => call(path, posting(body));
