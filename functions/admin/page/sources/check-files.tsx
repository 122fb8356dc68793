import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { noticeText } from '../i18n/notices.ts';
import { api } from '../lib/api.ts';
import type { ItemOf } from '../lib/types.ts';
import { Form } from '../ui/dialog.tsx';
import { TextArea } from '../ui/fields.tsx';
import { ProblemNote } from '../ui/states.tsx';

type Report = ItemOf<'POST /check'>;

function Verdict({ report: { file, count, errors, warnings } }: { report: Report }): JSX.Element {
  return (
    <section class="stack tight">
      <h3>{file}</h3>
      {errors.length === 0 && <p class="notice good">{t('It is valid. Entries: {0}.', count)}</p>}
      {errors.map((problem, index) => (
        <ProblemNote key={index} problem={problem} controls="here" />
      ))}
      {warnings.map((warning, index) => (
        <p key={index} class="notice warn">
          {noticeText(warning)}
        </p>
      ))}
    </section>
  );
}

/** What `sluice check` does, for text that is pasted. */
export function CheckFiles(): JSX.Element {
  const [texts, setTexts] = useState({ sources: '', destinations: '' });
  const [reports, setReports] = useState<Report[]>([]);
  const check = async (): Promise<void> => {
    const body = { sources: texts.sources || undefined, destinations: texts.destinations || undefined };
    setReports((await api('POST /check', { body })).items);
  };
  const field = (kind: keyof typeof texts): JSX.Element => (
    <TextArea
      label={`${kind}.yaml`}
      rows={7}
      class="code"
      value={texts[kind]}
      onChange={(text) => {
        setTexts({ ...texts, [kind]: text });
        setReports([]);
      }}
    />
  );
  return (
    <Form throwaway submit={t('Check')} disabled={!texts.sources && !texts.destinations} onSubmit={check}>
      <p>{t('Paste either file or both. Nothing is saved, and no address is read.')}</p>
      {field('sources')}
      {field('destinations')}
      <div role="status" class="stack">
        {reports.map((report) => (
          <Verdict key={report.file} report={report} />
        ))}
      </div>
    </Form>
  );
}
