// Loads the notebook, and says so if it cannot run.
"use strict";

/** A gzipped part of the app: from inside this page if it is the single file, and else from beside it.
 * @param {string} name @param {(bytes: number) => void} progress @returns {Promise<ReadableStream>} */
async function unpack(name, progress = () => {}) {
  const embedded = document.getElementById(name);
  const response = await fetch(embedded ? `data:;base64,${embedded.textContent}` : `${name}?${BUILD.version}`);
  if (!response.ok) throw new Error(`${name} is missing (${response.status})`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      progress((bytes += chunk.length));
      next.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
}

/** @param {string} name @param {(bytes: number) => void} [progress] @returns {Promise<WebAssembly.Module>} */
async function compile(name, progress) {
  const stream = await unpack(name, progress);
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

/** @param {string} words */
function fail(words) {
  document.getElementById("status").textContent = words;
  document.body.className = "failed";
}

/** A page that is made in memory may not link to its own parts, so this follows such links for it.
 * @param {MouseEvent} event */
function jump(event) {
  const part = document.getElementById(decodeURIComponent(event.target.hash?.slice(1) ?? ""));
  if (!part) return;
  event.preventDefault();
  Object.assign(part, { tabIndex: -1 }).focus();
  part.scrollIntoView();
}

/** In the single file, the pages that are linked to are inside it too. */
async function embedLinks() {
  for (const link of document.querySelectorAll("a[data-page]")) {
    if (document.getElementById(link.dataset.page)) {
      const page = await new Response(await unpack(link.dataset.page)).arrayBuffer();
      const script = link.type === "text/html" ? `\x3cscript>onclick = ${jump}\x3c/script>` : "";
      link.href = URL.createObjectURL(new Blob([page, script], { type: `${link.type};charset=utf-8` }));
    }
  }
}

function remedy() {
  if (location.protocol === "file:") return "From a disk, open asteroids-lab.html.";
  if (origin === "null") return "The page around this one keeps it from its own files. Open it in a tab of its own, or embed asteroids-lab.html.";
  return "Reload the page to try again.";
}

async function start() {
  if (!(self.WebAssembly?.compileStreaming && self.DecompressionStream)) {
    return fail("This browser is too old for Asteroids Lab. Update it, or use another.");
  }
  const canvas = document.querySelector("canvas");
  const bar = document.querySelector("progress");
  const module = compile("notebook.bin", (bytes) => (bar.value = bytes / BUILD.notebookBytes));
  // Asked for while the download runs. egui is then given this same context, and smooths its own edges.
  const plain = { antialias: false, depth: false, alpha: false };
  if (!(canvas.getContext("webgl2", plain) ?? canvas.getContext("webgl", plain))) {
    return fail("Asteroids Lab needs WebGL, and this browser has it switched off or lacks it. Turn on hardware acceleration in the browser’s settings, or use another browser or the desktop program.");
  }
  await notebook({ module_or_path: await module });
  const running = (self.running = await notebook.Notebook.start(canvas));
  connect(running);
  addEventListener("error", () => running.hasPanicked() && fail("Asteroids Lab has stopped. Reload the page to go on from your saved work."));
  canvas.addEventListener("webglcontextlost", () => fail("The browser has taken the graphics away. Reload the page to go on."));
  document.body.className = "running";
  canvas.focus();
  requestAnimationFrame(() => setTimeout(() => performance.mark("first-lesson")));
}

start()
  .catch((error) => fail(`Asteroids Lab did not load: ${error.message ?? error}. ${remedy()}`))
  .then(embedLinks);
