// Starts PyScript and Pyodide on files that are in memory. A plain PyScript page cannot start from
// file://, nor with site data blocked; this one can.
Carom.interpreter = (() => {
  const { asText, failure, join } = Carom.files;
  const PYSCRIPT = "static/vendor/pyscript/";
  const WASM = "static/vendor/pyodide/pyodide.asm.wasm";
  const STDLIB = "static/vendor/pyodide/python_stdlib.zip";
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
    for (const [path, bytes] of overlay) {
      if (path === STDLIB) continue;
      python.FS.mkdirTree(python.PATH.dirname(path));
      python.FS.writeFile(path, bytes.slice(), { canOwn: true });
    }
  }

  // `files` has a promise of each file by its path, and `later` the address and hash of each module
  // that is fetched on demand. `onReady` is called with Pyodide, just before app/main.py runs.
  async function start({ files, later, overlay }, onReady, onFailure) {
    // The standard library's bytecode is a longer ending for its zip file.
    const stdlib = Promise.all([files.get(STDLIB), overlay]).then(([zip, made]) => join([zip, made.get(STDLIB) ?? []]));
    answerFetches(new Map(files).set(STDLIB, stdlib).set(WASM, Promise.resolve("")));
    prepareWebAssembly(files.get(WASM), onFailure);
    await mapModules(files, later);
    const pyscript = await import(absolute(`${PYSCRIPT}core.js`));
    if (!pyscript.config.py?.interpreter) throw failure("failure.copy", "pyscript.toml cannot be read");
    pyscript.hooks.main.onReady.add(async ({ interpreter, io }) => {
      const report = io.stderr;
      io.stderr = (error) => { report(error); if (error instanceof Error) onFailure(error); };
      write(interpreter, await overlay);
      await onReady(interpreter);
    });
    return pyscript;
  }

  return { start, write, emptyDatabase, release: () => held.clear() };
})();
