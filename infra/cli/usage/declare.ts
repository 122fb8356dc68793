import { type Command, InvalidArgumentError } from 'commander';

type Action = (...given: unknown[]) => Promise<void>;

/**
 * Makes actions of a file's functions, which get a command's arguments and then its options. The file is loaded when one
 * of them runs, so that `preview` does not start with a database driver and a queue.
 */
export function actionsIn<File>(load: () => Promise<File>): (name: keyof File) => Action {
  return (name) =>
    async (...given) =>
      ((await load())[name] as Action)(...given);
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function command(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option('--json', 'print one JSON object a line');
}

export function storeCommand(parent: Command, usage: string, description: string): Command {
  return command(parent, usage, description).option('--demo', "use the demo's database");
}
