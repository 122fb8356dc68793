import { resolve } from 'node:path';
import { atMost, inTurns, median, report, round, runProcess } from './measure.ts';

const ENVIRONMENT = {
  SLUICE_STAGE: 'bench',
  SLUICE_QUEUE_URL: 'http://127.0.0.1:9/',
  AWS_REGION: 'us-east-1',
  AWS_EC2_METADATA_DISABLED: 'true',
};

function importTime(path) {
  const script = `const started = performance.now(); await import(${JSON.stringify(resolve(path))}); console.log(performance.now() - started);`;
  return () => Number(runProcess(['--input-type=module', '--eval', script], ENVIRONMENT).stdout);
}

/** Lambda's init phase: loading the handler's module, which also makes its clients. */
export function coldStart() {
  const bundles = ['dist/bench/clients-only.js', 'dist/functions/fetch/index.mjs', 'dist/functions/upsert/index.mjs'];
  const [clients, ...functions] = inTurns(21, bundles.map(importTime)).map(median);
  const rows = ['fetch', 'upsert'].map((name, index) => [
    name,
    round(functions[index]),
    round(clients),
    atMost(functions[index] / clients, 1.5),
  ]);
  report('Cold start', ['Function', 'Its bundle, ms', 'MongoDB and SQS clients alone, ms', 'Ratio'], rows);
}
