// The heading over the two columns: who made this step, and with what rule.

import { NONE } from "../model/history";
import { firstCommit } from "../model/log";
import { placeKey, shortPlace } from "../model/positions";
import { litPieces } from "../model/rule-text";
import { markRule, select, stepCommit, stepPass } from "./actions";
import { Author } from "./author";
import { lightOf } from "./lights";
import type { Scene } from "./scene";
import { counted, visible, withCommas } from "./text";

function LitRule({ scene, text }: { scene: Scene; text: string }) {
  const { matches, before } = scene;
  return (
    <pre class="rule">
      {litPieces(text, matches).map(({ text, value }) =>
        value === undefined ? (
          visible(text)
        ) : (
          <mark
            {...lightOf(matches, value)}
            title={visible(before.text(value))}
            onClick={() => select(scene, value)}
          >
            {text}
          </mark>
        ),
      )}
    </pre>
  );
}

function Bindings({ scene: { matches, before } }: { scene: Scene }) {
  const named = new Map(matches.map(({ variable, value }) => [variable, value]));
  named.delete("");
  return (
    <>
      {[...named].map(([variable, value]) => (
        <p class="item binding">
          <code {...lightOf(matches, value)}>{visible(variable)}</code> is{" "}
          <code>{visible(before.text(value))}</code>
        </p>
      ))}
    </>
  );
}

function Tally({ scene }: { scene: Scene }) {
  const values = new Map<string, Set<number>>();
  for (const { change, value } of scene.changes) {
    values.set(change, (values.get(change) ?? new Set<number>()).add(value));
  }
  return (
    <span class="tally">
      {values.size === 0 && "no difference"}
      {["added", "changed", "moved", "removed"].map((change) => {
        const count = values.get(change)?.size;
        return count && <span class={change}>{`${withCommas(count)} ${change}`}</span>;
      })}
    </span>
  );
}

function describe({ history, commit, pass, wholePass }: Scene): string {
  if (wholePass)
    return pass.commits === 0 ? "This pass changed nothing." : "The whole pass. → steps into it.";
  if (commit === 0) return "The function as it was first recorded. → steps forward, and ? lists the keys.";
  const whole = history.author(commit) === pass.name;
  return whole
    ? "The pass did this in one step, without rules."
    : `A step that ${visible(pass.name)} takes by itself, without a rule.`;
}

function BusiestRules({ scene }: { scene: Scene }) {
  const busiest = scene.history.firings(firstCommit(scene.pass), scene.commit).slice(0, 3);
  return (
    <>
      {busiest.map(([rule, count]) => (
        <p class="item">
          <span class="author by-rule">{visible(rule.name)}</span>
          <code>{visible(rule.text)}</code>
          <span class="count">{withCommas(count)} ×</span>
        </p>
      ))}
    </>
  );
}

/** The columns cut long lines short. */
function InFull({ scene: { before, after, focus } }: { scene: Scene }) {
  const [old, now] = [before.text(focus), after.text(focus)];
  if (old === now) return null;
  return (
    <pre class="edited">
      {old && <del>{visible(`− ${old}\n`)}</del>}
      {now && <ins>{visible(`+ ${now}`)}</ins>}
    </pre>
  );
}

export function Step({ scene }: { scene: Scene }) {
  const { history, commit, pass, wholePass, focus, func } = scene;
  const rule = wholePass ? undefined : history.rule(commit);
  const tree = scene.before.alive(focus) ? scene.before : scene.after;
  const place = focus === NONE || wholePass ? undefined : func.positions.place(tree, focus);
  const arrow = (sign: string, label: string, onClick: () => void) => (
    <button class="arrow" aria-label={label} title={label} onClick={onClick}>
      {sign}
    </button>
  );
  const ordinal = `${withCommas(commit - firstCommit(pass) + 1)} of ${withCommas(pass.commits)} `;
  const inPass =
    history.author(commit) === pass.name && pass.commits === 1 ? "" : `${ordinal}in ${visible(pass.name)}`;
  const notes = wholePass ? [] : history.json.notes.filter((note) => note.commit === commit);
  return (
    <section class="step" aria-label="This step">
      <header>
        <span class="arrows">
          {arrow("«", "Previous pass", () => stepPass(scene, -1))}
          {arrow("←", "Previous commit", () => stepCommit(scene, -1))}
          {arrow("→", "Next commit", () => stepCommit(scene, 1))}
          {arrow("»", "Next pass", () => stepPass(scene, 1))}
        </span>
        <h2 aria-live="polite">
          {wholePass ? visible(pass.name) : <Author history={history} commit={commit} />}
        </h2>
        <span class="faint">{wholePass ? counted(pass.commits, "commit") : inPass}</span>
        <code class="id">{history.id(commit)}</code>
        <Tally scene={scene} />
        {rule && (
          <button
            class="toggle"
            title="Mark this rule (r)"
            aria-pressed={scene.asked.some((asked) => asked.rule === rule)}
            onClick={() => markRule(scene, rule)}
          >
            Mark
          </button>
        )}
      </header>
      <div class="explanation">
        {rule && <LitRule scene={scene} text={rule.text} />}
        {!rule && notes.length === 0 && <p class="faint">{describe(scene)}</p>}
        {!wholePass && !rule && <InFull scene={scene} />}
        <Bindings scene={scene} />
        {wholePass && <BusiestRules scene={scene} />}
        {notes.map((note) => (
          <pre class="note">{visible(note.text)}</pre>
        ))}
      </div>
      <footer>
        {place && <span class="faint">{visible(shortPlace(place))}</span>}
        {place && <code>{visible(func.positions.source.get(placeKey(place))?.text.trim() ?? "")}</code>}
      </footer>
    </section>
  );
}
