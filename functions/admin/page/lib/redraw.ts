/** Draws the whole page again. So the address, the session, the language and the currency can be read with no hook. */
export function redraw(): void {
  dispatchEvent(new Event('sluice:redraw'));
}
