import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { mkdtemp, readFile, rm, stat, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { after, test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { Notebook, dist, eventually, launch, program, serve, slidersIn } from "./support.js";

const FRICTION = "def friction(vel, c): return [vel[0] * (1 - c), vel[1] * (1 - c)]";
const [browser, { site, stop }] = await Promise.all([launch(), serve()]);
after(() => browser.close().then(stop));

/** A test in a fresh profile. Nothing in it may throw, or ask anywhere else for anything. */
function visit(name, options, work) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
    const [requests, errors] = [[], []];
    context.on("request", (request) => requests.push(request.url()));
    context.on("weberror", (error) => errors.push(error.error().message));
    try {
      await work(context, requests);
      const own = options.offline ? dist.href : site;
      assert.deepEqual(requests.filter((url) => !url.startsWith(own) && !/^(data|blob):/.test(url)), []);
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  });
}

async function lessonRuleAndGame(context, address, requests) {
  const notebook = await Notebook.open(context, `${address}#friction/top-speed/friction=0.03`);
  await notebook.slider("Friction c", 0.03);
  await notebook.page.reload();
  await notebook.slider("Friction c", 0.03);
  await notebook.click("Keep this one");
  await notebook.click("Thrust a", 0.995);
  await notebook.slider("Thrust a", 0.1);
  assert(!requests.some((url) => url.includes("python.bin")), "Python is fetched only when it is needed");

  await notebook.go("friction/friction");
  await notebook.write("Code for friction", "while True: pass");
  await notebook.find(/Line 1: .*never ends/);
  await notebook.write("Code for friction", FRICTION);
  await notebook.find("Every check passes");

  await notebook.page.reload();
  await notebook.find("Every check passes");
  assert.equal((await notebook.find("Code for friction")).value, FRICTION);
  assert.deepEqual(await notebook.storedSliders("friction/top-speed"), { friction: 0.03, thrust: 0.1 });

  await notebook.click("Game");
  await notebook.click("My rules");
  await notebook.click("Play on my rules");
  await notebook.page.keyboard.press("Escape");
  await notebook.click("Start");
  for (const key of ["Space", "ArrowLeft"]) await notebook.page.keyboard.down(key);
  await notebook.find(/^Score [1-9].*Your own rules/);
  return notebook;
}

visit("a lesson by link, a slider, a rule, an endless loop, a reload and the game", {}, (context, requests) =>
  lessonRuleAndGame(context, site, requests),
);

visit("the single file does the same from a disk, with the network off", { offline: true }, async (context, requests) => {
  const { page } = await lessonRuleAndGame(context, new URL("asteroids-lab.html", dist).href, requests);
  const [course] = await Promise.all([context.waitForEvent("page"), page.getByRole("link", { name: "Read the course as a plain page" }).press("Enter")]);
  await course.getByRole("link", { name: "Friction" }).click();
  const { y } = await course.getByRole("heading", { name: /^Friction: why/ }).boundingBox();
  assert(y > 0 && y < 200, "the contents lead to the lesson");
});

visit("the same seed and keys give the same game as on the desktop, to the last digit", {}, async (context) => {
  const { page } = await Notebook.open(context, site);
  const holds = ["left:0..900", "up:100..400", "fire:0..3000", "right:1200..2000", "down:700..705"];
  for (const preset of ["classroom", "drift", "arcade"]) {
    const options = ["--set", `preset=${preset}`, "--seed", "7", "--ticks", "3000", ...holds.flatMap((hold) => ["--hold", hold])];
    const replay = ([preset, holds]) => new TextDecoder().decode(notebook.Notebook.replay(preset, 7, 3000, holds));
    const csv = await page.evaluate(replay, [preset, holds.join(" ")]);
    assert.equal(csv.trim().split("\n").length, 3002);
    assert.equal(csv, execFileSync(program, ["run", "game", ...options]).toString());
  }
});

