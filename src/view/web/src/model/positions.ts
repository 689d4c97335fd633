import type { Part } from "../data/part";
import type { FunctionJson } from "../data/shapes";
import { NONE, partitionPoint, Role } from "./history";
import type { Tree } from "./tree";

export interface Place {
  file: string;
  line: number;
}

export const placeKey = (place: Place) => `${place.file}:${place.line}`;
export const shortPlace = (place: Place) => placeKey(place).slice(place.file.lastIndexOf("/") + 1);

/** Where values are in the source, and the source's text. */
export class Positions {
  /** By `placeKey`, in the order of files and lines. */
  readonly source = new Map<string, Place & { text: string }>();
  private readonly places: Place[];
  private readonly caller: Int32Array;
  private readonly birthplace: Int32Array;
  private readonly moved: Int32Array[];

  constructor(part: Part<FunctionJson>) {
    const { words, sources } = part.json;
    const files = part.column("siteFile");
    this.places = Array.from(part.column("siteLine"), (line, site) => ({ file: words[files[site]], line }));
    this.caller = part.column("siteCaller");
    this.birthplace = part.column("birthplace");
    this.moved = ["movedValue", "movedCommit", "movedSite"].map(part.column);
    const order = sources.map((source) => source.file);
    const lines = sources.flatMap(({ file, first, lines }) =>
      lines.map((text, i) => ({ file, line: first + i, text })),
    );
    lines.sort((a, b) => order.indexOf(a.file) - order.indexOf(b.file) || a.line - b.line);
    for (const line of lines) this.source.set(placeKey(line), line);
  }

  place(tree: Tree, value: number): Place | undefined {
    return this.places[this.site(tree, value)];
  }

  /** The line of the function's own code: for inlined code, that of the call. */
  ownPlace(tree: Tree, value: number): Place | undefined {
    let site = this.site(tree, value);
    while (site !== NONE && this.caller[site] !== NONE) site = this.caller[site];
    return this.places[site];
  }

  /** The live values from a line, or from a call there that was inlined. */
  valuesAt(tree: Tree, key: string): number[] {
    const inside: boolean[] = [];
    const line = Number(key.slice(key.lastIndexOf(":") + 1));
    this.places.forEach((place, site) =>
      inside.push((place.line === line && placeKey(place) === key) || inside[this.caller[site]]),
    );
    return tree.listing().filter((value) => inside[this.site(tree, value)]);
  }

  private site(tree: Tree, value: number): number {
    const [values, commits, sites] = this.moved;
    const later = partitionPoint(
      values.length,
      (i) => values[i] < value || (values[i] === value && commits[i] <= tree.commit),
    );
    const site = values[later - 1] === value ? sites[later - 1] : this.birthplace[value];
    const emitted = tree.history.role[value] === Role.instruction && tree.block(value) !== NONE;
    return site === NONE && emitted ? this.site(tree, tree.block(value)) : site;
  }
}
