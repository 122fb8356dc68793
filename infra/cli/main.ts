import { formatProblem, problemOf } from '../../shared/base/errors.ts';
import { resources } from './opened.ts';
import { say } from './output.ts';
import { createProgram } from './program.ts';

let isEnding = false;

async function end(code: number): Promise<void> {
  if (isEnding) return;
  isEnding = true;
  await resources.close();
  // What was printed to a pipe may still be on its way.
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((resolve) => stream.write('', resolve))),
  );
  process.exit(code);
}

// Stopping a server is its normal end; any other command was cut short.
const isServer = ['start', 'demo'].includes(process.argv[2] ?? '');
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => end(isServer ? 0 : 130));
// As in `sluice export … | head`, where the reader has had enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => end(error.code === 'EPIPE' ? 0 : 1));

try {
  await createProgram().parseAsync();
  await end(0);
} catch (error) {
  if (!isEnding) say(formatProblem(problemOf(error)));
  await end(1);
}