visit("a program gives the same variables and drawings as on the desktop, to the last bit", {}, async (context) => {
  const code = `import math, random
class Rock: pass
rocks, total = set(), 1.5
def update():
    global total
    rock = Rock()
    rock.size = random.gauss(0, 1) + random.random() ** 1.7 + key("left")
    rocks.add(rock)
    for rock in rocks: total = math.exp(-abs(total)) + math.log(2 + math.sin(rock.size)) + id(rock) % 3
def draw():
    for rock in rocks: text(rock, [total, rock.size]), sprite("rock", [rock.size, 3], total)`;
  const questions = Array.from({ length: 40 }, (_, tick) => {
    const opening = tick ? null : { code, setup: "", given: null, learners: false, seed: 7 };
    const job = { run: 1, opening, first_tick: tick, first_new_tick: tick, keys: [tick % 2], events: [], changes: [], names_ticks: false };
    return JSON.stringify({ Play: { sources: [], job } });
  });
  const { page } = await Notebook.open(context, site);
  const inBrowser = await page.evaluate(async (questions) => {
    const [worker, answers] = [await host.startPython(), []];
    questions.forEach((question) => worker.send(question));
    while (answers.length < questions.length) answers.push(...[await worker.listen(5000)].filter((line) => line?.startsWith('"')));
    return answers;
  }, questions);
  const worker = spawn(program, ["python-worker"]);
  worker.stdin.write(`${questions.join("\n")}\n`);
  const onDesktop = [];
  for await (const line of createInterface(worker.stdout)) {
    if (line.startsWith('"') && onDesktop.push(line) === questions.length) worker.stdin.end();
  }
  assert(inBrowser.at(-1).length > 2000, "the last tick has 39 rocks in it");
  assert.deepEqual(inBrowser, onDesktop);
});

visit("a starter is flown in the Studio, is there after a reload, and a runaway ends in a message", {}, async (context) => {
  const notebook = await Notebook.open(context, `${site}#studio`);
  await notebook.click("Moon lander");
  await notebook.find("fuel 150");
  await notebook.click("Play");
  await notebook.page.keyboard.down("ArrowUp");
  await notebook.find(/^fuel (1[0-4]\d|\d\d?)$/);
  await notebook.page.keyboard.up("ArrowUp");
  await notebook.page.keyboard.press("p");
  await notebook.click("Program", 0.7, 0.3);
  await notebook.retype("while 1 < 2: pass");
  await notebook.find(/Line 1: This was stopped/);
  await notebook.page.reload();
  await notebook.find(/Line 1: This was stopped/);
});

visit("a lesson's picture is drawn", {}, async (context) => {
  const notebook = await Notebook.open(context, site);
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><image href="/never.png"/><circle r="50"/></svg>';
  await notebook.click("Class");
  await notebook.choose("Choose a zip or files…", [file("ramps.md", "# Ramps\n\n![A ramp](ramp.svg)"), file("ramp.svg", svg)]);
  const { rect } = await notebook.find("A ramp");
  assert.deepEqual([rect[2] - rect[0], rect[3] - rect[1]], [200, 100]);
});

visit("Python is stopped at the same limits", {}, async (context) => {
  const notebook = await Notebook.open(context, `${site}#friction/friction`);
  await notebook.click("Code for friction");
  for (const [code, message] of [
    ["x = [0] * 10**8", /256 MiB/],
    ["sum(range(10 ** 9))", /more than 1 second/],
    ["f = lambda: f(); f()", /RecursionError|calls itself/],
    ["import os", /only math and random/],
    [`x = ${"-".repeat(60000)}1`, /too deeply/],
  ]) {
    await notebook.retype(code);
    await notebook.find(message);
  }
  await notebook.retype(FRICTION);
  await notebook.go("friction/friction");
  await notebook.find("Every check passes");
});

visit("back and forward move between lessons, and Share gives an address", {}, async (context) => {
  const notebook = await Notebook.open(context, `${site}#thrust/game=off`);
  await notebook.click("Friction");
  await notebook.page.goBack();
  await notebook.find("Thrust: the engine changes the velocity");
  await notebook.page.goForward();
  await notebook.click("Share");
  for (const name of ["Close", "Workbook", "Or paste a link"]) await notebook.click(name);
  await notebook.page.keyboard.press("Control+v");
  await eventually("the address is pasted", async () => (await notebook.find("Or paste a link")).value === `${site}#friction/top-speed/game=off`);
  await notebook.click("Close");
  await notebook.go("friction/top-sped");
  await notebook.find(/“top-sped”/);
});

