/** What a command has opened, closed in reverse order whether it ends, fails or is interrupted. */
export class Resources {
  private readonly closers: (() => unknown)[] = [];
  private closing: Promise<void> | undefined;

  get isClosing(): boolean {
    return this.closing !== undefined;
  }

  add(close: () => unknown): void {
    this.closers.push(close);
  }

  close(): Promise<void> {
    this.closing ??= this.closeAll();
    return this.closing;
  }

  private async closeAll(): Promise<void> {
    for (let close = this.closers.pop(); close; close = this.closers.pop()) {
      // One failure must not leave the rest, above all mongod, running.
      await Promise.resolve()
        .then(close)
        .catch(() => {});
    }
  }
}
