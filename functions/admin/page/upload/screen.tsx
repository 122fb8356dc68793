import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { differingKeys } from '../../portable.ts';
import { formatTime, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { useApi } from '../lib/hooks.ts';
import { currentRoute } from '../lib/route.ts';
import { useSources } from '../lib/use-sources.ts';
import { type Definition, definitionOf, lastFileOf } from '../sources/definition.ts';
import { type AskedRun, linkToRun, startRun } from '../sources/run.tsx';
import { useDraft } from '../ui/draft.ts';
import { Await } from '../ui/states.tsx';
import { DropZone, type Uploaded } from './file.tsx';
import { Import } from './import.tsx';
import { OwnerControls, type OwnerDraft, ownerOf } from './owner.tsx';

export function UploadScreen(): JSX.Element {
  const sources = useSources();
  const removed = useApi('GET /removed-sources', {});
  const { query } = currentRoute();
  const linkedId = query.get('source') ?? '';
  const whose =
    query.get('target') === 'rates' ? { name: t('My rates'), target: 'rates' } : { name: '', target: 'offers' };
  const whoseFile = useDraft<OwnerDraft>({ sourceId: linkedId, ...whose });
  const [file, setFile] = useState<Uploaded>();
  const owner = ownerOf(whoseFile.draft, sources.items, removed.data?.items ?? []);
  const [wasEdited, setWasEdited] = useState(false);
  // A link to a source opens its last file again.
  useEffect(() => {
    const last = owner.source?.id === linkedId && lastFileOf(owner.source);
    if (last) setFile({ ...last, name: t('The file of {0}', formatTime(last.at)) });
  }, [Boolean(sources.data)]);
  const take = (uploaded: Uploaded): void => {
    setFile(uploaded);
    setWasEdited(false);
    // The screen may have been open for long.
    sources.reload();
  };
  const addedIds = useRef(new Set<string>());
  const leaving = useRef(new AbortController());
  useEffect(() => () => leaving.current.abort(), []);

  const importFile = async (definition: Definition, asked: AskedRun): Promise<void> => {
    const id = definition.id ?? '';
    if (
      owner.source &&
      differingKeys(owner.definition, definitionOf(await api('GET /sources/:id', { id }))).length > 0
    ) {
      setWasEdited(true);
      return sources.reload();
    }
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
            <OwnerControls {...whoseFile} sources={sources.items} isKnown={Boolean(owner.source)} />
            {file ? (
              <Import
                file={file}
                owner={owner}
                onImport={importFile}
                wasEdited={wasEdited}
                onAnotherFile={() => setFile(undefined)}
              />
            ) : (
              <DropZone onUploaded={take} />
            )}
          </>
        )}
      </Await>
    </div>
  );
}
