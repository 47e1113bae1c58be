// Gets the page's files from wherever they are (a server, a pack, a CDN) and hands them to
// PyScript from memory. A plain PyScript page cannot start from file://; this one can.
Carom.files = (() => {
  const VENDOR = "static/vendor/";
  const SILENCE_MS = 30000;
  const absolute = (path, base = location.href) => new URL(path, base).href;
  const isBuilt = Boolean(document.querySelector('meta[name="generator"][content="carom build"]'));
  const isPacked = location.protocol === "file:" || Boolean(window.CAROM_PACK);
  const held = new Map();
  const imports = {}, integrity = {};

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
      return await new Response(squeezed.pipeThrough(new DecompressionStream("deflate"))).blob();
    } catch (error) {
      throw failure(window.DecompressionStream ? "failure.copy" : "failure.browser", `${path}: ${error.message}`);
    }
  }

  async function download(url, advice, onBytes = () => {}) {
    const stop = new AbortController();
    const watch = () => setTimeout(() => stop.abort(new Error("no answer")), SILENCE_MS);
    let timer = watch();
    try {
      // Our own files are revalidated, so that an edit shows on reload on any server.
      const cache = url.startsWith("http") || url.startsWith(VENDOR) ? "default" : "no-cache";
      const reply = await fetch(url, { signal: stop.signal, cache });
      if (!reply.ok) throw new Error(`HTTP ${reply.status}`);
      const reader = reply.body.getReader(), parts = [];
      for (let size = 0, part; !(part = await reader.read()).done;) {
        clearTimeout(timer);
        timer = watch();
        parts.push(part.value);
        onBytes(size += part.value.length);
      }
      return new Blob(parts);
    } catch (error) {
      throw failure(advice, `${url}: ${error.message}`);
    } finally {
      clearTimeout(timer);
    }
  }

  async function own(path) {
    const blob = await (isPacked ? unpack(path) : download(path, "failure.server"));
    held.set(absolute(path), blob);
    return blob;
  }

  async function openSources() {
    if (isPacked && !window.CAROM_PACK) await addScript({ src: "static/sources.pack.js" });
    const config = await (await own("pyscript.toml")).text();
    return [...config.matchAll(/^"\.\/(.+?)" =/gm)].map((match) => match[1]);
  }

  const hashBytes = (pin) => pin.sha256.match(/../g).map((pair) => parseInt(pair, 16));

  // Pyodide waits for ever on a damaged file, so damage is caught here.
  async function verify(blob, name, pin) {
    let whole = blob.size === pin.size;
    if (whole && crypto.subtle) {
      const digest = await crypto.subtle.digest("SHA-256", await blob.arrayBuffer());
      whole = String(new Uint8Array(digest)) === String(hashBytes(pin));
    }
    if (!whole) throw failure("failure.copy", `${name} does not match its pinned hash`);
  }

  async function hold(url, blob) {
    if (!/\.m?js$/.test(url)) return held.set(url, blob);
    // A blob: module cannot resolve "./x.js". Made absolute, the import map catches it.
    const code = (await blob.text()).replace(/(from|import\(?)"(\.\/[\w.-]+\.js)"/g,
      (_, keyword, path) => `${keyword}"${absolute(path, url)}"`);
    imports[url] = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  }

  // `source` is "pack", "site" or a CDN's address.
  async function takeRuntime(source, pins, onProgress) {
    const forUse = (use) => pins.filter(([, pin]) => pin.use === use);
    // The editor is fetched on demand, but a pack's files must be in the import map from the start.
    const wanted = [...forUse("start"), ...(source === "pack" ? forUse("editor") : [])];
    const total = wanted.reduce((sum, [, pin]) => sum + pin.size, 0), sizes = new Map();
    const remote = (pin) => `${source}/${pin.package}/${pin.path}`;
    const take = async ([name, pin]) => {
      const onBytes = (size) => onProgress([...sizes.set(name, size).values()].reduce((a, b) => a + b), total);
      const blob = await (source === "pack" ? unpack(VENDOR + name)
        : source === "site" ? download(VENDOR + name, "failure.server", onBytes)
        : download(remote(pin), "failure.cdn", onBytes));
      await verify(blob, name, pin);
      await hold(absolute(VENDOR + name), blob);
      onBytes(pin.size);
    };
    // One file first: a source that is not there then costs one request.
    await take(wanted[0]);
    await Promise.all(wanted.slice(1).map(take));
    if (source === "pack" || source === "site") return;
    for (const [name, pin] of forUse("editor")) {
      imports[absolute(VENDOR + name)] = remote(pin);
      integrity[remote(pin)] = `sha256-${btoa(String.fromCharCode(...hashBytes(pin)))}`;
    }
  }

  async function openRuntime(onProgress) {
    const manifest = JSON.parse(await (await own("static/runtime.json")).text());
    const pins = Object.entries(manifest.files);
    const first = VENDOR + pins.find(([, pin]) => pin.use === "start")[0];
    if (isPacked) {
      if (document.readyState === "loading") {
        await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
      }
      if (!CAROM_PACK[first]) await addScript({ src: `${VENDOR}runtime.pack.js` });
    }
    try {
      return await takeRuntime(isPacked ? "pack" : "site", pins, onProgress);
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
      return new Response(held.get(url), { headers: { "content-type": type } });
    };
    addScript({ type: "importmap", textContent: JSON.stringify({ imports, integrity }) });
    return import(absolute(`${VENDOR}pyscript/core.js`));
  }

  return { failure, own, openSources, openRuntime, startPyScript, release: () => held.clear() };
})();
