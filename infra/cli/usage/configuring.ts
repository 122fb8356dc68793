import { type Command, Option } from 'commander';
import { actionsIn, repeated, storeCommand } from './declare.ts';

const source = actionsIn(() => import('../commands/source.ts'));
const destination = actionsIn(() => import('../commands/destination.ts'));

export function addSources(program: Command): void {
  const parent = program.command('source').description('add, list, pause, resume and remove sources');
  storeCommand(parent, 'add <file>', 'add or update the sources in a JSON or YAML file, or the feeds of an OPML file')
    .option('--folder <name>', 'of an OPML file, only this folder; may be repeated', repeated)
    .option('--config <json>', 'settings for each feed of an OPML file, such as exclude or fullText')
    .action(source('add'));
  storeCommand(parent, 'list', 'show every source and its health').action(source('list'));
  parent
    .command('export')
    .description('print the news feeds as OPML, or every source as YAML')
    .addOption(new Option('--format <format>').choices(['opml', 'yaml']).default('opml'))
    .option('--demo', "use the demo's database")
    .action(source('exportSources'));
  storeCommand(parent, 'pause <id>', 'stop its scheduled runs').action(source('pause'));
  storeCommand(parent, 'resume <id>', 'start them again').action(source('resume'));
  storeCommand(parent, 'remove <id>', 'remove it: its offers leave the stock, and its documents the search')
    .option('--purge', 'delete its rows, also if it was removed before; news stays')
    .action(source('remove'));
}

export function addDestinations(program: Command): void {
  const parent = program
    .command('destination')
    .description('add, list, preview and remove search indexes, webhooks, alerts and feeds');
  storeCommand(parent, 'add <file>', 'add or update the destinations in a JSON or YAML file').action(
    destination('add'),
  );
  storeCommand(parent, 'list', 'show every destination, its lag and its last error').action(destination('list'));
  storeCommand(parent, 'preview <id>', 'print what would be sent or published now, and do neither').action(
    destination('preview'),
  );
  storeCommand(parent, 'replace-address <id>', 'give a feed a new address, and end the old one').action(
    destination('newAddress'),
  );
  storeCommand(parent, 'remove <id>', "remove it, leaving what it was sent; a feed's address ends").action(
    destination('remove'),
  );
  storeCommand(
    program,
    'deliver [id]',
    'send to one destination or all until caught up, digests and feeds included',
  ).action(destination('deliverCommand'));
}
