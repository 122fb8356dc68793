import { RecordError } from '../../base/errors.ts';
import { MAX_STORED_DEPTH } from '../../base/limits.ts';
import { notice } from '../../base/notices.ts';
import { copiedFields, type Mapping } from '../../model/mapping.ts';
import type { Fields } from '../../model/records/fields.ts';
import { type Cell, type FieldName, foldName } from '../../model/records/pick.ts';
import { nestsDeeperThan, type RawValue, storedName } from '../../model/records/raw.ts';
import type { Settings } from '../../model/source.ts';
import type { FieldType } from '../../model/store.ts';
import { findFields } from './columns.ts';
import { categoryFields, computedValue, joinedStock } from './further-fields.ts';
import { documentId } from './identity.ts';
import type { DocumentFields } from './rows.ts';
import { asText, typed } from './typed.ts';

const RESERVED = new Set(['_id', '_search', '_language', 'source_id', 'deleted_at']);

/** The standard fields, and the setting that maps each. */
const STANDARD = new Map<string, keyof Settings>([
  ['id', 'idField'],
  ['title', 'titleField'],
  ['content', 'contentField'],
  ['url', 'urlField'],
  ['tags', 'tagsField'],
  ['published_at', 'dateField'],
  ['price', 'priceField'],
  ['currency', 'currency'],
]);

function standardFields(fields: Fields, { sourceId, settings }: Mapping): DocumentFields {
  const { dialect } = fields;
  const document: DocumentFields = {
    source_id: sourceId,
    id: documentId(fields),
    title: fields.title(),
    content: fields.content(),
    url: fields.url() ?? null,
    tags: fields.tags(),
  };
  if (dialect.date || settings.dateField !== undefined || settings.compute?.published_at)
    document.published_at = fields.publishedAt();
  if (dialect.updated) document.updated_at = fields.updatedAt();
  const isPriced =
    settings.priceField !== undefined ||
    fields.found.priceField ||
    settings.compute?.price ||
    settings.compute?.currency;
  if (dialect.price || isPriced) {
    const price = fields.mainPrice();
    document.price = price?.amount ?? null;
    document.currency = (price ? price.currency : fields.statedCurrency()) ?? null;
  }
  return document;
}

/** A document while its further fields are put in, none of which may overwrite a standard one. */
class DocumentBuilder {
  readonly document: DocumentFields;
  private readonly standard: string[];
  /** The names that `fields` gives to values from elsewhere in the record. */
  private readonly renamed = new Set<string>();
  private readonly copied = new Map<string, Cell>();

  constructor(
    private readonly fields: Fields,
    private readonly mapping: Mapping,
  ) {
    this.document = standardFields(fields, mapping);
    this.standard = Object.keys(this.document);
  }

  put(name: string, value: unknown): void {
    if (nestsDeeperThan(MAX_STORED_DEPTH, value))
      throw new RecordError(notice('value_too_deep', { name, most: MAX_STORED_DEPTH }));
    const place = this.placeFor(name);
    if (place) this.document[place] = value;
  }

  /** Copies one of the source's `fields` as text. */
  copy(field: FieldName, givenName: string | undefined): void {
    const cell = this.fields.cell(field);
    const name = storedName(givenName ?? (typeof field === 'number' ? cell.name : field));
    const isRenamed = givenName !== undefined && foldName(givenName) !== foldName(cell.name);
    if (isRenamed) this.renamed.add(name);
    const isFromDialect = !isRenamed && this.has(name) && !this.standard.includes(name);
    // The dialect's reading is the better one where it found a value that the record lacks, or made a number of it.
    if (isFromDialect && (cell.value === undefined || typeof this.document[name] !== 'string')) return;
    this.copied.set(name, cell);
    this.put(name, asText(cell.value));
  }

  /** The standard fields have their computed values already. */
  putComputed(name: string, value: RawValue): void {
    if (STANDARD.has(name)) return;
    this.copied.delete(name);
    this.renamed.delete(name);
    this.put(name, computedValue(this.fields, { name, value }, this.document));
  }

  /** Gives a field of the source's `schema` its type, copying it first if need be. */
  applyType(field: string, type: FieldType | undefined): void {
    const name = storedName(field);
    const current = this.document[name];
    const isNumberOrFlag = typeof current === 'number' || typeof current === 'boolean';
    const isTyped = current instanceof Date || (isNumberOrFlag && type !== 'string');
    const isOnlyFacet = !type && this.has(name);
    if (((isTyped || isOnlyFacet) && !this.renamed.has(name)) || !this.placeFor(name)) return;
    const present = this.has(name) ? { name, value: current as RawValue } : this.fields.cell(field);
    this.put(name, typed(this.fields, this.copied.get(name) ?? present, type ?? 'string'));
  }

  private has(name: string): boolean {
    return Object.hasOwn(this.document, name);
  }

  /**
   * Where a value with this name goes. One that a standard field was read from is stored already. One that
   * would overwrite a different value gets the prefix `field_`.
   */
  private placeFor(name: string): string | undefined {
    if (RESERVED.has(name)) return `field_${name}`;
    const setting = STANDARD.get(name);
    if (!setting || !this.standard.includes(name)) return name;
    if (this.renamed.has(name)) return `field_${name}`;
    // A column "price" that a sale price may replace is a value of its own.
    const besideSale = Array.isArray(this.fields.found.priceField) && name === 'price' && this.fields.cell(name).value;
    if (besideSale) return `field_${name}`;
    const mapped = this.mapping.settings[setting];
    return mapped === undefined || foldName(String(mapped)) === name ? undefined : `field_${name}`;
  }
}

export function normaliseDocument(fields: Fields, mapping: Mapping): DocumentFields {
  const { schema = {} } = mapping.settings;
  findFields(fields);
  if (fields.computedCell('id') && !fields.statedId()) throw new RecordError(notice('computed_id_empty'));
  const builder = new DocumentBuilder(fields, mapping);
  const extras = fields.dialect.extras?.(fields) ?? {};
  for (const name of Object.keys(extras)) builder.put(name, extras[name]);
  for (const { field, name } of copiedFields(mapping.settings, fields)) builder.copy(field, name);
  if (fields.record.origin.joins) Object.assign(builder.document, joinedStock(fields));
  if (fields.computed)
    for (const [name, value] of Object.entries(fields.computed.values)) builder.putComputed(name, value);
  Object.assign(builder.document, categoryFields(fields, builder.document));
  for (const [field, { type }] of Object.entries(schema)) builder.applyType(field, type);
  return builder.document;
}
