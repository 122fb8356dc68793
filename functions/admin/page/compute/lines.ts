/** One computed field while it is typed. Either part may still be blank. */
export type Line = [field: string, expression: string];

export function linesFor(compute: unknown): Line[] {
  return Object.entries(compute ?? {});
}

/** The setting that the lines stand for. */
export function computeIn(lines: Line[]): Record<string, string> | undefined {
  const typed = lines.filter((line) => line.join('').trim());
  return typed.length > 0
    ? Object.fromEntries(typed.map(([field, expression]) => [field.trim(), expression]))
    : undefined;
}
