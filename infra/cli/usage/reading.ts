import { type Command, Option } from 'commander';
import { actionsIn, repeated, storeCommand, wholeNumber } from './declare.ts';

const read = actionsIn(() => import('../commands/read.ts'));

function queryCommand(program: Command, usage: string, description: string): Command {
  return storeCommand(program, usage, description)
    .option('--source <id>')
    .option(
      '--filter <field=value>',
      'also field=from..to, field>=n, field~text and so on; may be repeated',
      repeated,
      [],
    )
    .option('--sort <field>', '-field for descending order; several with commas')
    .option('--currency <code>', 'convert prices to it, for filters and order too')
    .option('--best', 'of the offers in stock, only the cheapest for each release, medium and condition')
    .option('--compute <name=expression>', 'a field computed with JSONata; may be repeated', repeated, []);
}

export function addReading(program: Command): void {
  queryCommand(program, 'search [text]', 'search what is stored')
    .option(
      '--in <collection>',
      'news, documents, offers, items, entities… (default: what --source stores, else documents)',
    )
    .option('--facets', 'count values in place of listing rows')
    .option('--count', 'count rows in place of listing them')
    .option('--limit <n>', 'most rows to print', wholeNumber(1, 1e9))
    .action(read('search'));
  queryCommand(program, 'export <collection>', 'stream a collection out, or what a search finds in it')
    .addOption(
      new Option('--format <format>').choices(['jsonl', 'csv', 'xlsx', 'rss', 'yml', 'google']).default('jsonl'),
    )
    .option('--text <text>', 'only the rows that search finds by it')
    .option('--columns <a,b>', 'only these, with stored names in place of ids; for rss, yml and google, these too')
    .option('--shop-name <name>', 'for yml and google; the title of an rss feed')
    .option('--shop-url <url>', "for yml and google; releases' pages are under it")
    .option('--shop-company <name>', "for yml, if not the shop's name")
    .addOption(new Option('--language <language>', 'of the words that Sluice adds to a feed').choices(['en', 'ru']))
    .action(read('exportCollection'));
}
