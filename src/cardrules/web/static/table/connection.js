// A WebSocket that comes back by itself.

import { changed } from "./changes.js";

const REFUSED = 1008; // a close code: trying again would not help
const RETRY_MS = [250, 500, 1000, 2000];
const OPENING_MS = 8000;
const BEATS_MISSED = 2.5;

/** @param {URL} address */
export function socketTo(address) {
  const url = new URL(address);
  url.protocol = url.protocol.replace("http", "ws");
  url.hash = "";
  return new WebSocket(url);
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #isHeard = false;
  #tries = 0;
  #timer = 0;
  #patience = 0; // for silence, in ms. It is 0 if the host sends no heartbeat.
  #listening = new AbortController();

  /**
   * @param {URL} address
   * @param {(message: any) => void} onMessage
   * @param {(reason: string, isFinal: boolean) => void} onLost
   */
  constructor(address, onMessage, onLost) {
    this.address = address;
    this.onMessage = onMessage;
    this.onLost = onLost;
    // A phone that wakes should not have to wait for a timer.
    const wake = () => !document.hidden && !this.#socket && this.#open();
    const { signal } = this.#listening;
    addEventListener("online", wake, { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    this.#open();
  }

  /** @param {object} message Nothing goes before the first news, which says what is still to send. */
  send(message) {
    const isOpen = this.#isHeard && this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket?.send(JSON.stringify(message));
    return isOpen;
  }

  close() {
    this.#listening.abort();
    this.#drop();
  }

  #open() {
    this.#drop();
    const socket = (this.#socket = socketTo(this.address));
    this.#expect(OPENING_MS);
    socket.onclose = ({ code, reason }) => this.#lost(reason, code === REFUSED);
    let news = {};
    socket.onmessage = ({ data }) => {
      let message = JSON.parse(data);
      if (message.changes) message = news = changed(news, message.changes);
      if (message.alive) this.#patience = 1000 * message.alive * BEATS_MISSED;
      this.#expect(this.#patience);
      if (message.alive) return;
      this.#tries = 0;
      this.#isHeard = true;
      this.onMessage(message);
    };
  }

  /** @param {number} ms A broken connection may never say that it is. */
  #expect(ms) {
    clearTimeout(this.#timer);
    if (ms) this.#timer = setTimeout(() => this.#lost("", false), ms);
  }

  /**
   * @param {string} reason
   * @param {boolean} isFinal
   */
  #lost(reason, isFinal) {
    this.#drop();
    if (isFinal) this.close();
    else this.#timer = setTimeout(() => this.#open(), RETRY_MS[Math.min(this.#tries++, RETRY_MS.length - 1)]);
    this.onLost(reason, isFinal);
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#isHeard = false;
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
