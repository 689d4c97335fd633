// One function's final code in two runs, side by side, under the commits at which its histories part.

import { useMemo } from "preact/hooks";
import { load } from "../data/load";
import type { Index, VersusJson } from "../data/shapes";
import { rowText } from "../model/compare";
import { withContext } from "../model/context";
import { Func } from "../model/function";
import { NONE, Role } from "../model/history";
import { spellValue } from "../model/names";
import { toFunction } from "../model/search";
import { type Cells, differ, Versus } from "../model/versus";
import { Waiting } from "../panels/report";
import { flip } from "../ui/actions";
import type { Go } from "../ui/address";
import { Author, Inferred } from "../ui/author";
import { depthOf, SHORT } from "../ui/columns";
import { IrText } from "../ui/ir-text";
import { List } from "../ui/list";
import { useLoading } from "../ui/loading";
import { RunChoice, VersusChoice } from "../ui/run-choice";
import { classes, counted, visible } from "../ui/text";
import { Chooser, PageBar, type PageProps } from "./frame";

const MOST_SEARCHED = 200;
const SIGNS = { same: " ", changed: "~", added: "+", removed: "−", moved: "↕" };

interface Compared {
  funcs: Func[];
  versus: Versus;
  parting: VersusJson["parting"];
}

/** If none of the first few differs, the first. */
async function firstDiffering({ run, functions }: Index, other: string): Promise<string> {
  for (const [i, info] of functions.slice(0, MOST_SEARCHED).entries()) {
    if ((await load<VersusJson>(run, `versus/${i}`, other)).json.parting) return info.name;
  }
  return functions[0]?.name ?? "";
}

async function open(index: Index, name: string, otherRun: string): Promise<Compared> {
  const other = (await load<Index>(otherRun, "index")).json;
  if (!index.runs.includes(otherRun)) throw new Error(`There is no run '${otherRun}' to compare with.`);
  const funcs = await Promise.all(
    [index, other].map((each) => {
      const info = each.functions.find((info) => info.name === name);
      const gap = each.gap ? ` It is incomplete: ${each.gap}` : "";
      if (!info) throw new Error(`${each.run} has no function '${name}'.${gap}`);
      return Func.open(each, info);
    }),
  );
  const part = await load<VersusJson>(
    index.run,
    `versus/${index.functions.indexOf(funcs[0].info)}`,
    otherRun,
  );
  const trees = funcs.map((func) => func.tree(func.history.head));
  return { funcs, versus: new Versus(trees, part), parting: part.json.parting };
}

function showHistory(go: Go, { index, info, history }: Func, commit: number, value = NONE): void {
  const chosen = value === NONE ? "" : spellValue(history, value);
  go({ ...toFunction(info.name), run: index.run, at: history.id(commit), value: chosen, tab: "" });
}

function PartingCommit({
  go,
  func,
  commit,
  decisive,
}: {
  go: Go;
  func: Func;
  commit: number;
  decisive: boolean;
}) {
  const { history } = func;
  if (commit === NONE) return <p class="explanation faint">{visible(func.index.run)} has no such step.</p>;
  return (
    <div class="explanation">
      <button class="item entry" onClick={() => showHistory(go, func, commit)}>
        <code class="id">{history.id(commit)}</code>
        <Author history={history} commit={commit} />
        <span class="faint">
          {history.author(commit) !== history.pass(commit).name && visible(`in ${history.pass(commit).name}`)}
          {!decisive && " (after they had parted)"}
        </span>
      </button>
      <pre class="rule">{visible(history.rule(commit)?.text ?? "")}</pre>
      {history.rule(commit) && <IrText text={history.summary(commit)} />}
      {commit === 0 && <p class="faint">The input differs.</p>}
    </div>
  );
}

