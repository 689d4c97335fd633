// node tests/bench/viewer.mjs FILE.html
//
// open_ms: from navigation to the frame that shows IR, the median of 3.
// step_ms: from an arrow key to the frame that shows its commit, the median of 60 in the busiest pass.

import { pathToFileURL } from "node:url";
import { launch, WINDOW } from "../viewer/browser.mjs";

const median = (times) => Math.round(times.sort((a, b) => a - b)[times.length >> 1] * 10) / 10;

/** Runs in the page. A timer that is set in a frame's callback fires once the frame is drawn. */
function watch() {
  const drawn = (then) => requestAnimationFrame(() => setTimeout(then));
  window.opened = new Promise((resolve) => {
    const look = () => (document.querySelector(".side .ir") ? resolve(performance.now()) : drawn(look));
    look();
  });
  window.addEventListener("keydown", ({ timeStamp }) => {
    window.stepped = new Promise((resolve) => drawn(() => resolve(performance.now() - timeStamp)));
  });
}

/** Runs in the page. */
function openBusiestPass() {
  const commits = (pass) => Number(pass.querySelector(".count")?.textContent.replaceAll(",", "") ?? 1);
  [...document.querySelectorAll(".log .pass")].sort((a, b) => commits(b) - commits(a))[0].click();
}

if (process.argv.length !== 3) throw new Error("usage: node tests/bench/viewer.mjs FILE.html");
const browser = await launch();
try {
  const opens = [];
  let page;
  while (opens.length < 3) {
    await page?.close();
    // Tall enough for the log to have every pass in sight.
    page = await browser.newPage({ viewport: { ...WINDOW.viewport, height: 1080 } });
    await page.addInitScript(watch);
    await page.goto(`${pathToFileURL(process.argv[2]).href}#at=start`);
    opens.push(await page.evaluate(() => window.opened));
  }
  await page.evaluate(openBusiestPass);
  const steps = [];
  while (steps.length < 60) {
    await page.keyboard.press("ArrowRight");
    steps.push(await page.evaluate(() => window.stepped));
  }
  console.log(JSON.stringify({ open_ms: median(opens), step_ms: median(steps) }));
} finally {
  await browser.close();
}
