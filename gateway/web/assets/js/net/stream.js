// Server-Sent Events, read with fetch because EventSource cannot send a token.

import { Refusal, send } from "./http.js";
import { asPlayer } from "./player.js";
import { reportTrouble, waitBeforeRetry } from "./retry.js";

// The gateway sends heartbeats far more often, so a stream this quiet is dead.
const SILENCE_MS = 50_000;

/**
 * Passes on a stream's messages until the signal aborts, and connects again whenever the stream breaks. A hidden
 * tab lets go of its stream, since a browser opens only six connections to a host.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(message: any) => void} onMessage
 * @param {() => Promise<void>} readAfresh Runs before each new connection. A database's failover can lose moves that
 *     the page has shown: the stream then ends with GAME_WENT_BACK, or just breaks, and the next one starts lower.
 * @throws {Refusal} If the server will never grant the stream.
 */
export async function follow(path, signal, onMessage, readAfresh) {
  let failures = 0;
  let recovered = () => {};
  const onConnect = () => {
    failures = 0;
    recovered();
  };
  try {
    for (let again = false; !signal.aborted; again = true) {
      await untilVisible();
      try {
        if (again && !signal.aborted) await readAfresh();
        await listen(path, signal, onConnect, onMessage);
      } catch (error) {
        if (error instanceof Refusal && !error.temporary) throw error;
      }
      if (signal.aborted || document.hidden) continue;
      // One break is routine; only a failure to come back is worth telling.
      if (++failures === 2) recovered = reportTrouble();
      await waitBeforeRetry(failures);
    }
  } finally {
    recovered();
  }
}

/**
 * Reads one connection to its end.
 * @param {string} path
 * @param {AbortSignal} stop
 * @param {() => void} onConnect
 * @param {(message: any) => void} onMessage
 */
async function listen(path, stop, onConnect, onMessage) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  const signal = AbortSignal.any([stop, connection.signal]);
  document.addEventListener("visibilitychange", hangUp, { signal });
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    const response = await asPlayer((token) => send("GET", path, { token, signal }));
    onConnect();
    for await (const event of events(response)) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      // An error ends the stream, and the next connection is refused with it if it lasts.
      if (event.data && event.name !== "error") onMessage(JSON.parse(event.data));
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

/**
 * Yields each event; a heartbeat is one without data.
 * @param {Response} response
 */
async function* events(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await reader.read();
    if (done) return;
    const blocks = (unfinished + value).split("\n\n");
    unfinished = blocks.pop() ?? "";
    for (const block of blocks) yield { name: field(block, "event"), data: field(block, "data") };
  }
}

/**
 * @param {string} block
 * @param {string} name
 */
function field(block, name) {
  const lines = block.split("\n").filter((line) => line.startsWith(`${name}:`));
  return lines.map((line) => line.slice(name.length + 1).trim()).join("\n");
}

async function untilVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}
