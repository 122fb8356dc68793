import { MAX_DEPTH, MAX_RECORD_BYTES, MAX_WHOLE_BYTES, MEGABYTE } from '../../../base/limits.ts';
import { type Notice, notice } from '../../../base/notices.ts';
import type { Bytes } from '../../../base/spool.ts';
import { giveWay } from '../../../base/turns.ts';
import { BARE_TAG, PLAIN_FIELDS, TAG } from './patterns.ts';
import { cutOff, invalidXml } from './prolog.ts';
import { ScanWindow, spelt } from './window.ts';

/** A stretch of an element's content that the parser must not be given as it stands. */
export interface Repair {
  start: number;
  end: number;
  /** HTML written straight into the element, a stray "<", or a comment or processing instruction, whose end the parser may mistake. */
  kind: 'html' | 'bracket' | 'ignored';
}

/** One wanted element, by its bytes, and what it takes to parse it alone. */
export interface Span {
  path: string;
  start: number;
  end: number;
  /** The start tags around it, outermost first, for their namespaces and `xml:base`. */
  ancestors: string[];
  repairs?: Repair[];
  broken?: Notice;
}

export interface ScanPlan {
  /** An element's path, given its parent's. */
  pathOf(parent: string, name: string): string;
  role(path: string): 'wanted' | 'ancestor' | undefined;
  /** Whether an element of this name holds HTML, whatever is in it. */
  holdsHtml(name: string): boolean;
  /** Is given the names of the elements that are neither wanted, nor inside or around one that is. */
  passedOver?: Set<string>;
}

type TagKind = 'opening' | 'closing' | 'empty';

interface Open {
  name: string;
  inner: number;
  path: string | undefined;
  /** Its children's paths by name, so that a million records share one. */
  childPaths: Map<string, string> | undefined;
  ancestors: string[] | undefined;
  span: Span | undefined;
  html: boolean;
  hasChildren: boolean;
  /** Text stands beside children, or the children are unbalanced or plainly HTML. */
  mixed: boolean;
}

const OPAQUE = [
  ['<![CDATA[', ']]>'],
  ['<!--', '-->'],
  ['<?', '?>'],
] as const;
const SLASH = 47;
const GREATER_THAN = 62;
const LONGEST_TAG = 2 * MAX_RECORD_BYTES;
const SCANNED_IN_ONE_TURN = 8 * MEGABYTE;
const HTML_CHILD = /^(?:p|br|div|ul|ol|h[1-6]|strong|span)$/;

/**
 * Finds where each record starts and ends, so that the parser gets one at a time. It also proves the
 * document complete: lenient parsers accept cut-off ones, and strict ones refuse a bare "&".
 */
class Scanner {
  readonly spans: Span[] = [];
  private readonly stack: Open[] = [];
  private record: Span | undefined;

  private readonly window: ScanWindow;

  constructor(
    private readonly body: Bytes,
    private readonly plan: ScanPlan,
  ) {
    this.window = new ScanWindow(body);
  }

  async run(root: number): Promise<void> {
    let at = root;
    do {
      if (at > root) await giveWay();
      at = this.advance(at, at + SCANNED_IN_ONE_TURN);
    } while (this.stack.length > 0);
    const rest = this.body.text(at, at + MAX_WHOLE_BYTES).replace(/<!--.*?(?:-->|$)/gs, '');
    // Caches and hosts append notes after the root, but a second root would hold records that nobody reads.
    const rootName = /^<[^\s>/]+/.exec(this.body.text(root, root + 400))?.[0];
    if (rootName && rest.includes(rootName)) throw invalidXml(this.body, at, notice('second_document'));
  }

  private advance(from: number, until: number): number {
    const { stack, window } = this;
    let at = from;
    do {
      const next = window.find('<', at);
      const top = stack[stack.length - 1];
      if (next === -1) throw cutOff(this.body, `<${spelt(top?.name ?? '')}>`);
      at = this.step(next, top, at);
    } while (stack.length > 0 && at < until);
    return at;
  }

  private step(at: number, top: Open | undefined, textStart: number): number {
    const { text, start } = this.window;
    const here = at - start;
    // Most tags close the element just opened, and need no pattern.
    const closes =
      top &&
      (top.span || !top.hasChildren) &&
      text.charCodeAt(here + 1) === SLASH &&
      text.startsWith(top.name, here + 2);
    if (closes && text.charCodeAt(here + top.name.length + 2) === GREATER_THAN) {
      this.close(top.name, at, at + top.name.length + 3);
      return at + top.name.length + 3;
    }
    PLAIN_FIELDS.lastIndex = here;
    if (top?.span && this.stack.length < MAX_DEPTH && PLAIN_FIELDS.test(text)) return start + PLAIN_FIELDS.lastIndex;
    BARE_TAG.lastIndex = here;
    if (BARE_TAG.test(text)) {
      const end = BARE_TAG.lastIndex;
      return this.stepOverTag(text.slice(here + 1, end - 1), 'opening', at, start + end, textStart);
    }
    TAG.lastIndex = here;
    const tag = TAG.exec(text);
    if (!tag) return this.stepOverNonTag(at, top, textStart);
    const kind = tag[1] ? 'closing' : tag[3] ? 'empty' : 'opening';
    return this.stepOverTag(tag[2] as string, kind, at, start + TAG.lastIndex, textStart);
  }

