import { shortHash } from '../../../base/hash.ts';
import { childOf, type RawObject, type RawValue, textOf } from '../../../model/records/raw.ts';
import { isWebAddress } from '../../../values/link.ts';
import { alternateLink } from '../../dialects/atom.ts';
import { lineOf } from '../../dialects/read.ts';
import { outletStock, salesIn } from './yml.ts';

interface Category {
  name: string;
  parent: string | undefined;
  /** Shared by all its offers. */
  inherited?: RawObject;
}

/** What a feed says outside its records that the records depend on. */
export class FeedContext {
  site: string | undefined;
  private author: string | undefined;
  private readonly categories = new Map<string, Category>();
  private readonly sales = new Map<string, RawObject>();

  add(path: string, value: RawValue): void {
    if (path.endsWith('.category')) {
      const parent = textOf(childOf(value, '@parentId'));
      this.categories.set(textOf(childOf(value, '@id')) ?? '', { name: lineOf(value), parent });
    } else if (path.endsWith('.promo')) {
      for (const [id, sale] of salesIn(value)) this.sales.set(id, sale);
    } else if (path.endsWith('.author')) {
      this.author ??= textOf(childOf(value, 'name'));
    } else {
      const link = alternateLink([value]);
      if (link && isWebAddress(link)) this.site ??= link;
    }
  }

  /** Changes whenever what a record inherits may. */
  digest(): string {
    const categories = [...this.categories].map(([id, { name, parent }]) => [id, name, parent]);
    return shortHash(JSON.stringify([this.author, categories, [...this.sales]]));
  }

  /** A YML offer with its sale and its stock among its own fields, where a target looks for them. */
  completed(offer: RawObject): RawObject {
    const [sale, stock] = [this.sales.get(textOf(offer['@id']) ?? '\0'), outletStock(offer)];
    return sale || stock ? { ...stock, ...offer, ...sale } : offer;
  }

  inheritedBy(data: RawObject): RawObject | undefined {
    if (this.author && !data.author) return { author: this.author };
    const own = this.categories.get(textOf(data.categoryId) ?? '\0');
    if (own) own.inherited ??= { category_path: this.pathTo(own) };
    return own?.inherited;
  }

  private pathTo(own: Category): string[] {
    const path: Category[] = [];
    let category: Category | undefined = own;
    // Shops do declare a category as its own ancestor.
    while (category && !path.includes(category) && path.length < 50) {
      path.unshift(category);
      category = this.categories.get(category.parent ?? '\0');
    }
    return path.map(({ name }) => name);
  }
}
