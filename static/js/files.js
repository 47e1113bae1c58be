// Gets the page's files from wherever they are (a server, a pack, a CDN) and hands them to
// PyScript from memory. A plain PyScript page cannot start from file://; this one can.
Carom.files = (() => {
  const VENDOR = "static/vendor/";
  const SOURCES = "static/sources.pack.js";
  const SILENCE_MS = 30000;
  const absolute = (path, base = location.href) => new URL(path, base).href;
  const isBuilt = Boolean(document.querySelector('meta[name="generator"][content="carom build"]'));
  const isLocal = location.protocol === "file:";
  // Only a checkout on a plain file server has its sources fetched one by one.
  const isPacked = isLocal || Boolean(window.CAROM_PACK);
  const held = new Map(); // bytes, or the promise of them, by address
  const asText = (bytes) => new TextDecoder().decode(bytes);
  const imports = {}, integrity = {};
  let manifest, sourcesPack;

  // `advice` is the key of the text that tells the reader what to do.
  const failure = (advice, detail) => Object.assign(new Error(detail), { advice });

  const addScript = (properties) => new Promise((resolve) => document.head.append(Object.assign(
    document.createElement("script"), properties,
    { onload: () => resolve(true), onerror: () => resolve(false) })));

  const decode = (base64) => Uint8Array.fromBase64?.(base64)
    ?? Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

  async function unpack(path) {
    const entry = window.CAROM_PACK?.[path];
    if (!entry) throw failure("failure.copy", `${path} is missing`);
    delete CAROM_PACK[path];
    try {
      const squeezed = new Response(decode(entry)).body;
      return await new Response(squeezed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
    } catch (error) {
      throw failure(window.DecompressionStream ? "failure.copy" : "failure.browser", `${path}: ${error.message}`);
    }
  }

  async function download(url, advice, onBytes) {
    const stop = new AbortController();
    const watch = () => setTimeout(() => stop.abort(new Error("no answer")), SILENCE_MS);
    // Small files may wait long in the queue behind the runtime, so only it is watched.
    let timer = onBytes && watch();
    try {
      // Our own files are revalidated, so that an edit shows on reload on any server.
      const cache = url.startsWith("http") || url.startsWith(VENDOR) ? "default" : "no-cache";
      const reply = await fetch(url, { signal: stop.signal, cache });
      if (!reply.ok) throw new Error(`HTTP ${reply.status}`);
      if (!onBytes) return await reply.arrayBuffer();
      let size = 0;
      const counter = new TransformStream({
        transform(part, onward) {
          clearTimeout(timer);
          timer = watch();
          onBytes(size += part.length);
          onward.enqueue(part);
        },
      });
      return await new Response(reply.body.pipeThrough(counter)).arrayBuffer();
    } catch (error) {
      throw failure(advice, `${url}: ${error.message}`);
    } finally {
      clearTimeout(timer);
    }
  }

  // The caller reports a failure; PyScript is left waiting, so that it adds no second one.
  function hold(path, bytes) {
    held.set(absolute(path), bytes.catch(() => new Promise(() => {})));
    return bytes;
  }

  async function unpackSource(path) {
    if (!window.CAROM_PACK?.[path] && !await (sourcesPack ??= addScript({ src: SOURCES }))) {
      throw failure(isLocal ? "failure.copy" : "failure.server", `${SOURCES} is missing`);
    }
    return unpack(path);
  }

  const own = (path) => hold(path, isPacked ? unpackSource(path) : download(path, "failure.server"));
  const ownText = async (path) => asText(await own(path));

  async function openSources() {
    const [config, pinned] = await Promise.all(["pyscript.toml", "static/runtime.json"].map(ownText));
    manifest = JSON.parse(pinned);
    return [...config.matchAll(/^"\.\/(.+?)" =/gm)].map((match) => match[1]);
  }

  const hashBytes = (pin) => pin.sha256.match(/../g).map((pair) => parseInt(pair, 16));

  // Pyodide waits for ever on a damaged file, so damage is caught here.
  async function verify(bytes, name, pin) {
    let whole = bytes.byteLength === pin.size;
    if (whole && crypto.subtle) {
      const digest = await crypto.subtle.digest("SHA-256", bytes);
      whole = String(new Uint8Array(digest)) === String(hashBytes(pin));
    }
    if (!whole) throw failure("failure.copy", `${name} does not match its pinned hash`);
  }

  function mapModule(url, bytes) {
    // A blob: module cannot resolve "./x.js". Made absolute, the import map catches it.
    const code = asText(bytes).replace(/(from|import\(?)"(\.\/[\w.-]+\.js)"/g,
      (_, keyword, path) => `${keyword}"${absolute(path, url)}"`);
    imports[url] = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  }

  const isModule = ([name]) => /\.m?js$/.test(name);

  // `source` is "pack", "site" or a CDN's address. PyScript can start once the modules are in;
  // `rest` settles when the large files are too.
  async function takeRuntime(source, pins, onProgress) {
    const forUse = (use) => pins.filter(([, pin]) => pin.use === use);
    // The editor is fetched on demand, but a pack's files must be in the import map from the start.
    const wanted = [...forUse("start"), ...(source === "pack" ? forUse("editor") : [])];
    const total = wanted.reduce((sum, [, pin]) => sum + pin.size, 0), sizes = new Map();
    const remote = (pin) => `${source}/${pin.package}/${pin.path}`;
    const take = async ([name, pin]) => {
      const onBytes = (size) => onProgress([...sizes.set(name, size).values()].reduce((a, b) => a + b), total);
      const bytes = await (source === "pack" ? unpack(VENDOR + name)
        : source === "site" ? download(VENDOR + name, "failure.server", onBytes)
        : download(remote(pin), "failure.cdn", onBytes));
      await verify(bytes, name, pin);
      onBytes(pin.size);
      if (isModule([name])) mapModule(absolute(VENDOR + name), bytes);
      return bytes;
    };
    // One module first: a source that is not there then costs one request.
    await take(wanted[0]);
    const data = wanted.filter((file) => !isModule(file));
    const rest = Promise.all(data.map((file) => hold(VENDOR + file[0], take(file))));
    rest.catch(() => {}); // until the caller listens
    await Promise.all(wanted.slice(1).filter(isModule).map(take));
    if (source === "pack" || source === "site") return { rest };
    await rest; // while there is another CDN to turn to
    for (const [name, pin] of forUse("editor")) {
      imports[absolute(VENDOR + name)] = remote(pin);
      integrity[remote(pin)] = `sha256-${btoa(String.fromCharCode(...hashBytes(pin)))}`;
    }
    return { rest };
  }

  async function openRuntime(onProgress) {
    const pins = Object.entries(manifest.files);
    const first = VENDOR + pins.find(([, pin]) => pin.use === "start")[0];
    if (document.readyState === "loading") { // a single file has the runtime at its end
      await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    }
    const isInside = Boolean(window.CAROM_PACK?.[first]);
    if (isLocal && !isInside) await addScript({ src: `${VENDOR}runtime.pack.js` });
    try {
      return await takeRuntime(isLocal || isInside ? "pack" : "site", pins, onProgress);
    } catch (error) {
      // Only a checkout that was never set up turns to a CDN.
      if (isBuilt || ![`${first} is missing`, `${first}: HTTP 404`].includes(error.message)) throw error;
    }
    const errors = [];
    for (const cdn of manifest.cdns) {
      try {
        return await takeRuntime(cdn, pins, onProgress);
      } catch (error) {
        errors.push(error.message);
      }
    }
    throw failure("failure.cdn", errors.join("\n"));
  }

  function startPyScript() {
    const networkFetch = window.fetch;
    window.fetch = async (resource, options) => {
      const url = absolute(resource.url ?? resource);
      if (!held.has(url)) return networkFetch(resource, options);
      const type = url.endsWith(".wasm") ? "application/wasm" : "text/plain";
      return new Response(await held.get(url), { headers: { "content-type": type } });
    };
    addScript({ type: "importmap", textContent: JSON.stringify({ imports, integrity }) });
    return import(absolute(`${VENDOR}pyscript/core.js`));
  }

  return { failure, own, ownText, openSources, openRuntime, startPyScript, release: () => held.clear() };
})();