visit("Back finds a lesson where it was left, and the game follows the browser out of full screen", {}, async (context) => {
  const notebook = await Notebook.open(context, `${site}#friction/friction`);
  await notebook.click("Thrust");
  await notebook.page.goBack();
  await notebook.find("Code for friction");
  for (const name of ["Game", "Start", "Full screen"]) await notebook.click(name);
  await eventually("full screen", () => notebook.page.evaluate(() => !!document.fullscreenElement));
  await notebook.page.evaluate(() => document.exitFullscreen());
  await notebook.find("Play on");
  await notebook.find("Lessons");
});

visit("a class is refused whole, rather than marked in part, if Python cannot be fetched", {}, async (context) => {
  const notebook = await Notebook.open(context, `${site}#class`);
  await context.route(/python\.bin/, (route) => route.abort());
  await notebook.choose("Choose a zip or files…", new URL("../../tests/fixtures/workbook-format-1.json", import.meta.url).pathname);
  await notebook.find(/did not open.*could not be downloaded/);
});

visit("two tabs keep each other's work", {}, async (context) => {
  const first = await Notebook.open(context, `${site}#friction`);
  const second = await Notebook.open(context, `${site}#friction`);
  await first.click("Thrust a", 0.995);
  await second.click("Friction c", 0.995);
  for (const tab of [first, second]) {
    await tab.slider("Thrust a", 0.1);
    await tab.slider("Friction c", 0.05);
  }
  assert.deepEqual(await first.storedSliders("friction/top-speed"), { friction: 0.05, thrust: 0.1 });
});

for (const [trouble, cause] of [
  [() => Object.defineProperty(self, "localStorage", { get() { throw new DOMException("", "SecurityError"); } }), /does not let this page store/],
  [() => { for (let size = 1 << 23; size >= 1; size /= 2) try { localStorage[size] = "x".repeat(size); } catch {} }, /storage is full/],
]) {
  visit(`when ${cause.source}, the page says so and offers the download`, {}, async (context) => {
    await context.addInitScript(trouble);
    const notebook = await Notebook.open(context, `${site}#friction`);
    await notebook.find(new RegExp(`not being saved.*${cause.source}`));
    await notebook.click("Friction c", 0.995);
    await notebook.click("Download my work…");
    const { buffer } = await notebook.download("Download");
    assert.equal(slidersIn(buffer, "friction/top-speed").friction, 0.05);
  });
}

visit("a workbook comes from the desktop, is handed in, and gets the desktop's gradebook", {}, async (context) => {
  const fixture = new URL("../../tests/fixtures/workbook-format-1.json", import.meta.url);
  const notebook = await Notebook.open(context, site);
  await notebook.click("Workbook");
  await notebook.choose("Choose files…", fixture.pathname);
  await notebook.slider("Friction c", 0.02);
  await notebook.click("Dismiss");
  await notebook.click("Hand in…");
  const handIn = await notebook.download("Hand in");
  await notebook.click("Done");
  assert.equal(handIn.name, "Asteroids Lab - Zoë.json");
  assert.deepEqual(slidersIn(handIn.buffer, "not-loaded/lab"), { edges: "wrap" });

  const folder = await mkdtemp(`${tmpdir()}/class-`);
  await writeFile(`${folder}/zoe.json`, handIn.buffer);
  await writeFile(`${folder}/loop.json`, JSON.stringify({ format: 1, name: "Ben", code: { move: "while True: pass", friction: FRICTION } }));
  await notebook.click("Class");
  await notebook.choose("Choose a folder…", folder);
  const { buffer } = await notebook.download("Save gradebook");
  const desktop = execFileSync(program, ["report", folder, "--data", folder], { stdio: "pipe" }).toString();
  assert.equal(buffer.toString().replaceAll(`${folder.split("/").pop()}/`, ""), desktop);
  await rm(folder, { recursive: true });
});