  private stepOverTag(name: string, kind: TagKind, at: number, end: number, textStart: number): number {
    const top = this.stack[this.stack.length - 1];
    const isClosing = kind === 'closing';
    if (top && this.record && !top.html && (top.hasChildren || !isClosing) && at > textStart) {
      top.mixed ||= this.holdsText(textStart, at);
    }
    if (top?.html && name !== top.name && !(isClosing && this.closesStructure(name))) {
      top.hasChildren = true;
    } else if (isClosing) {
      this.close(name, at, end);
    } else if (top && !top.ancestors && this.stack.length >= MAX_DEPTH) {
      // Only tags that are never closed, such as <br> or <li>, pile up so high. They stay as the field's HTML.
      top.hasChildren = true;
      top.mixed = true;
    } else {
      this.open(name, at, end, top);
      if (kind === 'empty') this.close(name, end, end);
    }
    return end;
  }

  private holdsText(from: number, to: number): boolean {
    const { text, start } = this.window;
    if (from >= start && text.slice(from - start, to - start).trim() === '') return false;
    return this.body.text(from, Math.min(to, from + MAX_RECORD_BYTES)).trim() !== '';
  }

  private closesStructure(name: string): boolean {
    return this.stack.some((open) => open.name === name && (open.span || open.ancestors));
  }

  private stepOverNonTag(at: number, top: Open | undefined, textStart: number): number {
    const { window, body } = this;
    for (const [opening, closing] of OPAQUE) {
      if (!window.text.startsWith(opening, at - window.start)) continue;
      const end = window.find(closing, at + opening.length);
      if (end === -1) throw cutOff(body, `${opening} … ${closing}`);
      if (opening !== '<![CDATA[') this.addRepair({ start: at, end: end + closing.length, kind: 'ignored' });
      return end + closing.length;
    }
    // It may be a tag after all, which the window cuts short.
    if (window.reach(at, LONGEST_TAG)) return this.step(at, top, textStart);
    if (!top || top.ancestors) {
      if (window.find('>', at) === -1) throw cutOff(body, notice('a_tag'));
      const detail = JSON.stringify(body.text(at, at + 240).slice(0, 60));
      throw invalidXml(body, at, notice('malformed_tag', { detail }));
    }
    if (/[a-z/!]/i.test(window.text[at + 1 - window.start] ?? '') && (top.html || top.span))
      this.markUnbalanced(top, notice('tag_in_it_malformed'));
    else this.addRepair({ start: at, end: at + 1, kind: 'bracket' });
    return at + 1;
  }

  private open(name: string, start: number, inner: number, parent: Open | undefined): void {
    if (this.stack.length >= MAX_DEPTH) {
      throw invalidXml(
        this.body,
        start,
        notice('elements_too_deep', { most: MAX_DEPTH, name: spelt(parent?.name ?? name) }),
      );
    }
    const open: Open = {
      name,
      inner,
      path: undefined,
      childPaths: undefined,
      ancestors: undefined,
      span: undefined,
      html: false,
      hasChildren: false,
      mixed: false,
    };
    if (parent) {
      parent.hasChildren = true;
      parent.mixed ||= !parent.span && HTML_CHILD.test(name);
    }
    if (!parent || parent.ancestors) {
      const path = parent?.childPaths?.get(name) ?? this.plan.pathOf(parent?.path ?? '', spelt(name));
      parent?.childPaths?.set(name, path);
      const role = this.plan.role(path);
      const ancestors = parent?.ancestors ?? [];
      open.path = path;
      if (role === 'wanted') this.record = open.span = { path, start, end: start, ancestors };
      else if (role || !parent) {
        open.ancestors = [...ancestors, this.body.text(start, inner)];
        open.childPaths = new Map();
      }
    }
    if (!this.record && !open.ancestors) this.plan.passedOver?.add(spelt(name));
    open.html = !open.span && !open.ancestors && this.plan.holdsHtml(name);
    this.stack.push(open);
  }

  private close(name: string, at: number, end: number): void {
    const top = this.stack.at(-1);
    const depth = top?.name === name ? this.stack.length - 1 : this.stack.findLastIndex((open) => open.name === name);
    const open = this.stack[depth];
    if (!top || (open !== top && (open ?? top).ancestors)) {
      throw invalidXml(
        this.body,
        at,
        top
          ? notice('closes_other', { name: spelt(name), open: spelt(top.name) })
          : notice('closes_nothing', { name: spelt(name) }),
      );
    }
    if (open !== top)
      this.markUnbalanced(
        open ?? top,
        open ? notice('never_closed', { name: spelt(top.name) }) : notice('stray_closing', { name: spelt(name) }),
      );
    if (!open) return;
    while (this.stack.length > depth) this.stack.pop();
    if (open.span) {
      open.span.end = end;
      this.spans.push(open.span);
      this.record = undefined;
    } else if (open.mixed || (open.html && open.hasChildren)) {
      this.addRepair({ start: open.inner, end: at, kind: 'html' });
    }
  }

  /** Inside a field that is just loose HTML. Among a record's own fields it costs the record. */
  private markUnbalanced(open: Open, why: Notice): void {
    if (open.span) open.span.broken ??= why;
    else open.mixed = true;
  }

  private addRepair(repair: Repair): void {
    if (!this.record) return;
    this.record.repairs ??= [];
    const { repairs } = this.record;
    while ((repairs.at(-1)?.start ?? -1) >= repair.start) repairs.pop();
    repairs.push(repair);
  }
}

export async function scan(body: Bytes, root: number, plan: ScanPlan): Promise<Span[]> {
  const scanner = new Scanner(body, plan);
  await scanner.run(root);
  return scanner.spans;
}
