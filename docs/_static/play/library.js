// The library, as a function that answers later.

/**
 * @param {(share: number) => void} onProgress
 * @returns {import("./types.js").Ask}
 */
export function connect(onProgress) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = new Map();
  let asked = 0;
  worker.onmessage = ({ data: { id, reply, failure, progress } }) => {
    if (progress !== undefined) return onProgress(progress);
    const { resolve, reject } = waiting.get(id);
    waiting.delete(id);
    return failure ? reject(new Error(failure)) : resolve(reply);
  };
  worker.onerror = (error) => {
    for (const { reject } of waiting.values()) reject(new Error(error.message ?? "worker.js"));
  };
  return (op, details) =>
    new Promise((resolve, reject) => {
      waiting.set(++asked, { resolve, reject });
      worker.postMessage({ id: asked, request: { op, ...details } });
    });
}
