import { handleSweep } from '../../functions/sweep/handler.ts';
import { MEMORY_MB } from '../../infra/aws/sizes.ts';
import { LOCAL_CONTEXT } from '../../infra/local/poller.ts';
import { feedOf, newsItems } from './inputs.ts';
import { cpuMilliseconds, median, report, round } from './measure.ts';
import { newsRig } from './rig.ts';

/** US dollars, us-east-1, before free tiers. */
const PRICE = { gbSecond: 0.0000133334, invocation: 0.2e-6, sqs: 0.4e-6, firing: 1e-6, logByte: 0.5e-9 };
/** Ten metrics, alarms over 17 metrics, a dashboard and a secret. */
const FIXED = 10 * 0.3 + 17 * 0.1 + 3 + 0.4;
/** Assumed, since only AWS and Atlas could show them. */
const ASSUMED = { downloadMs: 500, roundTripMs: 5, sqsCallMs: 20, logBytes: 1000, pollers: 5 };
/** Lambda gives one whole CPU at this much memory, and a share of one below it. */
const ONE_CPU_MB = 1769;
const MONTH_SECONDS = 30 * 86_400;

/** A source's usual run: a feed of 50 articles, 2 of them new. */
async function usualRun(bench) {
  const { store, sqs, services, fetch, upsert } = await newsRig(bench);
  const items = newsItems(100);
  const samples = { fetch: [], upsert: [], sweep: [] };
  for (let run = 0; run < 20; run++) {
    const stages = {
      fetch: () => fetch(feedOf(items.slice(2 * run, 2 * run + 50))),
      upsert,
      sweep: () => handleSweep(services, LOCAL_CONTEXT),
    };
    for (const [name, stage] of Object.entries(stages)) {
      const before = process.cpuUsage();
      await stage();
      samples[name].push({ cpu: cpuMilliseconds(before), trips: store.takeCounts().trips, billed: sqs.takeBilled() });
    }
  }
  const typical = (runs) =>
    Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]));
  return Object.entries(samples).map(([name, runs]) => ({ name, ...typical(runs) }));
}

function priced(stage, megabytes) {
  const waits =
    stage.trips * ASSUMED.roundTripMs + (stage.name === 'fetch' ? ASSUMED.downloadMs + ASSUMED.sqsCallMs : 0);
  const milliseconds = stage.cpu * Math.max(1, ONE_CPU_MB / megabytes) + waits;
  return {
    ...stage,
    milliseconds,
    lambda: (milliseconds / 1000) * (megabytes / 1024) * PRICE.gbSecond + PRICE.invocation,
  };
}

export async function cost(bench) {
  const stages = (await usualRun(bench)).map((stage) => priced(stage, MEMORY_MB[stage.name]));
  const stageRows = stages.map(({ name, cpu, trips, billed, milliseconds }) => [
    name,
    round(cpu),
    trips,
    billed,
    MEMORY_MB[name],
    round(milliseconds),
  ]);
  report(
    'One run of a feed of 50 articles, 2 of them new',
    ['Function', 'CPU, ms', 'Round trips', 'SQS requests', 'Memory, MB', 'Estimated duration, ms'],
    stageRows,
  );

  const [fetch, upsert, sweep] = stages;
  const sweeps = MONTH_SECONDS / 300;
  const rows = [2, 100, 10_000].map((sources) => {
    const runs = (sources * MONTH_SECONDS) / 1800;
    const parts = [
      runs * (fetch.lambda + upsert.lambda) + sweeps * sweep.lambda,
      (runs * (fetch.billed + upsert.billed) + (ASSUMED.pollers * MONTH_SECONDS) / 20) * PRICE.sqs,
      (runs + sweeps) * PRICE.firing,
      (2 * runs + sweeps) * ASSUMED.logBytes * PRICE.logByte,
      FIXED,
    ];
    const total = parts.reduce((sum, part) => sum + part);
    const smaller = total - runs * (fetch.lambda - priced(fetch, 512).lambda);
    const dollars = [...parts, total, smaller].map((amount) => `$${amount.toFixed(2)}`);
    return [sources.toLocaleString('en'), ...dollars, round((runs * (fetch.trips + upsert.trips)) / MONTH_SECONDS)];
  });
  report(
    'A month of such runs, every 30 minutes',
    [
      'Sources',
      'Lambda',
      'SQS',
      'Scheduler',
      'Logs',
      'Fixed',
      'Total',
      'With fetchMemory=512',
      'Database round trips a second',
    ],
    rows,
  );
}
