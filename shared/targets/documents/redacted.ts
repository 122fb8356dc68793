import type { AnyRow } from '../../model/change.ts';
import type { Tx } from '../../model/store.ts';
import { searchTerms } from '../../search/terms.ts';
import { ledgerId, rekeyRecords } from '../../store/ledger.ts';
import { editRows } from '../../store/rows.ts';
import { DOCUMENT_SEARCH } from './searchable.ts';

/** A document's terms hold parts of the secret, and its id may have been a link that held it. */
export async function mendRedactedDocuments(tx: Tx, changes: { before: AnyRow; after: AnyRow }[]): Promise<void> {
  const ids = changes.map(({ after }) => after._id);
  await editRows(tx, 'documents', ids, (row) => ({ ...row, _search: searchTerms(row, DOCUMENT_SEARCH) }));
  const keyOf = ({ source_id, id }: AnyRow): string =>
    ledgerId({ sourceId: String(source_id), target: 'documents' }, String(id));
  await rekeyRecords(
    tx,
    changes.map(({ before, after }) => ({ id: String(after._id), from: keyOf(before), to: keyOf(after) })),
  );
}
