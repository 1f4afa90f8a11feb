// The built site on loopback, in headless Chromium, worked by the names of its widgets.
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const dist = new URL("../dist/", import.meta.url);
/** The desktop program, to compare with. */
export const program = process.env.ASTEROIDS_LAB ?? "asteroids-lab";

/** The plainest of servers: a folder deep in its tree, no compression, and no types but HTML's. It goes by
 * a name, since a browser grants 127.0.0.1 rights that a school's plain HTTP does not get. */
export async function serve() {
  const server = createServer(async (request, response) => {
    if (request.url.startsWith("/school/maths/platform?")) {
      return response.writeHead(200, { "Content-Type": "text/html" }).end(decodeURIComponent(request.url.split("?")[1]));
    }
    const [, name] = request.url.match(/^\/school\/maths\/([\w.-]*)/) ?? [];
    const body = await readFile(new URL(name || "index.html", dist)).catch(() => {});
    response.writeHead(body && name !== undefined ? 200 : 404, /^$|html$/.test(name) ? { "Content-Type": "text/html" } : {}).end(body);
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  return { site: `http://school.test:${server.address().port}/school/maths/`, stop: () => server.close() };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium || command -v chromium-browser").toString().trim();
  return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-proxy-server", "--host-resolver-rules=MAP school.test 127.0.0.1"] });
}

/** An X server, and the environment of a program that is to use it. */
export async function virtualScreen() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x900x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(server.stdout, "data");
  return { env: { ...process.env, DISPLAY: `:${String(number).trim()}` }, stop: () => server.kill() };
}

/** Waits for as long as a slow machine could need. */
export async function eventually(what, attempt) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(50)) {
    const result = await attempt();
    if (result) return result;
  }
  assert.fail(`never happened: ${typeof what === "function" ? await what() : what}`);
}

/** The changed constants of a lab, from the text of a workbook. */
export function slidersIn(workbook, lab) {
  const standing = ([name, edits]) => [name, Object.values(edits).find((edit) => "value" in edit).value];
  return Object.fromEntries(Object.entries(JSON.parse(workbook).work.sliders[lab]).map(standing));
}

function widgetsInPage() {
  return [...document.querySelectorAll("#mirror *")].map((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const value = element.matches("input, textarea") ? element.value : element.title;
    return { name: element.ariaLabel ?? element.textContent, isText: element.matches("p, h2"), value, number: element.valueAsNumber, rect: [left, top, right, bottom] };
  });
}

export class Notebook {
  static async open(context, address) {
    const notebook = Object.assign(new Notebook(), { page: await context.newPage() });
    await notebook.page.goto(address);
    await notebook.find(/^(Lessons|Join a class)$/);
    return notebook;
  }

  /** What a screen reader is given. */
  widgets() {
    return this.page.evaluate(widgetsInPage);
  }

  /** The first widget with this name, or with a name or a value that matches. A box comes before its label. */
  find(wanted) {
    const fits = ({ name, value }) => (wanted instanceof RegExp ? wanted.test(name) || wanted.test(value ?? "") : name === wanted);
    const missing = async () => `${wanted} among ${(await this.widgets()).map(({ name }) => name).join(" | ")}`;
    return eventually(missing, async () => (await this.widgets()).filter(fits).sort((a, b) => a.isText - b.isText)[0]);
  }

  /** A point of a widget, once that has come to rest. */
  async point(name, across = 0.5, down = 0.5) {
    let last;
    const [left, top, right, bottom] = await eventually(`${name} rests`, async () => {
      // The page's elements follow the canvas ten times a second.
      await sleep(100);
      await this.frames();
      const [before, { rect }] = [last, await this.find(name)];
      return (last = String(rect)) === before && rect;
    });
    return { x: left + across * (right - left), y: top + down * (bottom - top) };
  }

  frames() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async click(name, across, down) {
    const { x, y } = await this.point(name, across, down);
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  /** Replaces all the text of a box or an editor. */
  async write(name, text) {
    await this.click(name);
    await this.retype(text);
  }

  async retype(text) {
    await this.page.keyboard.press("Control+a");
    await this.frames();
    await this.page.keyboard.insertText(text);
    await this.frames();
  }

  slider(name, value) {
    return eventually(`${name} is ${value}`, async () => (await this.find(name)).number === value);
  }

  async choose(button, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click(button)]);
    await chooser.setFiles(files);
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
  }

  async go(fragment) {
    await this.page.evaluate((fragment) => (location.hash = fragment), fragment);
    await this.frames();
  }

  /** The changed constants that the first workbook holds for a lab. */
  async storedSliders(lab) {
    return slidersIn(await this.page.evaluate(() => localStorage["asteroids-lab/workbook.json"]), lab);
  }
}
