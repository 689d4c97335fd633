// The library's answers for the marked rules.

import { useState } from "preact/hooks";
import { Absent } from "../data/load";
import type { Answer, Attempt, Why } from "../data/shapes";
import { type History, NONE } from "../model/history";
import { showAnswer } from "../ui/actions";
import { Inferred } from "../ui/author";
import { IrText } from "../ui/ir-text";
import type { Asked, Scene } from "../ui/scene";
import { counted, shellWord, visible, withCommas } from "../ui/text";

const PAGE = 20;

export const Verdict = ({ answer }: { answer: Answer }) => (
  <span class={`verdict ${answer.verdict}`}>{answer.verdict}</span>
);

const guessed = (answer: Answer) =>
  answer.verdict === "failed" && answer.shape_matched && answer.evidence === "inferred";

export function Reason({ history, answer }: { history: History; answer: Answer }) {
  const { verdict, check, saw, cause } = answer;
  const by = cause === NONE ? "" : visible(history.author(cause));
  return (
    <span class="reason">
      {verdict === "fired" && `in ${history.id(cause)}`}
      {verdict === "never-tried" && (by ? `${by} took it first` : visible(saw ?? ""))}
      {verdict === "pre-empted" && `by ${by}: `}
      {guessed(answer) && "the shape matched, so "}
      {check && <code>{visible(check)}</code>}
      {check && (guessed(answer) ? " must be false" : " is false")}
      {check && saw && "; saw "}
      {check && saw && <code>{visible(saw)}</code>}{" "}
      {(answer.evidence === "inferred" || verdict === "pre-empted") && <Inferred />}
    </span>
  );
}

function AttemptLine({ attempt: { pass, swapped, check, saw, bindings } }: { attempt: Attempt }) {
  return (
    <span class="attempt">
      {visible(`${pass}, ${swapped ? `operands of ${swapped} swapped` : "operands as they stand"}: `)}
      <code>{visible(check)}</code>
      {visible(` is false${saw ? `; saw ${saw}` : ""}${bindings ? ` [${bindings}]` : ""}`)}
    </span>
  );
}

const Command = ({ text }: { text: string }) => <pre class="command">{visible(text)}</pre>;

function Answers({ scene, why }: { scene: Scene; why: Why }) {
  const [limit, setLimit] = useState(PAGE);
  const { undetermined } = why;
  // The log has the firings, so here the misses come first.
  const answers = [...why.answers].sort(
    (a, b) => Number(a.verdict === "fired") - Number(b.verdict === "fired"),
  );
  // The chosen value's answer is shown however far down it is.
  const shown = answers.filter((answer, i) => i < limit || answer.subject === scene.selected);
  return (
    <>
      {answers.length + undetermined === 0 && <p class="faint">No value had this rule's op.</p>}
      {shown.map((answer) => (
        <button
          class="answer"
          aria-current={answer.subject === scene.selected}
          onClick={() => showAnswer(scene, answer)}
        >
          <span class="item">
            <Verdict answer={answer} />
            <IrText text={answer.text} />
            <span class="count">{visible(answer.pos ?? "")}</span>
          </span>
          <Reason history={scene.history} answer={answer} />
          {answer.subject === scene.selected &&
            answer.attempts?.map((attempt) => <AttemptLine attempt={attempt} />)}
        </button>
      ))}
      {shown.length < answers.length && (
        <button class="toggle" onClick={() => setLimit(limit * 5)}>
          {withCommas(answers.length - shown.length)} more
        </button>
      )}
      {undetermined > 0 && (
        <p class="faint">
          The history does not show whether it was tried on {counted(undetermined, "more value")}.
        </p>
      )}
      {(undetermined > 0 || answers.some(guessed)) && (
        <>
          <p class="faint">For the compiler's own answer:</p>
          <Command text={why.watch} />
        </>
      )}
    </>
  );
}

function Question({ scene, asked: { rule, value, error } }: { scene: Scene; asked: Asked }) {
  const { index, info } = scene.func;
  const scope = `-r ${shellWord(index.run)} -f ${shellWord(info.name)}`;
  return (
    <article>
      <strong class="by-rule">{visible(rule.name)}</strong>
      <pre class="rule">{visible(rule.text)}</pre>
      {value && <Answers scene={scene} why={value} />}
      {error instanceof Absent ? (
        <>
          <p class="faint">This file was written without the answers for this rule. Ask the store:</p>
          <Command text={`irlog why ${shellWord(rule.name)} ${scope}`} />
          <p class="faint">Or write a file that has them:</p>
          <Command text={`irlog html -o why.html --why ${shellWord(rule.name)} ${scope}`} />
        </>
      ) : (
        error && <p role="alert">{visible(error.message)}</p>
      )}
    </article>
  );
}

export function WhyPanel({ scene }: { scene: Scene }) {
  if (scene.asked.length === 0) {
    return (
      <p class="hint">
        Mark a rule to see why it did or did not apply to each value. <kbd>r</kbd> marks this commit's, and{" "}
        <kbd>/</kbd> finds any other.
      </p>
    );
  }
  return (
    <div class="why">
      {scene.asked.map((asked) => <Question key={asked.rule.name} scene={scene} asked={asked} />).reverse()}
    </div>
  );
}
