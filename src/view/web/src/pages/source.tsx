// One source file, with what still costs time in its gutter.

import { useMemo } from "preact/hooks";
import { load } from "../data/load";
import type { Cost, SourceJson } from "../data/shapes";
import { placeKey } from "../model/positions";
import { toFunction } from "../model/search";
import { Waiting } from "../panels/report";
import { toggled } from "../ui/address";
import { Inferred } from "../ui/author";
import { List } from "../ui/list";
import { useLoading } from "../ui/loading";
import { RunChoice } from "../ui/run-choice";
import { classes, counted, visible, withCommas } from "../ui/text";
import { Chooser, PageBar, type PageProps } from "./frame";

const MOST_IN_GUTTER = 3;
const MOST_LISTED = 200;

type Props = PageProps & { file: string };

/** A cost that no value stands for has its line instead. */
function showHistory({ go, file }: Props, { f, at, value, line, kind }: Cost): void {
  const chosen = value === "" ? { line: placeKey({ file, line }) } : { value };
  go({ ...toFunction(f), at, ...chosen, tab: value === "" && kind === "not-inlined" ? "inlining" : "" });
}

function CostButton({ page, cost }: { page: Props; cost: Cost }) {
  return (
    <button
      class={classes("cost", cost.loops > 0 && "in-loop")}
      data-kind={cost.kind}
      title={visible([`${cost.kind} ${cost.what}`.trim(), cost.reason].join("\n").trim())}
      onClick={() => showHistory(page, cost)}
    >
      {cost.kind}
    </button>
  );
}

function Listing({ page, source, costs }: { page: Props; source: SourceJson; costs: Cost[] }) {
  const { file, address, go } = page;
  const onLine = useMemo(() => {
    const found = new Map<number, Cost[]>();
    for (const cost of costs) {
      if (!found.has(cost.line)) found.set(cost.line, []);
      found.get(cost.line)?.push(cost);
    }
    return found;
  }, [costs]);
  const draw = ([line, text]: [number, string], i: number) => {
    const key = placeKey({ file, line });
    const here = onLine.get(line) ?? [];
    const choose = () => go({ line: address.line === key ? "" : key });
    const afterGap = i > 0 && source.lines[i - 1][0] !== line - 1;
    return (
      <div class={classes("costed", afterGap && "after-gap", address.line === key && "on-line")}>
        <span class="gutter">
          {here.slice(0, MOST_IN_GUTTER).map((cost) => (
            <CostButton page={page} cost={cost} />
          ))}
          {here.length > MOST_IN_GUTTER && (
            <button class="count" title="List this line's costs" onClick={choose}>
              +{here.length - MOST_IN_GUTTER}
            </button>
          )}
        </span>
        <button class="source-line" tabIndex={-1} onClick={choose}>
          <span class="number">{line}</span>
          <code>{visible(text)}</code>
        </button>
      </div>
    );
  };
  const chosen = source.lines.findIndex(([line]) => placeKey({ file, line }) === address.line);
  const wanted = chosen >= 0 ? chosen : source.lines.findIndex(([line]) => line === costs[0]?.line);
  return <List name="Source with costs" items={source.lines} rowHeight={22} row={draw} reveal={wanted} />;
}

function Details({ page, source, costs }: { page: Props; source: SourceJson; costs: Cost[] }) {
  const { file, address } = page;
  const listed = costs.filter(({ line }) => ["", placeKey({ file, line })].includes(address.line));
  const shown = source.kinds.some((kind) => kind.shown);
  return (
    <section class="panel remains">
      <h3>{shown ? counted(listed.length, "cost") : "This recording shows no costs"}</h3>
      <div class="why">
        {listed.slice(0, MOST_LISTED).map((cost) => (
          <article>
            <div>
              <CostButton page={page} cost={cost} /> <code>{visible(cost.what)}</code>
            </div>
            <div class="faint">
              {visible([...cost.stack].reverse().join(" > "))} {visible(`in ${cost.f}`)}
              {cost.loops > 0 && `, inside ${counted(cost.loops, "loop")}`}
              {cost.author && visible(`, made by ${cost.author}`)} {cost.inferred && <Inferred />}
            </div>
            {cost.reason && <pre class="rule">{visible(cost.reason)}</pre>}
          </article>
        ))}
        {listed.length > MOST_LISTED && (
          <p class="hint">And {withCommas(listed.length - MOST_LISTED)} more. Click a line for its own.</p>
        )}
        {source.kinds.map(
          (kind) => !kind.shown && <p class="hint">{visible(`${kind.name} is not shown: ${kind.advice}`)}</p>,
        )}
      </div>
    </section>
  );
}

function Kinds({ page: { address, go }, source }: { page: Props; source: SourceJson }) {
  return (
    <div class="kinds">
      {source.kinds
        .filter((kind) => kind.shown)
        .map(({ name }) => (
          <button
            class="toggle"
            aria-pressed={address.kinds.includes(name)}
            onClick={() => go({ kinds: toggled(address.kinds, name) })}
          >
            {name} {withCommas(source.costs.filter((cost) => cost.kind === name).length)}
          </button>
        ))}
    </div>
  );
}

export function SourcePage(page: Props) {
  const { index, file, address, go } = page;
  const number = index.files.indexOf(file);
  const { value, error } = useLoading(
    () =>
      number < 0
        ? Promise.reject(new Error(`No function of ${index.run} is written in '${file}'.`))
        : load<SourceJson>(index.run, `source/${number}`),
    [index, file],
  );
  const source = value?.json;
  const costs = useMemo(
    () =>
      (source?.costs ?? [])
        .filter((cost) => address.kinds.length === 0 || address.kinds.includes(cost.kind))
        .sort((a, b) => b.loops - a.loops || a.line - b.line),
    [source, address.kinds],
  );
  const functions = index.functions.filter((info) => number >= 0 && info.file === number);
  return (
    <div class="viewer">
      <PageBar index={index} go={go} title={file}>
        <RunChoice index={index} choose={(run) => go({ run })} />
      </PageBar>
      <div class="choosers">
        <Chooser title="Files" names={index.files} chosen={file} choose={(file) => go({ file, line: "" })} />
        <Chooser
          title="Histories"
          names={(number < 0 ? index.functions : functions).map((info) => info.name)}
          chosen=""
          choose={(name) => go(toFunction(name))}
        />
      </div>
      <main>
        {source ? <Kinds page={page} source={source} /> : <Waiting error={error} />}
        {source && <Listing key={file} page={page} source={source} costs={costs} />}
      </main>
      {source && <Details page={page} source={source} costs={costs} />}
    </div>
  );
}