visit("what format 1 left in the browser's storage opens whole", {}, async (context) => {
  const stored = await Promise.all(["machine", "workbook"].map((name) => readFile(new URL(`../../tests/fixtures/${name}-format-1.json`, import.meta.url), "utf8")));
  await context.addInitScript(([machine, workbook]) => {
    if (location.host && !localStorage.length) Object.assign(localStorage, { "asteroids-lab/machine.json": machine, "asteroids-lab/workbook-2.json": workbook });
  }, stored);
  const notebook = await Notebook.open(context, site);
  await notebook.page.reload();
  await notebook.find(/This is Zoë’s workbook/);
  await notebook.slider("Friction c", 0.02);
  await notebook.go("distance/distance");
  assert.equal((await notebook.find("Code for distance")).value, JSON.parse(stored[1]).code.distance);
  await notebook.click("Game");
  await notebook.find("Sound on");
});

visit("a reloaded tab keeps its own workbook, and a new learner keeps the teacher's link", {}, async (context) => {
  const tabs = [];
  for (const name of ["Ada", "Ben"]) {
    const tab = await Notebook.open(context, `${site}#friction/top-speed/friction=0.03`);
    for (const button of ["Workbook", "Start a new workbook"]) await tab.click(button);
    await tab.write("Your name", name);
    await tab.click("Start");
    await tab.slider("Friction c", 0.03);
    tabs.push(tab);
  }
  await tabs[0].page.reload();
  await tabs[0].find(/This is Ada’s workbook/);
});

visit("where storage may not last, work ends in a copy, and an empty start offers to open it", {}, async (context) => {
  const notebook = await Notebook.open(context, `${site}#friction`);
  await notebook.click("Friction c", 0.995);
  await notebook.click("Keep a copy…");
  const copy = await notebook.download("Download");
  await notebook.click("Done");
  await notebook.find("Saved");
  await notebook.page.close();

  await context.addInitScript(() => location.host && localStorage.clear());
  const nextWeek = await Notebook.open(context, `${site}#friction`);
  await nextWeek.click("Open my copy…");
  await nextWeek.choose("Choose files…", { ...copy, mimeType: "application/json" });
  await nextWeek.slider("Friction c", 0.05);
});

visit("lasting storage is asked for with the first work, and then no copy is", {}, async (context) => {
  await context.addInitScript(() => (navigator.storage = { persist: async () => (self.asked = true), persisted: async () => false }));
  const notebook = await Notebook.open(context, `${site}#friction`);
  assert(!(await notebook.page.evaluate(() => self.asked)));
  await notebook.click("Friction c", 0.995);
  await notebook.find("Saved");
  assert(await notebook.page.evaluate(() => self.asked));
});

visit("in a frame that forbids downloads, nothing is called saved, and the work can be copied as text", {}, async (context) => {
  const page = await context.newPage();
  const frame = `<body style="margin: 0"><iframe src="index.html" sandbox="allow-scripts allow-same-origin" style="border: 0; width: 100vw; height: 100vh">`;
  await page.goto(`${site}platform?${encodeURIComponent(frame)}`);
  const { mouse, keyboard } = page;
  const inner = page.frames()[1];
  const notebook = Object.assign(new Notebook(), { page: { mouse, keyboard, evaluate: inner.evaluate.bind(inner) } });
  await notebook.click("Hand in…");
  await notebook.write("Your name", "Ada");
  await notebook.click("Hand in");
  await notebook.find(/does not allow downloads/);
  await notebook.click("Copy as text");

  const elsewhere = await Notebook.open(context, site);
  await elsewhere.page.keyboard.press("Control+v");
  await elsewhere.find(/now has the work of the pasted workbook/);
});

for (const sandbox of ["", 'sandbox="allow-scripts"', 'sandbox=""']) {
  visit(`written into a frame ${sandbox}, the single file works or says why not`, {}, async (context) => {
    const page = await context.newPage();
    await page.goto(`${site}platform?${encodeURIComponent(`<body style="margin: 0"><iframe ${sandbox} style="border: 0; width: 100vw; height: 100vh">`)}`);
    await page.evaluate(async () => (document.querySelector("iframe").srcdoc = await (await fetch("asteroids-lab.html")).text()));
    const inner = page.frameLocator("iframe");
    if (sandbox === 'sandbox=""') return inner.getByText("the page around this one has switched off").waitFor();
    await inner.getByRole("link", { name: "Friction", exact: true }).dispatchEvent("click");
    await inner.getByRole("slider", { name: "Friction c" }).waitFor();
  });
}