function Parting({ go, compared: { funcs, parting } }: { go: Go; compared: Compared }) {
  return (
    <section class={classes("step", !parting && "equal")}>
      <header>
        <h2>{parting ? "Where the histories part" : "The final code is the same"}</h2>
        {parting && <Inferred />}
        {funcs.map(
          ({ index, info }) =>
            !info.finished && (
              <span role="alert">{visible(`${index.run} did not finish this function.`)}</span>
            ),
        )}
      </header>
      <div class="parting">
        {parting?.map((each, side) => (
          <PartingCommit go={go} func={funcs[side]} {...each} />
        ))}
      </div>
    </section>
  );
}

function Half({ go, compared, cells, side }: { go: Go; compared: Compared; cells: Cells; side: number }) {
  const [cell, other] = [cells[side], cells[1 - side]];
  if (!cell) return <div class="side absent" />;
  const { versus, funcs } = compared;
  const tree = versus.trees[side];
  const { history } = tree;
  const commit = history.edits.blamed[tree.edit[cell.value]];
  const rival = other && cell.change !== "same" && cell.change !== "moved";
  return (
    <div
      class={classes("side", side === 0 ? "before" : "after")}
      data-change={cell.change}
      data-sign={SIGNS[cell.change]}
    >
      <div class={`line depth-${depthOf(history, cell)}`}>
        <IrText
          text={rowText(tree, cell)}
          other={rival ? versus.renamed(rowText(versus.trees[1 - side], other), side) : undefined}
        />
      </div>
      <button
        class="blame"
        title={visible(`${history.id(commit)} in ${history.pass(commit).name}`)}
        onClick={() => showHistory(go, funcs[side], commit, cell.value)}
      >
        <Author history={history} commit={commit} />
      </button>
    </div>
  );
}

function Code({ address, go, compared }: Omit<PageProps, "index"> & { compared: Compared }) {
  const { funcs, versus } = compared;
  const lines = useMemo(() => {
    const header = ([cell]: Cells) =>
      !!cell && !cell.exit && funcs[0].history.role[cell.value] === Role.block;
    const { rows } = versus;
    return address.all !== "" || rows.length <= SHORT ? rows : withContext(rows, differ, header);
  }, [versus, address.all]);
  const draw = (line: Cells | number) =>
    typeof line === "number" ? (
      <button class="gap" onClick={() => flip({ go }, "all")}>
        {counted(line, "equal line")}
      </button>
    ) : (
      <div class="pair same">
        {[0, 1].map((side) => (
          <Half go={go} compared={compared} cells={line} side={side} />
        ))}
      </div>
    );
  return (
    <section class="columns">
      <div class="pair titles">
        {funcs.map(({ index }) => (
          <span class="revision" title={visible(index.command)}>
            <strong>{visible(index.run)}</strong> {visible(index.toolchain)}
          </span>
        ))}
      </div>
      <List name="Final code of both runs" items={lines} rowHeight={22} row={draw} />
    </section>
  );
}

export function VersusPage({ index, address, go: onward, other }: PageProps & { other: string }) {
  const { value: compared, error } = useLoading(
    async () => open(index, address.f || (await firstDiffering(index, other)), other),
    [index, address.f, other],
  );
  const name = compared?.funcs[0].info.name ?? address.f;
  const go: Go = (change) => onward(change, { f: name });
  const names = useMemo(() => index.functions.map((info) => info.name), [index]);
  return (
    <div class="viewer versus">
      <PageBar index={index} go={go} title={name}>
        <RunChoice index={index} choose={(run) => go({ run, versus: run === other ? index.run : other })} />
        <VersusChoice index={index} chosen={other} go={go} />
        <button class="toggle" aria-pressed={address.all !== ""} onClick={() => flip({ go }, "all")}>
          All lines
        </button>
      </PageBar>
      <Chooser
        title="Functions"
        names={names}
        chosen={name}
        choose={(f) => go({ ...toFunction(f), versus: other })}
      />
      <main>
        {compared ? <Parting go={go} compared={compared} /> : <Waiting error={error} />}
        {compared && <Code address={address} go={go} compared={compared} />}
      </main>
    </div>
  );
}
