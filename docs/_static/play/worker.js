// Runs the real library in Pyodide, off the page's thread.

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) throw new Error(`${address}: ${response?.status ?? "no connection"}`);
  return response;
}

/**
 * Pyodide fetches its own files again, from the cache. Reading them here gives a true progress bar.
 * @param {string} runtime
 */
async function download(runtime) {
  /** @type {Record<string, number>} */
  const sizes = await (await fetched(`${runtime}files.json`)).json();
  const total = Object.values(sizes).reduce((a, b) => a + b);
  let done = 0;
  const counting = () =>
    new TransformStream({
      transform(chunk, stream) {
        postMessage({ progress: (done += chunk.length) / total });
        stream.enqueue(chunk);
      },
    });
  /** @param {string} name */
  const read = async (name) => {
    const body = (await fetched(runtime + name)).body?.pipeThrough(counting());
    const bytes = await new Response(body).arrayBuffer();
    if (bytes.byteLength !== sizes[name]) throw new Error(`${runtime + name}: ${bytes.byteLength} bytes came, and not ${sizes[name]}`);
    return { name, bytes };
  };
  return Promise.all(Object.keys(sizes).map(read));
}

/** If WebAssembly cannot start, Pyodide only logs that, and never settles. */
function failureToStart() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => {
      const started = instantiate(...args);
      started.catch(reject);
      return started;
    };
  });
}

/** @param {{runtime: string, lang: string}} request */
async function load({ runtime, lang }) {
  const files = await download(runtime);
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const python = await Promise.race([failureToStart(), loadPyodide({ indexURL: runtime })]);
  for (const { name, bytes } of files) {
    if (name.endsWith(".whl")) python.unpackArchive(bytes, "wheel");
  }
  return python.pyimport("cardrules._play_page.page").Page(lang);
}

/** @type {(request: string) => string} */
let page;
onmessage = async ({ data: { id, request } }) => {
  try {
    if (request.op === "load") page = await load(request);
    const reply = request.op === "load" ? null : JSON.parse(page(JSON.stringify(request)));
    postMessage({ id, reply });
  } catch (error) {
    // When Python cannot start, what is thrown has a message but is no `Error`.
    postMessage({ id, failure: /** @type {{message?: string}} */ (error)?.message ?? JSON.stringify(error) });
  }
};
