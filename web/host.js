// What the notebook needs of a browser. `src/platform/browser` is the other half, and has the logic.
"use strict";

/** @typedef {{ name: string, size: number, bytes: () => Promise<Uint8Array> }} PickedFile */

const mirror = new Mirror();
/** @type {PickedFile[]} */
let dropped = [];
/** @type {string | undefined} */
let fragment = location.hash.slice(1);
/** @type {Promise<WebAssembly.Module> | undefined} */
let pythonModule;
/** @type {Promise<unknown> | undefined} */
let persistence;
// Over plain HTTP there is no `navigator.storage`, and so no promise.
let persisted = false;
navigator.storage?.persisted?.().then((granted) => (persisted = granted), () => {});

/** Turns the browser's complaints about storage into words for a learner.
 * @template T @param {() => T} use @returns {T} */
function stored(use) {
  try {
    return use();
  } catch (error) {
    const full = error.name === "QuotaExceededError";
    throw new Error(full ? "the browser’s storage is full" : "the browser does not let this page store anything");
  }
}

/** For what the page can do without, and a frame may forbid.
 * @template T @param {() => T} use @returns {T | undefined} */
function quietly(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {File} file @param {string} name @returns {PickedFile} */
function given(file, name) {
  return { name, size: file.size, bytes: async () => new Uint8Array(await file.arrayBuffer()) };
}

/** @param {FileSystemEntry} entry @returns {Promise<PickedFile[]>} */
async function filesIn(entry) {
  if (entry.isFile) {
    return [given(await new Promise((done, fail) => entry.file(done, fail)), entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const files = [];
  // A folder is listed a batch at a time.
  for (let batch; (batch = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    files.push(await Promise.all(batch.map(filesIn)));
  }
  return files.flat(2);
}

class Python {
  /** @type {(string | { ready?: true, ended?: string })[]} */
  #heard = [];
  #wake = () => {};
  #worker;

  constructor() {
    const source = URL.createObjectURL(new Blob([document.getElementById("worker").textContent], { type: "text/javascript" }));
    const hear = (message) => {
      URL.revokeObjectURL(source);
      this.#heard.push(message);
      this.#wake();
    };
    this.#worker = new Worker(source);
    this.#worker.onmessage = ({ data }) => hear(data);
    this.#worker.onerror = ({ message }) => hear({ ended: message ?? "the browser does not let it start" });
  }

  /** @param {WebAssembly.Module | string} message The module first, and then each question. */
  send(message) {
    this.#worker.postMessage(message);
  }

  /** @param {number} milliseconds */
  async listen(milliseconds) {
    if (!this.#heard.length) {
      let timer;
      await new Promise((wake) => (timer = setTimeout((this.#wake = wake), milliseconds)));
      clearTimeout(timer);
    }
    const message = this.#heard.shift();
    if (message?.ended) throw message.ended;
    return message;
  }

  stop() {
    this.#worker.terminate();
  }
}

var host = {
  /** @param {string} key */
  read: (key) => stored(() => localStorage.getItem(key)),
  /** @param {string} key @param {string | undefined} text */
  write: (key, text) => stored(() => (text === undefined ? localStorage.removeItem(key) : localStorage.setItem(key, text))),
  keys: () => stored(() => Object.keys(localStorage)),

  /** @param {string} name @param {Uint8Array} bytes */
  download(name, bytes) {
    if (self.frameElement?.hasAttribute("sandbox") && !frameElement.sandbox.contains("allow-downloads")) {
      throw new Error("the page around this one does not allow downloads");
    }
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  isFramed: () => self !== top,

  // A browser may give each copy of the single file a storage of its own.
  storageLasts: () => persisted && location.protocol !== "file:",
  askForLastingStorage() {
    persistence ??= navigator.storage?.persist?.().then((granted) => (persisted = granted), () => {});
  },
  workbookOfThisTab: () => quietly(() => sessionStorage.getItem("asteroids-lab/workbook")),
  /** @param {string} file */
  setWorkbookOfThisTab: (file) => quietly(() => sessionStorage.setItem("asteroids-lab/workbook", file)),
  teacherOfThisTab: () => quietly(() => sessionStorage.getItem("asteroids-lab/teacher")),
  /** @param {string | undefined} secret */
  setTeacherOfThisTab: (secret) => quietly(() => (secret ? sessionStorage.setItem("asteroids-lab/teacher", secret) : sessionStorage.removeItem("asteroids-lab/teacher"))),
  servingClass: () => ("class" in document.documentElement.dataset ? new URL(".", location.href).href : undefined),
  /** @param {string} url @param {string} secret @param {Uint8Array} json @param {number} secs */
  async post(url, secret, json, secs) {
    const headers = { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" };
    const reply = await fetch(url, { method: "POST", headers, body: json.slice(), redirect: "error", signal: AbortSignal.timeout(1000 * secs) });
    return [reply.status, await reply.arrayBuffer()];
  },
  /** @param {number} secs */
  sleep: (secs) => new Promise((done) => setTimeout(done, 1000 * secs)),
  /** @param {number} count */
  randomBytes: (count) => crypto.getRandomValues(new Uint8Array(count)),
  writesDecimalCommas: () => new Intl.NumberFormat(navigator.language).format(0.5).includes(","),

  /** @param {boolean} folder @returns {Promise<PickedFile[]>} */
  choose: (folder) =>
    new Promise((done) => {
      // Safari on an iPad forgets an input that is not in the document.
      const input = Object.assign(document.getElementById("files"), { value: "", webkitdirectory: folder });
      input.onchange = input.oncancel = () => done([...input.files].map((file) => given(file, file.webkitRelativePath || file.name)));
      input.click();
    }),
  takeDropped: () => dropped.splice(0),

  async startPython() {
    const python = new Python();
    try {
      python.send(await (pythonModule ??= compile("python.bin")).catch(() => {
        pythonModule = undefined;
        throw "it could not be downloaded. Check the connection, and reload the page";
      }));
      if (!(await python.listen(60_000))) throw "it did not start";
    } catch (words) {
      python.stop();
      throw new Error(words);
    }
    return python;
  },

  // The address of a file, or of a page that another has written into a frame, is of no use on another computer.
  pageAddress: () => (location.protocol.startsWith("http") ? `${location.origin}${location.pathname}#` : undefined),
  takeFragment() {
    const taken = fragment;
    fragment = undefined;
    return taken;
  },
  /** @param {string} shown @param {boolean} remember */
  showFragment: (shown, remember) => quietly(() => history[remember ? "pushState" : "replaceState"](null, "", `#${shown}`)),
  isSecure: () => isSecureContext,
  /** @param {string} text */
  copyInsecurely(text) {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    const copy = () => {
      addEventListener("copy", fill, { capture: true });
      document.execCommand("copy");
      removeEventListener("copy", fill, { capture: true });
    };
    setTimeout(copy);
  },
  /** @param {string} name Of a page that this one links to. */
  openPage: (name) => document.querySelector(`a[data-page="${name}"]`).click(),
  /** In an `img`, an SVG picture runs no script and fetches nothing.
   * @param {Uint8Array} bytes @param {string} type @param {number} longestSide */
  async decodePicture(bytes, type, longestSide) {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([bytes], { type })) });
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    const [width, height] = [image.naturalWidth || 600, image.naturalHeight || 300];
    const scale = Math.min(longestSide / Math.max(width, height), type.includes("svg") ? 2 : 1);
    const [columns, rows] = [Math.ceil(scale * width), Math.ceil(scale * height)];
    const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows }).getContext("2d");
    canvas.drawImage(image, 0, 0, columns, rows);
    return { columns, rows, width, rgba: new Uint8Array(canvas.getImageData(0, 0, columns, rows).data.buffer) };
  },

  /** @param {string} widgets @param {boolean} isADialog */
  mirror: (widgets, isADialog) => mirror.show(JSON.parse(widgets), isADialog),
  takeDeed: () => JSON.stringify(mirror.deeds.shift()),
  // Not at once: the notebook is in the middle of a frame, and hears of the focus.
  leaveCanvas: () => void setTimeout(() => document.querySelector("nav button").focus()),

  hasFocus: () => document.hasFocus() && !document.activeElement?.closest("main"),
  /** The game fills the page even where the browser refuses it the screen. @param {boolean} on */
  fillScreen: (on) => void (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {}),
};

/** @param {{ save(): boolean, wake(stored: boolean): void, leaveFullScreen(): void }} notebook */
function connect(notebook) {
  mirror.wake = () => notebook.wake(false);
  // Left to itself, an iPad would type curly quotes into Python.
  const input = document.querySelector("canvas + input");
  for (const [name, value] of Object.entries({ autocorrect: "off", autocomplete: "off", spellcheck: "false", tabindex: -1 })) {
    input.setAttribute(name, value);
  }
  input.onfocus = input.onblur = () => (input.ariaHidden = String(document.activeElement !== input));
  input.ariaHidden = "true";
  // An on-screen keyboard covers the page without making it any smaller.
  visualViewport.onresize = visualViewport.onscroll = () => {
    const { height, offsetTop, scale } = visualViewport;
    const covered = scale === 1 && height < innerHeight - 1;
    Object.assign(document.querySelector("canvas").style, { top: covered ? `${offsetTop}px` : "", height: covered ? `${height}px` : "" });
  };
  addEventListener("hashchange", () => {
    fragment = location.hash.slice(1);
    notebook.wake(false);
  });
  addEventListener("storage", () => notebook.wake(true));
  // The browser keeps to itself the Esc that ends its full screen.
  addEventListener("fullscreenchange", () => document.fullscreenElement || notebook.leaveFullScreen());
  // A hidden page gets no frames, and may never be seen again.
  for (const event of ["blur", "pagehide", "visibilitychange"]) addEventListener(event, () => notebook.save());
  addEventListener("beforeunload", (event) => {
    notebook.save();
    if (notebook.hasUnsavedWork()) event.preventDefault();
  });
  addEventListener(
    "drop",
    async ({ dataTransfer }) => {
      const items = [...dataTransfer.items].filter((item) => item.kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
      dropped = (await Promise.all(items.map(([entry, file]) => (entry?.isDirectory ? filesIn(entry) : given(file, file.name))))).flat();
      notebook.wake(false);
    },
    { capture: true },
  );
  // The browser has its own uses for these.
  // eframe draws a frame for this before it hears of the touch, and there a swipe would be a mouse's press.
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && event.isPrimary && event.stopPropagation(), { capture: true });
  addEventListener("keydown", (event) => ["F1", "F2"].includes(event.key) && event.preventDefault(), { capture: true });
}
