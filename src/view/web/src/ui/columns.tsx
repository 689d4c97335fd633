// Before and after, side by side.

import { useMemo } from "preact/hooks";
import { type Row, rowText } from "../model/compare";
import { type Line, withContext } from "../model/context";
import { type History, NONE, Role } from "../model/history";
import { placeKey, shortPlace } from "../model/positions";
import { lineHolder } from "../model/printed";
import type { Tree } from "../model/tree";
import { flip, select, selectLine, showCommit } from "./actions";
import { Author } from "./author";
import { IrText } from "./ir-text";
import { List } from "./list";
import { PrintedText } from "./printed-text";
import { RevisionField } from "./revision-field";
import type { Scene } from "./scene";

import { classes, counted } from "./text";

/** Up to this many rows, all are shown. */
export const SHORT = 60;
const SIGNS = { same: "  ", changed: "−+", added: " +", removed: "− ", moved: "↕↕" };

export function depthOf(history: History, { value, exit }: Pick<Row, "value" | "exit">): number {
  const role = history.role[value];
  return role === Role.instruction ? 2 : role === Role.block && !exit ? 0 : 1;
}

function Side({ scene, row, tree, other }: { scene: Scene; row: Row; tree: Tree; other: Tree }) {
  const { history } = scene;
  const { value } = row;
  const onClick = ({ target }: MouseEvent) => {
    // The end of a drag that selects text is a click too.
    if (getSelection()?.isCollapsed === false) return;
    select(scene, Number((target as HTMLElement).dataset.value ?? value));
  };
  if (row.printed) {
    return (
      <div class="line" onClick={onClick}>
        <PrintedText {...row.printed} tree={tree} chosen={scene.selected} />
      </div>
    );
  }
  const named = [value, ...tree.operands(value)];
  return (
    <div class={`line depth-${depthOf(history, row)}`} onClick={onClick}>
      <IrText
        text={rowText(tree, row)}
        other={row.change === "changed" ? rowText(other, row) : undefined}
        names={new Map(named.map((each) => [history.json.names[each], each]))}
        matches={scene.matches}
        chosen={scene.selected}
      />
    </div>
  );
}

function Blame({ scene, row }: { scene: Scene; row: Row }) {
  if (!row.right || !scene.after.alive(row.value)) return <span class="blame" />;
  const { history } = scene;
  const commit = history.edits.blamed[scene.after.edit[row.value]];
  const born = history.author(history.commitOf(history.birth[row.value]));
  const title = `${history.id(commit)} in ${history.pass(commit).name}; born in ${born}`;
  return (
    <button class="blame" tabIndex={-1} title={title} onClick={() => showCommit(scene, commit)}>
      <Author history={history} commit={commit} />
    </button>
  );
}

/** The values that begin the lines on which the scene's values are. */
type Shown = Pick<Scene, "selected" | "focus" | "onLine" | "markedValues">;

function useShown(scene: Scene): Shown {
  const { rows, printed, before, after, selected, focus, onLine, markedValues } = scene;
  const holder = useMemo(() => printed && lineHolder(rows, before, after), [rows]);
  return useMemo(() => {
    if (!holder) return { selected, focus, onLine, markedValues };
    return {
      selected: holder(selected),
      focus: holder(focus),
      onLine: new Set([...onLine].map(holder)),
      markedValues: markedValues.map(holder),
    };
  }, [holder, selected, focus, onLine, markedValues]);
}

function Pair({ scene, shown, row }: { scene: Scene; shown: Shown; row: Row }) {
  const { before, after } = scene;
  const { positions } = scene.func;
  const tree = row.right ? after : before;
  const known = row.value !== NONE;
  const place = known ? positions.ownPlace(tree, row.value) : undefined;
  const inner = known ? positions.place(tree, row.value) : undefined;
  const state = classes(
    known && row.value === shown.selected && "selected",
    known && shown.onLine.has(row.value) && "on-line",
    known && shown.markedValues.includes(row.value) && "marked",
  );
  const side = (right: boolean) => {
    const present = right ? row.right : row.left;
    const sign = row.printed && row.change !== "same" ? "−+" : SIGNS[row.change];
    return (
      <div
        class={classes("side", right ? "after" : "before", !present && "absent")}
        data-sign={present && sign[+right]}
      >
        {present && (
          <Side scene={scene} row={row} tree={right ? after : before} other={right ? before : after} />
        )}
      </div>
    );
  };
  return (
    <div class={classes("pair", row.change, state, row.printed && "printed")}>
      {side(row.printed ? row.right : false)}
      {!row.printed && side(true)}
      {scene.address.blame !== "" && <Blame scene={scene} row={row} />}
      <span
        class="place"
        title={place && inner && [...new Set([place, inner])].map(shortPlace).join(" > ")}
        onClick={() => place && selectLine(scene, placeKey(place))}
      >
        {place?.line}
      </span>
    </div>
  );
}

export function Columns({ scene }: { scene: Scene }) {
  const { history, address, rows } = scene;
  const shown = useShown(scene);
  const { selected, onLine, focus, markedValues } = shown;
  const lines = useMemo((): Line<Row>[] => {
    if (address.all !== "" || rows.length <= SHORT) return rows;
    if (scene.changes.length === 0 && onLine.size === 0) return rows;
    const lit = new Set([selected, ...markedValues, ...scene.matches.map((match) => match.value)]);
    lit.delete(NONE);
    const matters = (row: Row) => row.change !== "same" || lit.has(row.value) || onLine.has(row.value);
    return withContext(rows, matters, (row) => history.role[row.value] === Role.block && !row.exit);
  }, [rows, address.all, selected, onLine, markedValues]);

  const [firstOnLine = focus] = onLine;
  const wanted = scene.chosenLast ? (selected !== NONE ? selected : firstOnLine) : focus;
  const draw = (line: Line<Row>) =>
    typeof line === "number" ? (
      <button class="gap" tabIndex={-1} onClick={() => flip(scene, "all")}>
        {counted(line, "unchanged line")}
      </button>
    ) : (
      <Pair scene={scene} shown={shown} row={line} />
    );
  return (
    <section class={classes("columns", address.blame !== "" && "with-blame")}>
      <div class="pair titles">
        <RevisionField scene={scene} side="base" />
        <RevisionField scene={scene} side="at" />
        {address.blame !== "" && <span class="blame">Blame</span>}
        <span class="place">Line</span>
      </div>
      <List
        name="Before and after"
        items={lines}
        rowHeight={22}
        row={draw}
        reveal={lines.findIndex(
          (line) => typeof line !== "number" && line.value === wanted && wanted !== NONE,
        )}
        occasion={lines}
      />
    </section>
  );
}
