import { expect } from 'vitest';
import { readChanges } from '../../shared/store/follow.ts';
import { filterFor } from '../../shared/store/selection.ts';

/** A program that follows a collection in small pages, and keeps a copy of it. */
export class Reader {
  copy = new Map();

  constructor(store, collection, options = {}) {
    Object.assign(this, { store, collection, options });
  }

  async readPage() {
    const { store, collection, options } = this;
    const page = await readChanges(store, { collection, since: this.cursor, limit: 2, ...options });
    for (const { op, id, row } of page.items) op === 'delete' ? this.copy.delete(id) : this.copy.set(id, row);
    this.cursor = page.cursor;
    return page;
  }

  async readAll() {
    const { items, more } = await this.readPage();
    return more ? [...items, ...(await this.readAll())] : items;
  }

  async expectExactCopy() {
    const { store, collection } = this;
    await this.readAll();
    const projection = Object.fromEntries((store.collections[collection].internal ?? []).map((field) => [field, 0]));
    const filter = { ...(await filterFor(store, { collection, ...this.options })), deleted_at: { $exists: false } };
    const rows = await store[collection].find(filter, { projection }).toArray();
    expect(this.copy).toEqual(new Map(rows.map((row) => [String(row._id), row])));
  }
}
