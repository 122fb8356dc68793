import { failure } from '../../../base/errors.ts';
import { shortHash } from '../../../base/hash.ts';
import { asList, replayable } from '../../../base/lists.ts';
import type { Remember } from '../../../model/format.ts';
import { mappedFields } from '../../../model/mapping.ts';
import { pickPath } from '../../../model/records/pick.ts';
import { isObject, type Origin, type RawRecord, type RawValue, textOf } from '../../../model/records/raw.ts';
import type { UnparsedRecord } from '../../../model/records/unparsed.ts';
import type { Settings } from '../../../model/source.ts';
import type { FeedContext } from './context.ts';
import type { XmlDocument } from './document.ts';
import { repeatedFields, repeatsIn, withListsMarked } from './lists.ts';
import type { Span } from './scan.ts';

interface Parts {
  document: XmlDocument;
  origin: Origin;
  inheritance: FeedContext;
}

/** What the records of one document share. */
interface Shared extends Parts {
  repeated: Set<string>;
  contextOf(span: Span): string;
}

class XmlRecord implements UnparsedRecord {
  constructor(
    private readonly shared: Shared,
    private readonly span: Span,
    private readonly number: number,
  ) {}

  get origin(): Origin {
    return this.shared.origin;
  }

  get place(): string {
    return `record ${this.number}`;
  }

  get context(): string {
    return this.shared.contextOf(this.span);
  }

  get size(): number {
    return this.span.end - this.span.start;
  }

  bytes(): Buffer {
    return this.shared.document.body.peek(this.span.start, this.span.end);
  }

  parse(): RawRecord {
    const { document, origin, inheritance, repeated } = this.shared;
    const { data: written, problem } = document.contentOf(this.span);
    const data = origin.dialect === 'yml' ? inheritance.completed(written) : written;
    const inherited = problem ? undefined : inheritance.inheritedBy(data);
    return withListsMarked({ data, origin, place: this.place, inherited, problem }, repeated);
  }
}

/** A digest for each set of surroundings. Records in a row nearly always have the same. */
function contextsOf({ document, inheritance }: Parts, repeated: Set<string>): Shared['contextOf'] {
  let last: { span: Span; context: string } | undefined;
  let ofDocument: string | undefined;
  return (span) => {
    if (last?.span.ancestors === span.ancestors && last.span.path === span.path) return last.context;
    ofDocument ??= shortHash(inheritance.digest(), ...[...repeated].sort());
    last = { span, context: shortHash(ofDocument, document.surroundingsOf(span)) };
    return last.context;
  };
}

export function recordsOf(spans: Span[], parts: Parts, repeated: Set<string> = new Set()): Iterable<UnparsedRecord> {
  const shared = { ...parts, repeated, contextOf: contextsOf(parts, repeated) };
  return replayable(function* () {
    let number = 0;
    for (const span of spans) yield new XmlRecord(shared, span, ++number);
  });
}

/** Unlike a text, or a reference such as `<good id="7"/>`. */
const hasFields = (element: RawValue): boolean =>
  isObject(element) && !textOf(element) && Object.keys(element).length > 1;

/** Refuses a record that holds further records of its name, unless the source's settings name them as a field of it. */
function refuseTree({ data }: RawRecord, settings: Settings): void {
  const { itemPath = '' } = settings;
  const name = itemPath.split(/[./]/).at(-1) ?? '';
  const field = [name, `children.${name}`, `${name}s.${name}`].find((path) => {
    const [first, second] = asList(pickPath(data, path)).filter(hasFields);
    // A single one is only wrapped, unless the outer element has the same fields.
    return second ?? Object.keys(first ?? {}).some((key) => key !== name && Object.hasOwn(data, key));
  });
  if (!field || mappedFields(settings).some((mapped) => `${mapped.field}.`.startsWith(`${field}.`))) return;
  throw failure('records_nested', { name, field, path: `${itemPath}.${field}` });
}

/** For a vocabulary that does not say which of its fields are lists. */
export async function recordsWithLists(
  spans: Span[],
  parts: Parts,
  settings: Settings,
  remember: Remember = (_record, work) => work(),
): Promise<Iterable<UnparsedRecord>> {
  const listsIn = (record: RawRecord): string => {
    refuseTree(record, settings);
    return JSON.stringify(repeatsIn(record));
  };
  const repeated = await repeatedFields(recordsOf(spans, parts), (record) =>
    JSON.parse(remember(record, () => listsIn(record.parse()))),
  );
  return recordsOf(spans, parts, repeated);
}
