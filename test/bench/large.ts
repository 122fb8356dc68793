import { QUIET } from '../../infra/cli/output.ts';
import { Ticker } from '../../infra/local/ticker.ts';
import { saveSource } from '../../shared/sources/registry.ts';
import { parseSource } from '../../shared/sources/validate.ts';
import { catalogueOf } from './inputs.ts';
import { atMost, contestant, report, requireSame, round, runProcess } from './measure.ts';
import { inputFile } from './reading.ts';

export async function large({ folder, newStore }) {
  const runs = [];
  for (const count of [10_000, 100_000]) {
    const { path, size } = inputFile(folder, 'large.xml', catalogueOf(count));
    const store = await newStore();
    await saveSource(
      { store, telemetry: QUIET, schedules: new Ticker() },
      parseSource({ id: 'bench', type: 'xml', config: { pruneDeleted: true } }),
    );
    const result = JSON.parse(
      runProcess(['--max-old-space-size=512', ...contestant('fetch-file', store.uri, path)]).stdout,
    );
    requireSame('numbers of records', [await store.ledger.estimatedDocumentCount(), count]);
    runs.push({
      ...result,
      label: `${size}, ${count.toLocaleString('en')} offers`,
      time: store.isNative ? result.milliseconds : result.cpu,
      isNative: store.isNative,
    });
    await store.db.dropDatabase();
  }
  const header = ['Input', runs[0].isNative ? 'Time, ms' : 'CPU time, ms', 'Peak memory, MB', 'Messages'];
  report(
    'Fetch under a 512 MB heap',
    header,
    runs.map(({ label, time, megabytes, messages }) => [label, round(time), megabytes, messages]),
  );
  console.log(`\nTen times the input takes ${atMost(runs[1].time / runs[0].time, 12)}.`);
}
