// The site and the single file in Firefox, or with ENGINE=webkit in Safari's engine. Playwright drives only its own builds of those.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, test } from "node:test";
import { Builder, Key } from "selenium-webdriver";
import { Notebook, dist, eventually, serve, virtualScreen } from "./support.js";

const FIREFOX = { "network.dns.disabled": true, "network.proxy.type": 0, "webgl.force-enabled": true };
const [command, capabilities] = {
  firefox: ["geckodriver", { browserName: "firefox", "moz:firefoxOptions": { prefs: FIREFOX } }],
  webkit: ["WebKitWebDriver", { browserName: "MiniBrowser" }],
}[process.env.ENGINE ?? "firefox"];

const spare = createServer().listen(0, "127.0.0.1");
await once(spare, "listening");
const { port } = spare.address();
await once(spare.close(), "close");
const [screen, { site, stop }] = await Promise.all([virtualScreen(), serve()]);
const driver = spawn(command, ["--host=127.0.0.1", `--port=${port}`], { env: screen.env, stdio: "ignore" });
after(() => [driver.kill(), screen.stop(), stop()]);
await eventually("the driver listens", () => fetch(`http://127.0.0.1:${port}/status`).catch(() => {}));

/** As much of a Playwright page as a Notebook uses. */
function pageOf(browser) {
  const acts = () => browser.actions();
  return {
    evaluate: (work, argument) => browser.executeScript(work, argument),
    mouse: { click: (x, y) => acts().move({ x: Math.round(x), y: Math.round(y), duration: 0 }).click().perform() },
    keyboard: {
      press: () => acts().keyDown(Key.CONTROL).sendKeys("a").keyUp(Key.CONTROL).perform(),
      insertText: (text) => acts().sendKeys(text).perform(),
    },
  };
}

for (const [name, address] of [["site", site.replace("school.test", "127.0.0.1")], ["single file", new URL("asteroids-lab.html", dist).href]]) {
  test(`the ${name} has a lab, Python, the Studio and saved work`, async (context) => {
    const browser = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
    context.after(() => browser.quit());
    await browser.manage().window().setRect({ width: 1366, height: 900 });
    await browser.get(`${address}#friction`);
    const notebook = Object.assign(new Notebook(), { page: pageOf(browser) });
    await notebook.click("Friction c", 0.995);
    await notebook.slider("Friction c", 0.05);

    await notebook.go("friction/friction");
    await notebook.write("Code for friction", "friction = lambda vel, c: [part * (1 - c) for part in vel]");
    await notebook.find("Every check passes");
    await browser.navigate().refresh();
    await notebook.find("Every check passes");
    assert.deepEqual(await notebook.storedSliders("friction/top-speed"), { friction: 0.05 });

    for (const button of ["Studio", "Moon lander", "Play"]) await notebook.click(button);
    await browser.actions().keyDown(Key.ARROW_UP).perform();
    await notebook.find(/^fuel (1[0-4]\d|\d\d?)$/);
  });
}
