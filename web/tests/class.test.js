// A live class: the teacher and three learners in browsers, and a fourth in the desktop window.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Notebook, dist, eventually, launch, program, virtualScreen } from "./support.js";

const lessons = fileURLToPath(new URL("../../tests/fixtures/lessons", import.meta.url));
const [browser, screen, folder] = await Promise.all([launch(), virtualScreen(), mkdtemp(`${tmpdir()}/class-`)]);
const children = [];
after(async () => {
  await browser.close();
  children.forEach((child) => child.kill("SIGKILL"));
  screen.stop();
  await rm(folder, { recursive: true, maxRetries: 5 });
});

/** Starts a program, and gives its first lines. */
async function start(count, command, words, env = process.env) {
  const child = spawn(command, words, { env, stdio: ["ignore", "pipe", "ignore"] });
  const lines = [];
  children.push(child);
  if (count) for await (const line of createInterface(child.stdout)) if (lines.push(line) === count) break;
  return { child, lines };
}

async function serve(name) {
  const { child, lines } = await start(3, program, ["serve", `${folder}/${name}`, "--bind", "127.0.0.1", "--port", "0", "--site", fileURLToPath(dist), "--lessons", lessons]);
  const [address, teacher] = lines.map((line) => line.replace("127.0.0.1", "school.test"));
  return { child, address, teacher, code: lines[2].split(" ").pop(), port: new URL(address).port };
}

/** In a profile of its own, which notes all that it asks for. */
async function open(address, requests = []) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 760 } });
  context.on("request", (asked) => requests.push(asked.url()));
  return Notebook.open(context, address);
}

async function join(address, code, name, requests) {
  const learner = await open(address, requests);
  if (code) await learner.write("Class code", code.toLowerCase());
  await learner.write("Your name", name);
  await learner.click("Join");
  return learner;
}

/** It has no names to be worked by, so it is worked by keys. */
async function desktop(link) {
  const { env } = screen;
  await writeFile(`${folder}/workbook.json`, '{"format": 1}');
  await start(0, program, ["open", link, "--data", folder], env);
  const act = (words) => execFileSync("xdotool", words.split(" "), { env });
  act("search --sync --onlyvisible --name Asteroids windowfocus");
  await sleep(3000);
  return act;
}

test("a class joins, predicts twice, sees the truth, gets help and sits a quiz", async () => {
  const [{ address, teacher: link, code, port }, requests] = [await serve("Period 3"), []];
  const teacher = await open(link, requests);
  await teacher.find(code);
  assert.equal(new URL(teacher.page.url()).hash, "#class");
  const learners = [await join(address, code, "Ada", requests), await join(address, code, "Bob", requests), await join(`${address}#join=${code}`, "", "Cy", requests)];
  const [ada, bob] = learners;
  const dee = await desktop(`http://127.0.0.1:${port}/#join=${code}`);
  dee("type Dee");
  dee("sleep 0.5 key Return");
  await teacher.find(/Live · 4 here/);

  const sendAll = async (place) => {
    await teacher.go(place);
    await teacher.click("Send all here");
    await teacher.click("Dismiss");
    await teacher.click("Class");
  };
  await sendAll("friction/three-kinds");
  await teacher.click("Ask everyone");
  const predict = async (choices) => {
    for (const [index, learner] of learners.entries()) {
      await learner.click(choices[index]);
      await learner.click("Commit");
      await learner.find(/Your answer is in/);
    }
  };
  await predict(["Linear", "Linear", "Quadratic"]);
  dee("mousemove 270 110 sleep 0.3 click 1 sleep 0.5 mousemove 615 110 sleep 0.3 click 1");
  await teacher.find(/4 of 4 have answered. Nobody has seen the truth/);
  await teacher.find(/^Linear: 3/);
  await teacher.click("Discuss, then ask again");
  await ada.find(/Predict again/);
  await predict(["Quadratic", "Sliding", "Quadratic"]);
  await teacher.find(/^Quadratic: 2/);
  await teacher.click("Reveal to all");
  await ada.find(/Yes, “Quadratic”/);
  await bob.find(/Not “Sliding”/);

  await bob.click("Ask for help");
  await teacher.click("Open Bob");
  await teacher.click("Comment on A slowing-down race");
  await teacher.write("Comment", "Which loses least when it is slow?");
  await teacher.click("Give");
  await bob.click("Class");
  await bob.find("Your teacher: Which loses least when it is slow?");
  await teacher.page.reload();
  await teacher.find(/Live · 4 here/);

  await sendAll("carts/carts-quiz");
  await ada.click("Start the quiz");
  const scrollDown = () => ada.page.mouse.wheel(0, 2000).then(() => sleep(500));
  await scrollDown();
  await ada.write("Answer 1", "4181");
  for (const button of ["Its momentum", "Finish the quiz"]) await ada.click(button);
  await scrollDown();
  await ada.click("Yes, finish");
  await teacher.click("Quizzes");
  await teacher.find("2 of 2");
  await teacher.click("More");
  const [head, first] = (await teacher.download("Save gradebook")).buffer.toString().split("\n").map((row) => row.split(","));
  assert.deepEqual([first[0], first[head.indexOf("quiz_carts-quiz_right_of_2")]], ["Ada", "2"]);
  assert.deepEqual(requests.filter((url) => !url.startsWith(address) && !/^(data|blob):/.test(url)), []);
  children.splice(0).forEach((child) => child.kill("SIGKILL"));
  await Promise.all(browser.contexts().map((context) => context.close()));
});

test("a page follows its class to another port, and a browser that has forgotten asks for its name", async () => {
  const before = await serve("Period 4");
  const ada = await join(before.address, before.code, "Ada");
  await ada.find("• In class");
  before.child.kill("SIGKILL");
  await ada.go("friction/friction");
  await ada.write("Code for friction", "# written offline");
  await sleep(200);

  const now = await serve("Period 4");
  await ada.click("Not connected");
  await ada.click("It has another address…");
  await ada.write("Address", now.address);
  await ada.click("Join");
  await ada.find("• In class");
  const [teacher, again] = [await open(now.teacher), await join(now.address, now.code, "ada")];
  const [number] = (await again.find(/Tell your teacher the number/)).name.match(/\d{4}/);
  await teacher.find(new RegExp(`shows ${number}`));
  await teacher.click("Agree");
  await again.find("• In class");
  await again.go("friction/friction");
  await again.find(/# written offline/);
  await teacher.find(/Live · 1 here/);
});

test("a class works behind a proxy, under a path", async (context) => {
  const { port, code } = await serve("Period 5");
  const proxy = createServer((asked, reply) => {
    const path = asked.url.replace("/maths/5", "");
    if (path === asked.url) return reply.writeHead(404).end();
    const onward = request({ host: "127.0.0.1", port, path, method: asked.method, headers: asked.headers }, (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers)));
    asked.pipe(onward.on("error", () => reply.destroy()));
  });
  await new Promise((done) => proxy.listen(0, "127.0.0.1", done));
  context.after(() => proxy.close().closeAllConnections());
  const ada = await join(`http://school.test:${proxy.address().port}/maths/5/`, code, "Ada");
  await ada.find("• In class");
  await eventually("the teacher's lesson comes", async () => (await ada.go("carts"), (await ada.widgets()).some(({ name }) => name === "The light one")));
});
