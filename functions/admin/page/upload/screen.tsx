import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { api } from '../lib/api.ts';
import { useLoad } from '../lib/hooks.ts';
import { useSources } from '../lib/use-sources.ts';
import type { Definition } from '../sources/definition.ts';
import { type AskedRun, linkToRun, startRun } from '../sources/run.tsx';
import { Await } from '../ui/states.tsx';
import { DropZone, type Uploaded } from './file.tsx';
import { Import } from './import.tsx';
import { OwnerControls, type OwnerDraft, ownerOf } from './owner.tsx';

export function UploadScreen(): JSX.Element {
  const sources = useSources();
  const removed = useLoad(() => api('GET /removed-sources', {}), []);
  const [draft, setDraft] = useState<OwnerDraft>({ sourceId: '', name: '', target: 'offers' });
  const [file, setFile] = useState<Uploaded>();
  const owner = ownerOf(draft, sources.items, removed.data?.items ?? []);
  const addedIds = useRef(new Set<string>());
  const leaving = useRef(new AbortController());
  useEffect(() => () => leaving.current.abort(), []);

  const importFile = async (definition: Definition, asked: AskedRun): Promise<void> => {
    const id = definition.id ?? '';
    // A first try may have added the source and then failed to start its run.
    if (!owner.source && !addedIds.current.has(id)) await api('POST /sources', { body: definition });
    else if (!owner.source) await api('PUT /sources/:id', { id, body: definition });
    addedIds.current.add(id);
    const run = await startRun(id, asked);
    if (!leaving.current.signal.aborted) location.assign(linkToRun(run));
  };
  return (
    <div class="stack narrow">
      <Await loaded={sources}>
        {() => (
          <>
            <OwnerControls draft={draft} sources={sources.items} isKnown={Boolean(owner.source)} onChange={setDraft} />
            {file ? (
              <Import file={file} owner={owner} onImport={importFile} onAnotherFile={() => setFile(undefined)} />
            ) : (
              <DropZone onUploaded={setFile} />
            )}
          </>
        )}
      </Await>
    </div>
  );
}
