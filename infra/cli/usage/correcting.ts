import { type Command, Option } from 'commander';
import { REVIEW_STATUSES } from '../../../shared/model/rows/review.ts';
import { ENTITY_KINDS } from '../../../shared/targets/catalogue/rows.ts';
import { actionsIn, storeCommand } from './declare.ts';

const review = actionsIn(() => import('../commands/review.ts'));
const names = actionsIn(() => import('../commands/names.ts'));
const stories = actionsIn(() => import('../commands/stories.ts'));

export function addReviews(program: Command): void {
  const parent = program.command('review').description('list, resolve and undo reviews');
  storeCommand(parent, 'list', 'show reviews, newest first')
    .addOption(new Option('--status <status>').choices([...REVIEW_STATUSES, 'all']).default('pending'))
    .option('--source <id>')
    .action(review('list'));
  storeCommand(parent, 'resolve <id> <decision>', 'create_new, merge or skip; retry or reject; approve or reject')
    .option('--into <id>', 'the candidate to merge into, if there are several')
    .option('--note <text>')
    .action(review('resolve'));
  storeCommand(parent, 'undo <id>', 'take a decision back').action(review('undo'));
}

export function addNames(program: Command): void {
  const parent = program.command('names').description('merge, split and remove stored names and releases');
  storeCommand(parent, 'duplicates', 'list the stored names and releases that look alike')
    .addOption(new Option('--kind <kind>').choices([...ENTITY_KINDS, 'item']))
    .action(names('duplicates'));
  storeCommand(
    parent,
    'merge <from-id> <into-id>',
    'join the first into the second; "review undo" takes it back',
  ).action(names('merge'));
  storeCommand(parent, 'split <id>', 'part some of its offers into a new name or release')
    .requiredOption('--offer <offer-id...>')
    .option('--name <name>', 'of the new one (default: what those offers call it)')
    .option('--into <id>', 'move them to this stored one instead')
    .option('--despite <id...>', 'the stored ones of that name which are not it')
    .action(names('split'));
  storeCommand(
    parent,
    'apart <id> <other-id>',
    'say that two are different, so that they are not offered as duplicates',
  ).action(names('apart'));
  storeCommand(parent, 'remove <id>', 'delete one that nothing links to').action(names('remove'));
}

export function addStories(program: Command): void {
  const parent = program.command('stories').description('correct how news is grouped');
  storeCommand(parent, 'part <story-id> <hash>', 'make one of its articles a story of its own').action(stories('part'));
  storeCommand(parent, 'join <story-id> <hash>', 'move an article into it').action(stories('join'));
}
