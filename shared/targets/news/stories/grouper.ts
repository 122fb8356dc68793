import { DAY } from '../../../base/limits.ts';
import { addTo, groupBy, present } from '../../../base/lists.ts';
import { likeness } from './likeness.ts';
import { cosine, type Profile, profileOf } from './profile.ts';
import type { Rarity } from './rarity.ts';
import type { Report, Signature } from './signature.ts';

/** How far apart two reports of one event may be. */
export const WINDOW = 3 * DAY;
/** The likeness that joins a story. It is a mean over the story's members, so that no story drifts along a chain of articles. */
const ALIKE = 0.45;

/** An article is found by its weightiest terms, and looks for others by the rarest of those, which bounds its work. */
const KEYS = 20;
const SEARCH_TERMS = 10;
export const MOST_CANDIDATES = 300;
const MOST_COMPARED = 20;

export interface Grouped extends Report {
  story_id: string;
  keys: string[];
}

/** Finds an article's story, if any, among those of the articles that it has been given. It uses no database. */
export class Grouper {
  private readonly byKey = new Map<string, Grouped[]>();
  private readonly profiles = new WeakMap<Signature, Profile>();

  constructor(private readonly rarity: Rarity) {}

  keysOf(report: Report): string[] {
    return [...this.profile(report).weights.keys()].slice(0, KEYS);
  }

  /** A term that only this article has leads nowhere, and a common one to too much. */
  searchTermsOf(report: Report): string[] {
    const shared = this.keysOf(report)
      .map((term) => ({ term, count: this.rarity.articlesWith(term) }))
      .filter(({ count }) => count > 1)
      .sort((a, b) => a.count - b.count)
      .slice(0, SEARCH_TERMS);
    let candidates = 0;
    return shared.flatMap(({ term, count }, index) => {
      candidates += count;
      return index === 0 || candidates <= MOST_CANDIDATES ? [term] : [];
    });
  }

  add(member: Grouped): void {
    for (const key of member.keys) addTo(this.byKey, key, member);
  }

  storyFor(report: Report): string | undefined {
    const profile = this.profile(report);
    let best: { storyId?: string; score: number } = { score: ALIKE };
    for (const [storyId, members] of groupBy(this.nearest(report), ({ story_id }) => story_id)) {
      const scores = members.map((member) => likeness(profile, this.profile(member))).filter(present);
      const isContradicted = scores.length <= members.length / 2;
      const score = scores.reduce((sum, chance) => sum + chance, 0) / scores.length;
      if (!isContradicted && score > best.score) best = { storyId, score };
    }
    return best.storyId;
  }

  private nearest(report: Report): Grouped[] {
    const isInWindow = ({ at }: Grouped): boolean => Math.abs(Number(at) - Number(report.at)) <= WINDOW;
    const candidates = this.searchTermsOf(report).flatMap((term) =>
      (this.byKey.get(term) ?? []).slice(-MOST_CANDIDATES).filter(isInWindow),
    );
    const profile = this.profile(report);
    return [...new Set(candidates)]
      .map((member) => ({ member, score: cosine(profile, this.profile(member)) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_COMPARED)
      .map(({ member }) => member);
  }

  private profile(report: Report): Profile {
    const profile = this.profiles.get(report.signature) ?? profileOf(report, this.rarity);
    this.profiles.set(report.signature, profile);
    return profile;
  }
}
