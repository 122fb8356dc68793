import { type Command, Option } from 'commander';
import { SOURCE_DEFAULTS } from '../../../shared/model/source.ts';
import { FORMATS } from '../../../shared/read/formats/index.ts';
import { TARGETS } from '../../../shared/targets/index.ts';
import { actionsIn, command, storeCommand, wholeNumber } from './declare.ts';

const serve = actionsIn(() => import('../commands/serve.ts'));
const check = actionsIn(() => import('../commands/check.ts'));
const preview = actionsIn(() => import('../commands/preview.ts'));
const run = actionsIn(() => import('../commands/run.ts'));
const source = actionsIn(() => import('../commands/source.ts'));
const changes = actionsIn(() => import('../commands/changes.ts'));

export function addServing(program: Command): void {
  const port = new Option('--port <n>', 'port of the page (default: 4747, or any free one)').argParser(
    wholeNumber(0, 65_535),
  );
  command(program, 'demo', 'run the pipeline and the page on bundled samples, with no network')
    .addOption(port)
    .option('--once', 'exit after showing what was stored')
    .action(serve('demo'));
  command(program, 'start', 'run the pipeline, its schedules and the page on this machine')
    .addOption(port)
    .option('--sources <file>', 'the sources to apply', 'sources.yaml')
    .option('--destinations <file>', 'the destinations to apply (default: destinations.yaml, if it exists)')
    .action(serve('start'));
  command(program, 'check', 'validate the files of sources and destinations; needs no database')
    .option('--sources <file>', 'the sources to check', 'sources.yaml')
    .option('--destinations <file>', 'the destinations to check (default: destinations.yaml, if it exists)')
    .action(check('check'));
}

export function addRuns(program: Command): void {
  command(program, 'preview <file-or-url>', 'show what would be stored; needs no database')
    .option('--type <type>', `${Object.keys(FORMATS).join(', ')} (default: by extension, else xml)`)
    .option('--target <target>', `${Object.keys(TARGETS).join(', ')} (default: ${SOURCE_DEFAULTS.target})`)
    .option('--config <json>', "a source's config")
    .option('--stories', "for news: add the link of the first article of each one's story")
    .action(preview('previewCommand'));
  storeCommand(program, 'run <id>', 'run a source once and print its report')
    .option('--file <file>', 'read this file in place of its address')
    .option('--type <type>', "the file's type, if that is not the source's")
    .option('--config <json>', "settings to read the file with, over the source's")
    .option('--force', 'write the run even if it looks wrong and would be held')
    .option('--dry-run', 'print the report and the diff that the run would have, and write nothing')
    .action((id, options) => (options.dryRun ? changes('dryRunCommand') : run('run'))(id, options));
  storeCommand(program, 'runs', 'show the latest runs, newest first')
    .option('--source <id>')
    .option('--limit <n>', 'most runs to print', wholeNumber(1, 10_000), 20)
    .action(source('runs'));
  storeCommand(program, 'replay', 'process the pending failures again').option('--source <id>').action(run('replay'));
}

export function addChanges(program: Command): void {
  storeCommand(program, 'diff <run-id>', 'show the rows that a run added, changed and removed').action(changes('diff'));
  storeCommand(program, 'undo <run-id>', "take back a source's latest run that changed anything").action(
    changes('undo'),
  );
  storeCommand(program, 'changes <collection>', 'print every row or, after a cursor, every change')
    .option('--since <cursor>')
    .option('--source <id>')
    .action(changes('follow'));
}
