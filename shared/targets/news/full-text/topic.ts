function stems(text: string): string[] {
  return (text.toLowerCase().match(/\p{L}{4,}/gu) ?? []).map((word) => word.slice(0, 5));
}

/** Whether a text has a third of the words of a headline or summary. Any text is about a topic without words. */
export function isAbout(text: string, topic: string): boolean {
  const mentioned = new Set(stems(text));
  const expected = stems(topic);
  return expected.filter((stem) => mentioned.has(stem)).length >= expected.length / 3;
}