visit("a screen reader's elements turn the page, slide and write", {}, async (context) => {
  const notebook = await Notebook.open(context, `${site}#friction`);
  const { page } = notebook;
  await page.getByRole("heading", { name: /^Friction: why/ }).waitFor();
  await page.getByRole("slider", { name: "Friction c" }).press("End");
  await eventually("it is saved", async () => (await notebook.storedSliders("friction/top-speed").catch(() => ({}))).friction === 0.05);
  await page.getByRole("button", { name: "Scroll on" }).press("Enter");
  await notebook.find("A balance, not a limit");
  await notebook.go("friction/friction");
  await page.getByRole("textbox", { name: "Code for friction" }).fill(FRICTION);
  await page.locator("[aria-live]").getByText("Every check passes").waitFor();
});

visit("a screen reader's elements take one value after another, keep to a dialog and start the game", {}, async (context) => {
  const notebook = await Notebook.open(context, `${site}#friction`);
  const { page } = notebook;
  const box = page.getByRole("textbox", { name: "Friction c value" });
  for (const [typed, kept] of [["0.042", "0.042"], ["0,011", "0.011"], ["999", "0.011"]]) {
    await box.fill(typed);
    await box.press("Enter");
    await notebook.slider("Friction c", Number(kept));
    await eventually(`the box has ${kept}`, async () => (await box.inputValue()) === kept);
  }
  await page.getByRole("button", { name: "Settings" }).press("Enter");
  await page.getByRole("dialog", { name: "Settings" }).getByText("Settings", { exact: true }).waitFor({ state: "attached" });
  assert.equal(await box.count(), 0);
  await page.getByRole("button", { name: "Close" }).press("Enter");
  for (const name of ["Game", "Start"]) await page.getByRole("button", { name, exact: true }).press("Enter");
  await eventually("the canvas has the keys", () => page.evaluate(() => document.activeElement.matches("canvas")));
  await page.keyboard.down("ArrowUp");
  await notebook.find(/^Velocity in px\/tick: vx 0.00, vy −[1-9]/);
});

visit("the site says why it cannot load in a frame that has no origin", {}, async (context) => {
  const page = await context.newPage();
  await page.goto(`${site}platform?${encodeURIComponent('<iframe src="index.html" sandbox="allow-scripts">')}`);
  await page.frameLocator("iframe").getByText("keeps it from its own files").waitFor();
});

visit("Tab goes through the widgets, and leaves the canvas at either end", {}, async (context) => {
  const { page } = await Notebook.open(context, `${site}#class`);
  const focused = () => page.evaluate(() => (document.activeElement.ariaActiveDescendantElement ?? document.activeElement).textContent);
  const press = (key) => page.keyboard.press(key).then(() => page.waitForTimeout(300));
  await press("Shift+Tab");
  await eventually("the first widget has the focus", async () => (await focused()) === "Lessons");
  await press("Shift+Tab");
  await eventually("the page before the canvas has the focus", async () => (await focused()) === "Licences and source code");
  await eventually("the end is reached", async () => (await press("Tab"), (await focused()) === "Scroll on"));
});

visit("an on-screen keyboard leaves the line that is typed in sight, and corrects nothing", {}, async (context) => {
  const notebook = await Notebook.open(context, `${site}#friction/friction`);
  await notebook.write("Code for friction", "x = 1");
  for (let line = 0; line < 8; line++) await notebook.page.keyboard.press("Enter");
  // eframe keeps its own input at the caret.
  const input = notebook.page.locator("canvas + input");
  await eventually("the caret is low on the screen", async () => (await input.boundingBox()).y > 330);
  await notebook.page.evaluate(() => {
    Object.defineProperty(visualViewport, "height", { value: 300 });
    visualViewport.dispatchEvent(new Event("resize"));
  });
  await eventually("the caret is above the keyboard", async () => (await input.boundingBox()).y < 290);
  assert.deepEqual([await input.getAttribute("autocorrect"), await input.getAttribute("spellcheck")], ["off", "false"]);
});

