// Before and after, side by side.

import { useMemo } from "preact/hooks";
import { type Row, rowText } from "../model/compare";
import { type Line, withContext } from "../model/context";
import { NONE, Role } from "../model/history";
import { placeKey, shortPlace } from "../model/positions";
import type { Tree } from "../model/tree";
import { flip, select, selectLine, showCommit } from "./actions";
import { Author } from "./author";
import { IrText } from "./ir-text";
import { List } from "./list";
import { RevisionField } from "./revision-field";
import type { Scene } from "./scene";

import { classes, counted } from "./text";

/** Up to this many rows, all are shown. */
const SHORT = 60;
const SIGNS = { same: "  ", changed: "−+", added: " +", removed: "− ", moved: "↕↕" };

function Side({ scene, row, tree, other }: { scene: Scene; row: Row; tree: Tree; other: Tree }) {
  const { history } = scene;
  const { value } = row;
  const named = [value, ...tree.operands(value)];
  const onClick = ({ target }: MouseEvent) => {
    // The end of a drag that selects text is a click too.
    if (getSelection()?.isCollapsed === false) return;
    select(scene, Number((target as HTMLElement).dataset.value ?? value));
  };
  const role = history.role[value];
  const depth = role === Role.instruction ? 2 : role === Role.block && !row.exit ? 0 : 1;
  return (
    <div class={`line depth-${depth}`} onClick={onClick}>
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
  if (!row.right) return <span class="blame" />;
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

function Pair({ scene, row }: { scene: Scene; row: Row }) {
  const { before, after } = scene;
  const { positions } = scene.func;
  const place = positions.ownPlace(row.right ? after : before, row.value);
  const inner = positions.place(row.right ? after : before, row.value);
  const state = classes(
    row.value === scene.selected && "selected",
    scene.onLine.has(row.value) && "on-line",
    scene.markedValues.includes(row.value) && "marked",
  );
  return (
    <div class={`pair ${row.change} ${state}`}>
      <div class={classes("side before", !row.left && "absent")} data-sign={row.left && SIGNS[row.change][0]}>
        {row.left && <Side scene={scene} row={row} tree={before} other={after} />}
      </div>
      <div
        class={classes("side after", !row.right && "absent")}
        data-sign={row.right && SIGNS[row.change][1]}
      >
        {row.right && <Side scene={scene} row={row} tree={after} other={before} />}
      </div>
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
  const { history, address, rows, selected, onLine, focus } = scene;
  const lines = useMemo((): Line[] => {
    if (address.all !== "" || rows.length <= SHORT) return rows;
    if (scene.changes.length === 0 && onLine.size === 0) return rows;
    const lit = new Set([selected, ...scene.markedValues, ...scene.matches.map((match) => match.value)]);
    const matters = (row: Row) => row.change !== "same" || lit.has(row.value) || onLine.has(row.value);
    return withContext(rows, matters, (row) => history.role[row.value] === Role.block && !row.exit);
  }, [rows, address.all, selected, onLine, scene.markedValues]);

  const [firstOnLine = focus] = onLine;
  const wanted = scene.chosenLast ? (selected !== NONE ? selected : firstOnLine) : focus;
  const draw = (line: Line) =>
    typeof line === "number" ? (
      <button class="gap" tabIndex={-1} onClick={() => flip(scene, "all")}>
        {counted(line, "unchanged line")}
      </button>
    ) : (
      <Pair scene={scene} row={line} />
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
        reveal={lines.findIndex((line) => typeof line !== "number" && line.value === wanted)}
        occasion={lines}
      />
    </section>
  );
}
