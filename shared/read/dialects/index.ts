import type { Dialect } from '../../model/records/dialect.ts';
import { Fields } from '../../model/records/fields.ts';
import type { Cell, FieldNames } from '../../model/records/pick.ts';
import type { DialectName, RawRecord } from '../../model/records/raw.ts';
import { isInSalePeriod, SALE_PRICE } from '../../model/records/sale.ts';
import type { Settings } from '../../model/source.ts';
import { atom } from './atom.ts';
import { commerceml } from './commerceml.ts';
import { generic } from './generic.ts';
import { google } from './google.ts';
import { jsonfeed } from './json-feed.ts';
import { page } from './page.ts';
import { plain } from './plain.ts';
import { product } from './product.ts';
import { rss } from './rss.ts';
import { sitemap } from './sitemap.ts';
import { yml } from './yml.ts';

const DIALECTS: Record<DialectName, Dialect> = {
  rss,
  atom,
  yml,
  google,
  commerceml,
  sitemap,
  generic,
  jsonfeed,
  product,
  page,
  plain,
};

const NAMES_SALE_PRICE = new RegExp(`^(?:g:)?${SALE_PRICE}$`, 'i');

/** Outside its period a sale price is blank, in any format, whichever target or setting asks for it. */
class CurrentFields extends Fields {
  override cell(field: FieldNames): Cell {
    const cell = super.cell(field);
    if (!NAMES_SALE_PRICE.test(cell.name) || isInSalePeriod(this)) return cell;
    const others = Array.isArray(field) ? field.filter((one) => super.cell(one).name !== cell.name) : [];
    return others.length > 0 ? super.cell(others) : { ...cell, value: undefined };
  }
}

export function fieldsOf(record: RawRecord, settings: Settings): Fields {
  return new CurrentFields(record, settings, DIALECTS[record.origin.dialect]);
}
