// A store of recordings, and both forms of the viewer on it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const PROGRAM = process.env.IRLOG ? resolve(process.env.IRLOG) : here("../../build/irlog");

export const MARKUP = "</script><img src=x onerror=window.broken=1><!--";

/** A struct's tag becomes part of the name of a function that is instantiated with it. */
const HOSTILE = `package main

//go:noinline
func tagged[T any](T) string {
	return \`${MARKUP}\x1b[31m\` // \x1b]0;title\x07 \u202e
}

func init() {
	println(tagged(struct{ A int "${MARKUP}" }{}))
}
`;

const branch = (i) => `\tif n == ${i * i} {\n\t\tprintln(n + ${i})\n\t}\n`;
const LONG = `package main\n\nfunc long(n int) {\n${Array.from({ length: 500 }, (_, i) => branch(i)).join("")}}\n`;

const CALLS = `package main

func inner(n int) int { return n*n + 1 }

func outer(n int) int { return inner(n) + inner(n+2) }

//go:noinline
func calls(n int) int {
	return outer(n) + int(weeks(int64(n))) + n
}
`;

const COSTLY = `package main

func gather(table []int, picks []int) *int {
	sum := 0
	for _, pick := range picks {
		sum += table[pick]
	}
	return &sum
}

func third(table []int) int {
	return table[2]
}
`;

export class Recording {
  folder = mkdtempSync(join(tmpdir(), "irlog-viewer-"));
  options = {
    cwd: this.folder,
    env: { ...process.env, GOARCH: "amd64", IRLOG_STORE: join(this.folder, "store") },
  };
  urls = {};

  /** Two runs of the test program. */
  async startGo() {
    cpSync(here("program"), this.folder, { recursive: true });
    const main = join(this.folder, "main.go");
    const source = readFileSync(main, "utf8");
    // The dead addition leaves `weeks` the same code, with other numbers for its values.
    writeFileSync(
      main,
      source.replace("sum +=", "sum ^=").replace("return days / 7", "return (days + 0) / 7"),
    );
    this.run("record", "--name", "first", "--", "go", "build");
    writeFileSync(main, source);
    // Rules are on other lines in other versions of Go.
    const ruleWith = (func, text) =>
      this.json("log", "-f", func).find((c) => c.author.text?.includes(text)).author.name;
    this.rules = {
      asked: ruleWith("weeks", "(Div64"),
      watched: ruleWith("total", "(ADDQ x (MOVQconst"),
      other: ruleWith("weeks", "(Sub"),
    };

    writeFileSync(join(this.folder, "hostile.go"), HOSTILE);
    writeFileSync(join(this.folder, "long.go"), LONG);
    writeFileSync(join(this.folder, "calls.go"), CALLS);
    writeFileSync(join(this.folder, "costly.go"), COSTLY);
    this.run("record", "--name", "second", "--why", this.rules.watched, "--", "go", "build");
    await this.show("--why", this.rules.asked);
    this.both = this.html("both.html", "--versus", "first");
  }

  async startGhc() {
    cpSync(here("../../docs/examples/pressure"), this.folder, { recursive: true });
    const dumps =
      "-dverbose-core2core -ddump-simpl-iterations -ddump-rule-rewrites -ddump-inlinings " +
      "-ddump-stg-final -ddump-asm-regalloc-stages";
    execFileSync("sh", ["-c", `ghc -c -O -fregs-graph ${dumps} Mix.hs >mix.log 2>&1`], this.options);
    this.run("import", "mix.log");
    await this.show();
  }

  /** Writes a page, and gives its address. */
  html(name, ...words) {
    this.run("html", "-o", name, ...words);
    return pathToFileURL(join(this.folder, name)).href;
  }

  async show(...forHtml) {
    this.urls.file = this.html("page.html", ...forHtml);

    this.server = spawn(PROGRAM, ["view"], { ...this.options, stdio: ["ignore", "pipe", "ignore"] });
    const ended = once(this.server, "exit").then(([status]) => [`irlog view ended with status ${status}`]);
    const [line] = await Promise.race([once(this.server.stdout, "data"), ended]);
    this.urls.served = new URL(String(line).trim()).href;
  }

  run(...words) {
    const limits = { maxBuffer: 1 << 28, timeout: 600_000 };
    return execFileSync(PROGRAM, words, { ...this.options, ...limits, encoding: "utf8", stdio: "pipe" });
  }

  json(...words) {
    return this.run(...words, "--json")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  stop() {
    this.server?.kill();
    rmSync(this.folder, { recursive: true });
  }
}
