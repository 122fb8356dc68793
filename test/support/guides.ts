import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { escapeRegExp } from '../../shared/base/regexp.ts';
import { launch, NODE, SLUICE } from './cli.ts';

export const textOfGuide = (guide) => readFileSync(`docs/guides/${guide}.md`, 'utf8');

/** Each `$` command of a guide's console blocks, with the lines that it is shown to print. */
function commandsIn(text) {
  return [...text.matchAll(/```console\n(.*?)```/gs)]
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((part) => part.split('\n').filter(Boolean))
    .map(([command, ...shown]) => ({ command, shown }));
}

/** An ellipsis stands for what differs each time, such as an id. */
const patternOf = (line) => new RegExp(`^${escapeRegExp(line).replace(/ +/g, ' +').replaceAll('…', '.*')} *$`, 'm');

/** Starts one of the guides' servers on a free port, and gives its host. */
export async function startExample(program, cwd) {
  const server = launch([NODE, join(process.cwd(), 'docs/examples', program), '0'], { cwd });
  return (await server.printed(/127\.0\.0\.1:\d+/))[0];
}

/**
 * Runs a guide's commands in `cwd`, on a copy of its samples, and expects the output that it shows. `hosts` gives the
 * test's own server for each port that the guide names.
 */
export async function runCommandsOf(guide, { samples, cwd, uri, hosts }) {
  const withOwnHosts = (text) => text.replace(/127\.0\.0\.1:(\d+)/g, (_host, port) => hosts[port]);
  const own = join(cwd, 'docs/examples', samples);
  cpSync(`docs/examples/${samples}`, own, { recursive: true });
  for (const file of readdirSync(own).map((name) => join(own, name)))
    writeFileSync(file, withOwnHosts(readFileSync(file, 'utf8')));
  const text = withOwnHosts(textOfGuide(guide));
  const env = { MONGODB_URI: uri, SLUICE_ALLOW_HOSTS: /SLUICE_ALLOW_HOSTS=(\S+)/.exec(text)[1] };

  const commands = commandsIn(text);
  expect(commands.length).toBeGreaterThan(3);
  for (const { command, shown } of commands) {
    const script = `${command.replace(/^npx sluice/, '"$0" "$1"')} 2>&1`;
    const { code, stdout } = await launch(['sh', '-c', script, NODE, SLUICE], { env, cwd }).done;
    expect(code, stdout).toBe(0);
    for (const line of shown) expect(stdout, command).toMatch(patternOf(line));
  }
}
