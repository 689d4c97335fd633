const CONTEXT = 5;

/** A row, or the number of rows that are left out here. */
export type Line<Row> = Row | number;

/** The rows that matter, each with a few around it and the header of its block. */
export function withContext<Row>(
  rows: Row[],
  matters: (row: Row) => boolean,
  header: (row: Row) => boolean,
): Line<Row>[] {
  const kept = new Uint8Array(rows.length);
  let lastHeader = 0;
  rows.forEach((row, i) => {
    if (header(row)) lastHeader = i;
    if (!matters(row)) return;
    kept.fill(1, Math.max(i - CONTEXT, 0), i + CONTEXT + 1);
    kept[lastHeader] = 1;
  });
  if (!kept.includes(1)) return rows;
  const lines: Line<Row>[] = [];
  for (let i = 0; i < rows.length;) {
    const next = kept.indexOf(1, i);
    const gap = (next < 0 ? rows.length : next) - i;
    lines.push(gap > 1 ? gap : rows[i]);
    i += Math.max(gap, 1);
  }
  return lines;
}