visit("a teacher's lesson is dropped on the page, and is there after a reload", {}, async (context) => {
  const notebook = await Notebook.open(context, site);
  await notebook.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["# Gravity\n\nThings fall."], "11-gravity.md"));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await notebook.find("Things fall.");
  await notebook.page.reload();
  await notebook.find("Things fall.");
});

visit("fingers drag, scroll and fly, and the game sounds", { hasTouch: true }, async (context) => {
  await context.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when) {
      self.loudest = Math.max(self.loudest ?? 0, ...this.buffer.getChannelData(0));
      start.apply(this, when);
    };
  });
  const notebook = await Notebook.open(context, `${site}#friction`);
  const screen = await context.newCDPSession(notebook.page);
  const touch = async (type, ...points) => {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
    await notebook.frames();
  };
  const swipe = async (from, to) => {
    await touch("touchStart", from);
    for (const share of [0.2, 0.6, 1]) await touch("touchMove", { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    await touch("touchEnd");
  };
  const tap = async (name) => touch("touchStart", await notebook.point(name)).then(() => touch("touchEnd"));

  await tap("Got it");
  await swipe(await notebook.point("Friction c", 0.3), await notebook.point("Friction c", 1));
  await notebook.slider("Friction c", 0.05);
  const onTheRail = await notebook.point("Friction c", 0.3);
  await swipe(onTheRail, { x: onTheRail.x, y: onTheRail.y - 40 });
  await eventually("the page to scroll", async () => (await notebook.point("Friction c", 0.3)).y < onTheRail.y - 15);
  await notebook.slider("Friction c", 0.05);
  await swipe({ x: 1350, y: 700 }, { x: 1350, y: 100 });
  await notebook.find("A balance, not a limit");

  for (const name of ["Game", "Sound off", "Start"]) await tap(name);
  await touch("touchStart", await notebook.point("Touch to thrust"), await notebook.point("Touch to turn left"));
  // The ship starts by pointing straight up, so it moves across only if both fingers count.
  await notebook.find(/^Velocity in px\/tick: vx −[1-9]/);
  await eventually("a sound", () => notebook.page.evaluate(() => self.loudest > 0.01));
});

visit("the game pauses when another window takes the focus", {}, async (context) => {
  const notebook = await Notebook.open(context, `${site}#game`);
  await notebook.click("Start");
  await notebook.page.keyboard.down("ArrowUp");
  await notebook.find(/^Velocity in px\/tick: vx 0.00, vy −[1-9]/);
  // A headless browser never loses the focus.
  await notebook.page.evaluate(() => (document.hasFocus = () => false));
  await notebook.find(/^Paused\./);
});

visit("the plain course prints the lesson that was gone to, alone", {}, async (context) => {
  const page = await context.newPage();
  await page.goto(new URL("course.html#lesson-friction", site).href);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await page.locator("article:visible").evaluateAll((all) => all.map(({ id }) => id)), ["lesson-friction"]);
});

visit("loading shows progress, and without WebGL there is a message and the plain course", {}, async (context) => {
  await context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const page = await context.newPage();
  await page.goto(site);
  await page.getByRole("status").getByText("needs WebGL").waitFor();
  await eventually("the bar is full", () => page.evaluate(() => document.querySelector("progress").value === 1));
  const [course] = await Promise.all([context.waitForEvent("page"), page.getByRole("link", { name: "Read the course as a plain page" }).click()]);
  await course.getByRole("img", { name: /Burn and coast/ }).waitFor();
});

test("the downloads are within their limits", async () => {
  const gzipped = async (...names) => (await Promise.all(names.map((name) => readFile(new URL(name, dist))))).reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  assert((await gzipped("index.html", "notebook.bin")) <= 3.5e6);
  assert((await gzipped("index.html", "notebook.bin", "python.bin", "course.html", "licences.txt")) <= 7e6);
  assert((await stat(new URL("asteroids-lab.html", dist))).size <= 10e6);
});

test("the modules hold nothing of the computer that built them", async () => {
  for (const name of ["notebook.bin", "python.bin"]) {
    const module = gunzipSync(await readFile(new URL(name, dist)));
    for (const trace of [`${homedir()}/`, "registry/src", "CARGO_MANIFEST_DIR"]) assert(!module.includes(trace), `${name} has ${trace}`);
  }
});
