import { useMemo } from "preact/hooks";
import type { Allocation } from "../data/shapes";
import { NONE } from "../model/history";
import { findValue } from "../model/names";
import { toFunction } from "../model/search";
import { flip, select } from "../ui/actions";
import { useLoading } from "../ui/loading";
import type { Scene } from "../ui/scene";
import { counted, visible } from "../ui/text";
import { Bars, Scatter } from "./charts";
import { Conflicts } from "./conflicts";
import { isWhole, Waiting, WholeToggle } from "./report";

const WORST = 10;

type Props = { scene: Scene; report: Allocation };

function ScatterOfRegisters({ scene, report }: Props) {
  const { history, func, go } = scene;
  const points = useMemo(() => report.conflict_lifetime.map(([name, y, x]) => ({ name, x, y })), [report]);
  const choose = (i: number) => {
    const [value, owner] = [points[i].name, report.register_funcs[i]];
    if (owner !== func.info.name) return go({ ...toFunction(owner), value });
    // A name can be used again after the allocator.
    select(scene, findValue(history, report.graphs ? `${value}@${history.id(report.graphs.commit)}` : value));
  };
  return (
    <Scatter
      title="Conflicts (up) against lifetime (across)"
      across="lifetime"
      up="conflicts"
      points={points}
      choose={choose}
    />
  );
}

function Worst({ scene: { go }, report }: Props) {
  const rows = report.graphs
    ? report.lines.map((row) => ({
        ...row,
        label: `${row.pos}  ${row.source ?? ""}`,
        change: { line: row.file + row.pos.slice(row.pos.lastIndexOf(":")), value: "" },
      }))
    : report.functions.map((row) => ({
        ...row,
        label: row.func,
        change: { ...toFunction(row.func), whole: "" },
      }));
  if (rows.length === 0) return null;
  return (
    <figure class="wide">
      <figcaption>The {report.graphs ? "lines" : "functions"} that spill most</figcaption>
      {rows.slice(0, WORST).map(({ spills, reloads, label, change }) => (
        <button class="branch worst" onClick={() => go(change)}>
          <code class="grow">{visible(label)}</code>
          <span class="count">{`${counted(spills, "spill")}, ${counted(reloads, "reload")}`}</span>
        </button>
      ))}
    </figure>
  );
}

function Pictures({ scene, report }: Props) {
  const { graphs } = report;
  const plain = scene.address.plain !== "";
  if (graphs?.commit === NONE) return <p class="hint">The history ends before the allocator was done.</p>;
  if (report.conflicts.length === 0) return <p class="hint">No value here needs a register.</p>;
  return (
    <div class="report pictures">
      <Bars title="Registers by lifetime" histogram={report.lifetimes} />
      <Bars title="Registers by conflicts" histogram={report.conflicts} />
      <ScatterOfRegisters scene={scene} report={report} />
      {graphs && (
        <Conflicts scene={scene} graph={plain ? graphs.plain : graphs.coloured}>
          <button class="toggle" aria-pressed={!plain} onClick={() => flip(scene, "plain")}>
            Coloured
          </button>
        </Conflicts>
      )}
      <Worst scene={scene} report={report} />
    </div>
  );
}

/** `irlog stats regalloc` as pictures. */
export function Registers({ scene }: { scene: Scene }) {
  const whole = isWhole(scene);
  const { func } = scene;
  const { value: report, error } = useLoading(() => func.allocation(whole), [whole ? func.index : func]);
  if (!report) return <Waiting error={error} />;
  return (
    <>
      <header>
        <span class="grow totals">
          {[
            counted(report.spills, "spill"),
            counted(report.reloads, "reload"),
            counted(report.moves, "move"),
          ].join(", ")}
        </span>
        <WholeToggle scene={scene} />
      </header>
      <Pictures scene={scene} report={report} />
    </>
  );
}
