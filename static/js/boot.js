// Starts Python, with progress, and says what failed if it cannot.
(() => {
  const { shell, files } = Carom;
  const $ = (id) => document.getElementById(id);
  const DOWNLOAD_SHARE = 0.7;
  const isLoading = () => document.body.dataset.state === "loading";

  function step(key, share) {
    $("loading-step").dataset.text = key;
    $("loading-step").textContent = shell.text(key) ?? "";
    $("progress").value = share;
  }

  function showBytes(done, total) {
    $("progress").value = DOWNLOAD_SHARE * done / total;
    $("loading-amount").textContent = `${(done / 1e6).toFixed(1)} / ${(total / 1e6).toFixed(1)} MB`;
  }

  function failToLoad(error) {
    if (!isLoading()) return;
    document.body.dataset.state = "failed";
    $("failure-advice").dataset.text = error?.advice ?? "failure.python";
    $("failure-detail").textContent = error?.message ?? error;
    $("failure").hidden = false;
    shell.render();
  }

  Carom.ready = () => {
    if (isLoading()) document.body.dataset.state = "ready";
    files.release();
  };

  async function start() {
    const paths = await files.openSources();
    const language = (path) => /^static\/texts\/(\w+)\//.exec(path)?.[1];
    const learn = (wanted) => Promise.all(paths.filter(wanted).map(async (path) =>
      shell.learn(language(path), JSON.parse(await files.ownText(path)))));
    const shown = shell.lang;
    const texts = learn((path) => language(path) === shown).then(() => {
      step("loading.fetch", $("progress").value);
      shell.render();
    });

    if (!window.WebAssembly || !window.DecompressionStream || !HTMLScriptElement.supports?.("importmap")) {
      await texts;
      throw files.failure("failure.browser", "WebAssembly, DecompressionStream, import maps");
    }
    const [, { rest }] = await Promise.all([texts, files.openRuntime(showBytes)]);
    // The other files arrive while Python starts; PyScript waits for any that are late.
    Promise.all([
      rest.then(() => step("loading.python", DOWNLOAD_SHARE)),
      learn((path) => language(path) && language(path) !== shown).then(shell.render),
      ...["app/main.py", ...paths.filter((path) => !language(path))].map(files.own),
    ]).catch(failToLoad);

    addEventListener("unhandledrejection", (event) => failToLoad(event.reason));
    Carom.pyscript = await files.startPyScript();
    Carom.pyscript.hooks.main.onReady.add(({ interpreter, io }) => {
      step("loading.lesson", 0.95);
      Carom.python = interpreter;
      const report = io.stderr;
      io.stderr = (error) => { report(error); if (error instanceof Error) failToLoad(error); };
    });
  }

  $("retry").onclick = () => location.reload();
  start().catch(failToLoad);
})();
