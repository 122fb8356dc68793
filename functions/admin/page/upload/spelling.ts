import { type Notice, type Question, unique } from '../../portable.ts';
import { settingChoices } from './choices.ts';

const SETTLED_BY = { ambiguous_number: 'decimal', ambiguous_date: 'dateOrder' };

/** A value that could be read in two ways is left empty with a warning. On the page that is a question. */
export function spellingQuestions(notices: Notice[] = []): { question: Question; values: string[] }[] {
  const remarks = notices.map(({ params }) => params.what as Notice | undefined);
  return Object.entries(SETTLED_BY).flatMap(([key, setting]) => {
    const values = unique(remarks.flatMap((remark) => (remark?.key === key ? [String(remark.params.value)] : [])));
    const candidates = (settingChoices()[setting] ?? []).map(([value, label]) => ({ value, label, samples: [] }));
    return values.length > 0 ? [{ question: { setting, candidates }, values: values.slice(0, 3) }] : [];
  });
}
