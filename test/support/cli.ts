import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, onTestFinished } from 'vitest';

export const SLUICE = resolve('dist/cli/sluice.js');
/** The machine's own Node, which users run commands with. `npm test` itself runs on Lambda's. */
export const NODE = process.env.npm_node_execpath ?? process.execPath;
export const NODE_24 = resolve('test/runtime/node_modules/node/bin/node');

export function useFolder() {
  const path = mkdtempSync(join(tmpdir(), 'sluice-'));
  afterAll(() => rmSync(path, { recursive: true, force: true }));
  return {
    path,
    write(name, content) {
      writeFileSync(
        join(path, name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      );
      return join(path, name);
    },
  };
}

/** Starts a program. `done` gives its output, and `printed` waits for a pattern in it. */
export function launch([program, ...args], { env = {}, ...options } = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, ...options });
  if (expect.getState().currentTestName) onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const done = once(child, 'close').then(([code]) => ({
    code,
    ...output,
    get rows() {
      return output.stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  }));
  const printed = (pattern) =>
    new Promise((found, fail) => {
      const check = () => pattern.test(output.stdout) && found(pattern.exec(output.stdout));
      check();
      child.stdout.on('data', check);
      done.then(() => fail(new Error(`It ended without printing ${pattern}: ${output.stderr}`)));
    });
  return { child, done, printed };
}

export const cliWith =
  (env) =>
  (...args) =>
    launch([NODE, SLUICE, ...args], { env }).done;
