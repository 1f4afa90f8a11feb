// How soon the browser build is ready, each time in a fresh profile: the median of seven.
import { readFileSync } from "node:fs";

import { Notebook, dist, launch, serve } from "./support.js";

const [browser, { site, stop }] = await Promise.all([launch(), serve()]);
const median = (times) => `${times.sort((a, b) => a - b)[3].toFixed(0)} ms`;

for (const [name, address] of [["site", site], ["single file", new URL("asteroids-lab.html", dist).href]]) {
  const [lesson, python] = [[], []];
  for (let run = 0; run < 7; run++) {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 } });
    const page = await context.newPage();
    // The browser is left to finish with the last profile, and to start this one.
    await page.waitForTimeout(1500);
    await page.goto(address);
    // Polling would ask for frames, and take the time that it is measuring.
    await page.waitForTimeout(3000);
    lesson.push(await page.evaluate(() => performance.getEntriesByName("first-lesson")[0].startTime));
    // On a still page, from the end of the download, if there is one, to the answer to a first question.
    await Object.assign(new Notebook(), { page }).go("class");
    await page.waitForTimeout(1000);
    python.push(await page.evaluate(async () => {
      const asked = performance.now();
      const worker = await host.startPython();
      worker.send(JSON.stringify({ Run: { code: "print(1)" } }));
      while ((await worker.listen(5000)).startsWith("."));
      const download = performance.getEntriesByType("resource").find(({ name }) => name.includes("python.bin"));
      return performance.now() - (download?.responseEnd ?? asked);
    }));
    await context.close();
  }
  console.log(`${name}: the first lesson in ${median(lesson)}, and Python in ${median(python)}`);
}

// The worker's part of a program: all of a lander's 600 ticks, and an Asteroids of 100 shapes a tick at a time.
const starter = (name) => readFileSync(new URL(`../../starters/${name}.py`, import.meta.url), "utf8");
const { page } = await Notebook.open(await browser.newContext(), `${site}#class`);
const [replays, tick] = await page.evaluate(async ([lander, asteroids]) => {
  const worker = await host.startPython();
  const play = async (code, first, count) => {
    const opening = first ? null : { code, setup: "", given: null, learners: false, seed: 0 };
    const job = { run: 1, opening, first_tick: first, first_new_tick: first, keys: Array(count).fill(0), events: [], changes: [], names_ticks: count < 16 };
    const asked = performance.now();
    worker.send(JSON.stringify({ Play: { sources: [], job } }));
    while (!(await worker.listen(5000)).startsWith('"'));
    return performance.now() - asked;
  };
  const replays = [];
  for (let run = 0; run < 8; run++) replays.push(await play(`${lander}\n# ${run}`, 0, 601));
  let total = 0;
  for (let tick = 0; tick < 600; tick++) total += await play(asteroids, tick, 1);
  return [replays.slice(1), total / 600];
}, [starter("lander").replace("stop(", "len("), starter("asteroids").replace("range(3 + wave)", "range(98)").replace("max(safe - 1, 0)", "1")]);
console.log(`the lander's 600 ticks in ${median(replays)}, and a tick of Asteroids in ${tick.toFixed(1)} ms`);
await browser.close().then(stop);
