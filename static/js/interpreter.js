// Starts PyScript and Pyodide on files that are in memory. A plain PyScript page cannot start from
// file://, nor with site data blocked; this one can.
Carom.interpreter = (() => {
  const { asText, failure } = Carom.files;
  const PYSCRIPT = "static/vendor/pyscript/";
  const WASM = "static/vendor/pyodide/pyodide.asm.wasm";
  const CONFIG = "pyscript.toml";
  const LOADER = "static/vendor/pyodide/pyodide.asm.mjs";
  const STDLIB = "static/vendor/pyodide/python_stdlib.zip";
  const BYTECODE = "bytecode.zip", DIRECTORY = "directory"; // in an overlay: see packing/overlay.py
  const absolute = (path, base = location.href) => new URL(path, base).href;
  const isModule = (path) => /\.m?js$/.test(path);
  const held = new Map(); // the promise of each file's bytes, by address
  // Once a failure is reported, PyScript is left waiting on this, so that it adds no second one.
  const never = new Promise(() => {});

  // PyScript waits for IndexedDB, where it caches packages. The lab has none, and a browser may
  // refuse IndexedDB or never answer, so PyScript's modules get this, which is always empty.
  const emptyDatabase = (() => {
    const answer = (result) => () => {
      const request = {};
      queueMicrotask(() => request.onsuccess({ target: { result } }));
      return request;
    };
    const store = { getAllKeys: answer([]), clear: answer() };
    return { open: answer({ transaction: () => ({ objectStore: () => store }), close() {} }) };
  })();

  function moduleAddress(path, bytes) {
    const parts = !path.startsWith(PYSCRIPT) ? [bytes] : [
      "const indexedDB = Carom.interpreter.emptyDatabase;",
      // A blob: module cannot resolve "./x.js". Made absolute, the import map catches it.
      asText(bytes).replace(/(from|import\(?)"(\.\/[\w.-]+\.js)"/g,
        (_, keyword, relative) => `${keyword}"${absolute(relative, absolute(path))}"`),
    ];
    return URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  }

  async function mapModules(files, later) {
    const imports = {}, integrity = {};
    await Promise.all([...files].filter(([path]) => isModule(path)).map(async ([path, bytes]) => {
      imports[absolute(path)] = moduleAddress(path, await bytes);
    }));
    for (const [path, module] of later) {
      imports[absolute(path)] = module.url;
      integrity[module.url] = module.integrity;
    }
    document.head.append(Object.assign(document.createElement("script"),
      { type: "importmap", textContent: JSON.stringify({ imports, integrity }) }));
  }

  // PyScript can then start while the large files are still arriving.
  function answerFetches(files) {
    for (const [path, bytes] of files) {
      if (!isModule(path)) held.set(absolute(path), bytes.catch(() => never));
    }
    const networkFetch = window.fetch;
    window.fetch = async (resource, options) => {
      const url = absolute(resource.url ?? resource);
      return held.has(url) ? new Response(await held.get(url)) : networkFetch(resource, options);
    };
  }

  // Compiles while PyScript loads, and stands in for Pyodide's own attempt, which on a failure
  // only logs it and then waits for ever.
  function prepareWebAssembly(bytes, onFailure) {
    const refused = (error) => {
      onFailure(failure("failure.wasm", String(error)));
      return never;
    };
    const compiled = bytes.then((whole) => WebAssembly.compile(whole).catch(refused), () => never);
    const original = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (_, imports) => {
      WebAssembly.instantiateStreaming = original;
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports).catch(refused) };
    };
  }

  function write(python, overlay) {
    const files = [...overlay].filter(([path]) => path.startsWith("/"));
    for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) python.FS.mkdirTree(folder);
    for (const [path, bytes] of files) python.FS.writeFile(path, bytes.slice(), { canOwn: true });
  }

  // The least of the standard library that Python can start on.
  const firstLibrary = async ({ overlay, stdlib }) => (await overlay).get(BYTECODE) ?? stdlib();

  // The zip file that has all of it, if that is another.
  async function wholeLibrary({ overlay, stdlib }) {
    const made = await overlay;
    return made.has(BYTECODE) ? Carom.bytes.join([await stdlib(), made.get(BYTECODE), made.get(DIRECTORY)]) : null;
  }

  function replaceLibrary(python, zip) {
    if (!zip) return;
    const sys = python.pyimport("sys"), path = [...sys.path].find((entry) => entry.endsWith(".zip"));
    python.FS.writeFile(path, zip, { canOwn: true });
    sys.path_importer_cache.get(path).invalidate_caches();
  }

  // PyScript would take a request for each of its [files], so it is given none, and they are written here.
  function takeOverFiles(places, files, python) {
    return Promise.all([...places].map(async ([path, place]) => [`${python.FS.cwd()}/${place}`, await files.get(path)]))
      .then((sources) => write(python, sources), () => never);
  }

  // `files` has a promise of each file by its path, and `later` the address and hash of each module
  // that is fetched on demand. `onReady` is called with Pyodide, just before app/main.py runs.
  async function start({ files, places, later, overlay, library }, onReady, onFailure) {
    const settings = files.get(CONFIG).then((config) => asText(config).split("[files]")[0]);
    answerFetches(new Map(files).set(STDLIB, library).set(WASM, Promise.resolve("")).set(CONFIG, settings));
    prepareWebAssembly(files.get(WASM), onFailure);
    await mapModules(files, later);
    import(absolute(LOADER)).catch(() => {}); // large, so it is read while PyScript starts
    const pyscript = await import(absolute(`${PYSCRIPT}core.js`));
    if (!pyscript.config.py?.interpreter) throw failure("failure.copy", "pyscript.toml cannot be read");
    pyscript.hooks.main.onReady.add(async ({ interpreter, io }) => {
      const report = io.stderr;
      io.stderr = (error) => { report(error); if (error instanceof Error) onFailure(error); };
      await takeOverFiles(places, files, interpreter);
      write(interpreter, await overlay);
      await onReady(interpreter).catch((error) => (onFailure(error), never));
    });
    return pyscript;
  }

  return { start, write, firstLibrary, wholeLibrary, replaceLibrary, emptyDatabase, release: () => held.clear() };
})();
