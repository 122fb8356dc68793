// An .xls file is a small file system. Its allocation table gives each sector the number of the next one in its stream.

const HEADER_BYTES = 512;

function numbersIn(bytes: Buffer): number[] {
  return Array.from({ length: bytes.length >> 2 }, (_, at) => bytes.readInt32LE(4 * at));
}

/** Whether a damaged file's sectors lead round in a circle. The library would follow it until the memory is full. */
export function hasSectorLoop(bytes: Buffer): boolean {
  if (bytes.length < HEADER_BYTES || bytes.toString('hex', 0, 4) !== 'd0cf11e0') return false;
  const size = bytes.readUInt16LE(26) === 4 ? 4096 : 512;
  const count = Math.ceil(bytes.length / size) - 1;
  const sector = (number: number): number[] => numbersIn(bytes.subarray((number + 1) * size, (number + 2) * size));

  // The header lists the table's first sectors. Further lists each end with the place of the next.
  const tableSectors = numbersIn(bytes.subarray(76, HEADER_BYTES));
  for (let list = bytes.readInt32LE(68); list >= 0 && tableSectors.length < count; ) {
    const numbers = sector(list);
    list = numbers.pop() ?? -1;
    if (numbers.length === 0) break;
    tableSectors.push(...numbers);
  }
  const used = tableSectors.slice(0, Math.ceil(count / (size / 4))).filter((number) => number >= 0);
  const next = used.flatMap(sector);

  // The table's own sectors are in no stream, and some programs leave their entries 0.
  const reachedFrom = new Map(used.map((number) => [number, -1]));
  for (let start = 0; start < count; start++) {
    let at = start;
    for (; at >= 0 && !reachedFrom.has(at); at = next[at] ?? -1) reachedFrom.set(at, start);
    if (reachedFrom.get(at) === start) return true;
  }
  return false;
}
