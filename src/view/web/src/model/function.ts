import { load } from "../data/load";
import type { Allocation, Decision, FunctionInfo, FunctionJson, Index, Rule, Why } from "../data/shapes";
import { History } from "./history";
import { type Lineages, readLineages } from "./lineage";
import { Positions } from "./positions";
import { Printed } from "./printed";
import { Regions } from "./regions";
import { Tree } from "./tree";

const KEPT_TREES = 3;

/** One function of the run, and what has been loaded or worked out for it so far. */
export class Func {
  private trees: Tree[] = [];
  private readonly answers = new Map<Rule, Promise<Why>>();
  private lineagePart?: Promise<Lineages>;
  private graph?: Regions;

  private constructor(
    readonly index: Index,
    readonly info: FunctionInfo,
    readonly history: History,
    readonly positions: Positions,
    readonly printed: Printed,
  ) {}

  static async open(index: Index, info: FunctionInfo): Promise<Func> {
    const [part, rulebook] = await Promise.all([
      load<FunctionJson>(index.run, `function/${index.functions.indexOf(info)}`),
      load<{ rules: Rule[] }>(index.run, `rules/${info.rulebook}`),
    ]);
    const history = new History(part, rulebook.json.rules);
    return new Func(index, info, history, new Positions(part), new Printed(part));
  }

  tree(commit: number): Tree {
    const [nearest] = this.trees.filter((each) => each.commit <= commit).sort((a, b) => b.commit - a.commit);
    const tree = nearest?.commit === commit ? nearest : new Tree(this.history, commit, nearest);
    this.trees = [tree, ...this.trees.filter((each) => each !== tree)].slice(0, KEPT_TREES);
    return tree;
  }

  regions(): Regions {
    return (this.graph ??= new Regions(this.history));
  }

  lineages(): Promise<Lineages> {
    this.lineagePart ??= load(this.index.run, `lineage/${this.number}`).then((part) =>
      readLineages(part, this.history),
    );
    return this.lineagePart;
  }

  why(rule: Rule): Promise<Why> {
    const name = `why/${this.number}/${this.history.rules.indexOf(rule)}`;
    const answers = this.answers.get(rule) ?? load<Why>(this.index.run, name).then((part) => part.json);
    this.answers.set(rule, answers);
    return answers;
  }

  async decisions(): Promise<Decision[]> {
    return (await load<{ decisions: Decision[] }>(this.index.run, `inlining/${this.number}`)).json.decisions;
  }

  /** With `whole`, that of all the functions. */
  async allocation(whole: boolean): Promise<Allocation> {
    return (await load<Allocation>(this.index.run, whole ? "registers" : `registers/${this.number}`)).json;
  }

  private get number(): number {
    return this.index.functions.indexOf(this.info);
  }
}
