import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { Viewer } from "./page.mjs";

async function ask(store, path, headers = {}) {
  const [response] = await once(get(store.urls.served + path, { headers, agent: false }), "response");
  return response.resume();
}

const refuses = (store, words, status, stderr) =>
  assert.throws(() => store.run(...words), { status, stderr });

export default {
  async "the server answers only to local names"(store) {
    assert.equal(new URL(store.urls.served).hostname, "127.0.0.1");
    for (const [host, status] of [
      ["localhost:8000", 200],
      ["example.test", 403],
      ["localhost.example.test:80", 403],
    ]) {
      assert.equal((await ask(store, "part/index", { host })).statusCode, status, host);
    }
    assert.match(
      (await ask(store, "")).headers["content-security-policy"],
      /default-src 'none'; script-src 'self';/,
    );
  },

  async "the server outlives requests for what is not there"(store) {
    for (const part of [
      "function/999",
      "function",
      "why/0/999999",
      "rules/x",
      "source/99",
      "else/0",
      "index?run=gone",
    ]) {
      assert.equal((await ask(store, `part/${part}`)).statusCode, 404, part);
    }
    assert.equal((await ask(store, "part/function/0")).statusCode, 200);
  },

  "view refuses a port that it cannot have, and a run that is not there"(store) {
    refuses(store, ["view", "--port", new URL(store.urls.served).port], 1, /cannot listen on 127.0.0.1/);
    refuses(store, ["view", "--port", "70000"], 2, /up to 65535/);
    refuses(store, ["view", "-r", "secnd"], 1, /second/);
  },

  async "a page without costs opens on a history"(store, browser) {
    assert.deepEqual(store.json("costs", "-f", "weeks"), []);
    const viewer = await Viewer.open(browser, store.html("plain.html", "-f", "weeks"));
    await viewer.go({});
    await viewer.shows("h1", ["main.weeks"]);
    await viewer.press("s");
    await viewer.has(".costed", "days / 7");
    assert(!(await viewer.texts(".costed")).join().includes("sum +="));
    await viewer.page.close();
  },

  "html says what is wrong with its arguments"(store) {
    refuses(store, ["html"], 2, /-o FILE/);
    refuses(store, ["html", "-o", "x.html", "--versus", "frst"], 1, /first/);
    refuses(store, ["html", "-o", "x.html", "--versus", "second"], 2, /-r RUN/);
    refuses(store, ["html", "-o", "x.html", "-f", "week"], 1, /main.weeks/);
    refuses(
      store,
      ["html", "-o", "x.html", "--why", store.rules.asked.replace(/\d+$/, "1")],
      1,
      /hint:[^]*rules:\d+/,
    );
    refuses(store, ["html", "-o", "no/folder.html"], 1, /no\/folder.html/);
  },
};
