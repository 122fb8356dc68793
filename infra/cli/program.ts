import { Command } from 'commander';
import { VERSION } from '../../shared/base/version.ts';
import { addDestinations, addSources } from './usage/configuring.ts';
import { addNames, addReviews, addStories } from './usage/correcting.ts';
import { addReading } from './usage/reading.ts';
import { addChanges, addRuns, addServing } from './usage/running.ts';

/** `usage/` declares each command with its options, and `commands/` does the work. */
export function createProgram(): Command {
  const program = new Command('sluice')
    .description('Feeds, catalogues and price lists into MongoDB, with a review queue for conflicts')
    .version(VERSION)
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'INVALID_CONFIG:')) })
    .showHelpAfterError('Add --help to see the usage.');
  addServing(program);
  addRuns(program);
  addReading(program);
  addChanges(program);
  addSources(program);
  addDestinations(program);
  addReviews(program);
  addNames(program);
  addStories(program);
  return program;
}
