import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { label, t } from '../i18n/index.ts';
import { announceChange } from '../lib/api.ts';
import { goTo, linkTo } from '../lib/route.ts';
import { Form } from '../ui/dialog.tsx';
import { Checkbox, Input, linesOf, TextArea } from '../ui/fields.tsx';
import { DuplicateNote, describeDuplicate, useDuplicates } from './duplicates.tsx';
import { type Article, duplicatesOf, editName, enterName, idsOf, type NameDraft } from './name-requests.ts';
import { finishPicking, Picker, type Picking, storeAdded } from './picker.tsx';

const ARTICLE_LINES = ['slug', 'image_url', 'seo_title', 'seo_description'] as const;

/** An entity or a release. A new one with duplicates is not created but sent to review, where the person goes next. */
export function NameForm({ initial, onClose }: { initial: NameDraft; onClose(): void }): JSX.Element {
  const { id, kind } = initial;
  const [name, setName] = useState(initial.name ?? '');
  const [synonyms, setSynonyms] = useState(initial.synonyms?.join('\n') ?? '');
  const [article, setArticle] = useState<Article>(initial.article ?? {});
  const [artists, setArtists] = useState<Picking>({ picked: initial.artists ?? [], added: [], typed: '' });
  const [styles, setStyles] = useState<Picking>({ picked: initial.styles ?? [], added: [], typed: '' });
  const [keepsOldName, setKeepsOldName] = useState(true);
  const [opened] = useState(initial);

  const draft = { id, kind, name, synonyms: linesOf(synonyms), artists: artists.picked, styles: styles.picked };
  // Titles compete only under the same artists, so a new artist's release has no duplicates.
  const check = useDuplicates(name.trim() && artists.added.length === 0 ? draft : undefined, duplicatesOf);
  const duplicates = check.found?.items ?? [];
  const isRenamed = id !== undefined && name.trim().toLowerCase() !== opened.name?.toLowerCase();

  const save = async (): Promise<void> => {
    const chosen = { artists: await finishPicking('artist', artists), styles: await finishPicking('style', styles) };
    setArtists(chosen.artists);
    setStyles(chosen.styles);
    const whole = {
      ...draft,
      artists: await storeAdded('artist', chosen.artists, setArtists),
      styles: await storeAdded('style', chosen.styles, setStyles),
      article,
    };
    const options = { despite: idsOf(duplicates), keep_old_name: keepsOldName };
    const entered = await check.guard(id ? editName(id, whole, opened, options) : enterName(whole));
    announceChange();
    if (entered?.review_id) goTo(linkTo('review', { id: entered.review_id }));
    else onClose();
  };
  const bind = (key: keyof Article): { label: string; value: string; onChange(value: string): void } => ({
    label: label(key),
    value: article[key] ?? '',
    onChange: (value) => setArticle((earlier) => ({ ...earlier, [key]: value })),
  });

  return (
    <Form submit={t(duplicates.length === 0 ? 'Save' : id ? 'Save anyway' : 'Send to review')} onSubmit={save}>
      <Input label={label(kind === 'item' ? 'title' : 'name')} required value={name} onChange={setName} />
      {isRenamed && (
        <Checkbox
          label={t('Keep “{0}” as a synonym, so that offers spelt so still link here', opened.name ?? '')}
          checked={keepsOldName}
          onChange={setKeepsOldName}
        />
      )}
      {kind === 'item' && (
        <div class="grid wide">
          <Picker kind="artist" value={artists} onChange={setArtists} />
          <Picker kind="style" value={styles} onChange={setStyles} />
        </div>
      )}
      <TextArea label={label('synonyms')} hint={t('One on each line')} value={synonyms} onChange={setSynonyms} />
      <DuplicateNote lines={duplicates.map(describeDuplicate)} />
      <details>
        <summary>{t('Article')}</summary>
        <div class="stack">
          <TextArea rows={6} {...bind('text')} />
          <div class="grid wide">
            {ARTICLE_LINES.map((key) => (
              <Input key={key} {...bind(key)} />
            ))}
          </div>
        </div>
      </details>
    </Form>
  );
}
