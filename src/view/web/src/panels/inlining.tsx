import { useMemo } from "preact/hooks";
import type { Decision } from "../data/shapes";
import { NONE } from "../model/history";
import { placeKey, shortPlace } from "../model/positions";
import { showCommit } from "../ui/actions";
import { toggled } from "../ui/address";
import { List } from "../ui/list";
import { useLoading } from "../ui/loading";
import type { Scene } from "../ui/scene";
import { classes, counted, visible } from "../ui/text";
import { Waiting } from "./report";

const DEEPEST_INDENT = 16;

/** A round, or a decision. */
interface Branch {
  /** What the address calls it when it is folded. */
  key: string;
  depth: number;
  round: number;
  decision?: Decision;
  parent?: Branch;
  /** How many calls are below it. */
  calls: number;
}

function branchesOf(decisions: Decision[]): Branch[] {
  const branches: Branch[] = [];
  const path: Branch[] = [];
  const add = (branch: Omit<Branch, "calls">) => {
    while ((path.at(-1)?.depth ?? NONE) >= branch.depth) path.pop();
    path.push({ ...branch, parent: path.at(-1), calls: 0 });
    branches.push(path[path.length - 1]);
  };
  decisions.forEach((decision, i) => {
    const { round } = decision;
    if (round !== decisions[i - 1]?.round) add({ key: `round${round}`, depth: 0, round });
    add({ key: String(i), depth: decision.depth + 1, round, decision });
  });
  for (const { parent, calls, decision } of branches.slice().reverse()) {
    if (parent) parent.calls += calls + Number(decision?.outcome !== "definition");
  }
  return branches;
}

/** Those that match, with what they are within, less what is folded away. */
function inSight(branches: Branch[], filter: string, shut: string[]): Branch[] {
  const words = filter.toLowerCase().split(/\s+/);
  const wanted = new Set<Branch>();
  for (const branch of branches) {
    const { decision } = branch;
    const text = decision
      ? `${decision.outcome} ${decision.callee} ${shortPlace(decision)}`.toLowerCase()
      : "";
    if (!words.every((word) => text.includes(word))) continue;
    for (let up: Branch | undefined = branch; up && !wanted.has(up); up = up.parent) wanted.add(up);
  }
  for (const branch of branches) {
    const { parent } = branch;
    if (parent && (!wanted.has(parent) || shut.includes(parent.key))) wanted.delete(branch);
  }
  return branches.filter((branch) => wanted.has(branch));
}

function Call({ scene, decision }: { scene: Scene; decision: Decision }) {
  const { outcome, callee, benefit, threshold, reason, detail, commit } = decision;
  const weighing = [benefit, threshold].filter(Boolean).join(" against ");
  const why = [decision.abandoned && "in a rejected attempt", weighing, reason].filter(Boolean).join("; ");
  return (
    <>
      <span class={`outcome ${outcome}`}>{outcome}</span>
      <code class="callee" title={visible(callee)}>
        {visible(callee)}
      </code>
      {commit !== NONE && (
        <button class="link" title="Go to this commit" onClick={() => showCommit(scene, commit)}>
          {scene.history.id(commit)}
        </button>
      )}
      <span class="faint grow" title={visible(`${why}\n${detail}`.trim())}>
        {visible(why)}
      </span>
      {decision.file !== "" && (
        <button class="count" onClick={() => scene.go({ line: placeKey(decision), value: "" })}>
          {visible(shortPlace(decision))}
        </button>
      )}
    </>
  );
}

function BranchRow({ scene, branch }: { scene: Scene; branch: Branch }) {
  const { key, depth, round, decision, calls } = branch;
  const open = !scene.address.shut.includes(key);
  return (
    <div
      class={classes(
        "branch",
        decision?.abandoned && "abandoned",
        decision?.commit === scene.commit && "current",
      )}
      data-depth={depth}
      style={{ paddingLeft: `${6 + 12 * Math.min(depth, DEEPEST_INDENT)}px` }}
    >
      <button
        class="twist"
        aria-label={open ? "Fold" : "Unfold"}
        aria-expanded={open}
        disabled={calls === 0}
        onClick={() => scene.go(({ shut }) => ({ shut: toggled(shut, key) }))}
      >
        {calls === 0 ? "" : open ? "▾" : "▸"}
      </button>
      {decision ? <Call scene={scene} decision={decision} /> : <b>round {round}</b>}
      {!open && <span class="count folded">{counted(calls, "call")}</span>}
    </div>
  );
}

/** `irlog inlining` for this function. */
export function Inlining({ scene }: { scene: Scene }) {
  const { func, address, go } = scene;
  const loaded = useLoading(() => func.decisions().then(branchesOf), [func]);
  const branches = useMemo(
    () => inSight(loaded.value ?? [], address.calls, address.shut),
    [loaded, address.calls, address.shut],
  );
  if (!loaded.value) return <Waiting error={loaded.error} />;
  return (
    <>
      <header>
        <input
          class="grow filter"
          aria-label="Filter the calls"
          placeholder="Filter by callee, decision or FILE:LINE"
          value={address.calls}
          onInput={({ currentTarget }) => go({ calls: currentTarget.value })}
        />
      </header>
      {branches.length === 0 && <p class="hint">No call matches.</p>}
      <List
        name="Inlining decisions"
        items={branches}
        rowHeight={24}
        row={(branch) => <BranchRow scene={scene} branch={branch} />}
      />
    </>
  );
}
