// Talking to the server. Photos, reports and downloads come this way too, as they need the key.

import { locate } from "./address.js";
import { saveFile } from "./dom.js";
import { askForKey, bearer, currentKey } from "./key.js";

class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// Relative, so that the page also works behind a proxy that gives it a prefix.
export const route = (parts, query) => `v1/${locate(parts, query)}`;

/** `send` takes headers and gives a Response. On a 401, the user is asked for a key. */
async function withKey(send) {
  for (;;) {
    const key = currentKey();
    const response = await send(bearer(key)).catch((error) => {
      throw error.name === "AbortError" ? error : new Refusal("Cannot reach the server.", 503);
    });
    if (response.ok) return response;
    if (response.status !== 401) {
      const { detail } = await response.json().catch(() => ({}));
      throw new Refusal(detail ?? `The server answered ${response.status}.`, response.status);
    }
    if (key === currentKey() && !(await askForKey(Boolean(key)))) {
      throw new Refusal("This server needs an API key.", 401);
    }
  }
}

function request(url, options) {
  return withKey((key) => fetch(url, { ...options, headers: { ...options?.headers, ...key } }));
}

export async function get(parts, query, signal) {
  return (await request(route(parts, query), { signal })).json();
}

export async function getText(parts, signal) {
  return (await request(route(parts), { signal })).text();
}

export async function post(parts, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(body), signal };
  return (await request(route(parts), options)).json();
}

export const remove = (parts) => request(route(parts), { method: "DELETE" });

/** What the key may do: start jobs, and replace or delete what is stored. */
export async function rights(signal) {
  const { role } = await get(["access"], {}, signal);
  return { submit: role !== "read", admin: role === "admin" };
}

/** Point an <img> at one of the server's photos or figures. */
export async function loadImage(image, url) {
  const blob = await (await request(url.replace(/^\/+/, ""))).blob();
  image.src = URL.createObjectURL(blob);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
}

/** An address in this tab that downloads one of the server's files, until `signal` aborts. */
export async function localCopy(parts, signal) {
  const blob = await (await request(route(parts), { signal })).blob();
  const url = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  return url;
}

export async function download(parts, query) {
  const response = await request(route(parts, query));
  const [, name] = response.headers.get("Content-Disposition").match(/UTF-8''(.+)/);
  saveFile(decodeURIComponent(name), await response.blob());
}

/** Store [{ path, file }] and give its `upload:ID`. Unlike fetch, XMLHttpRequest has progress. */
export async function upload(files, onProgress, signal) {
  const body = new FormData();
  for (const { path, file } of files) body.append("files", file, path);
  const send = (headers) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const sending = new XMLHttpRequest();
      sending.open("POST", route(["uploads"]));
      for (const [name, value] of Object.entries(headers)) sending.setRequestHeader(name, value);
      sending.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      sending.onload = () => resolve(new Response(sending.response, { status: sending.status }));
      sending.onerror = () => reject(new Error("The upload was cut off."));
      signal.addEventListener("abort", () => {
        sending.abort();
        reject(signal.reason);
      });
      sending.send(body);
    });
  return (await (await withKey(send)).json()).source;
}

/**
 * Call `step` again and again, until the signal is aborted. It gives the seconds to wait, or
 * nothing to stop. An outage is shown through `onError` and waited out.
 */
export async function poll(step, seconds, signal, onError) {
  while (seconds) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    if (signal.aborted) return;
    try {
      seconds = await step();
      onError(null);
    } catch (error) {
      if (signal.aborted) return;
      onError(error);
      seconds = error.status >= 500 ? 3 : 0;
    }
  }
}
