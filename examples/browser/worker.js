// Runs games.py in Pyodide. In a worker, a long search cannot freeze the page.

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  return response;
}

async function startPython(address) {
  const { loadPyodide } = await import(new URL(`${address}/pyodide.mjs`, location));
  return loadPyodide();
}

async function openTable() {
  postMessage({ progress: 0.1, message: "Loading Python…" });
  const settings = await (await download("settings.json")).json();
  const [python, source, ...wheels] = await Promise.all([
    startPython(settings.pyodide),
    download("games.py"),
    ...settings.wheels.map(download),
  ]);

  postMessage({ progress: 0.6, message: "Loading cluegrid…" });
  for (const wheel of wheels) {
    python.unpackArchive(await wheel.arrayBuffer(), "wheel");
  }
  python.FS.writeFile("games.py", await source.text());
  const games = python.pyimport("games");

  postMessage({ progress: 0.9, message: "Making a puzzle…" });
  const seed = new URLSearchParams(location.search).get("seed");
  return games.Table(seed ?? undefined); // undefined becomes None, and null does not
}

let opening;

// The first request opens the table. Every request waits for that, so they are answered in order.
self.addEventListener("message", async ({ data: request }) => {
  try {
    opening ??= openTable();
    const table = await opening;
    postMessage({ screen: JSON.parse(table.answer(JSON.stringify(request))) });
  } catch (error) {
    postMessage({ error: error.message });
  }
});
