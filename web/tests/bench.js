// How soon the browser build is ready, each time in a fresh profile: the median of seven.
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
await browser.close().then(stop);
