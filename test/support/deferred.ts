/** Promise.withResolvers, which Node 20 lacks. */
export function deferred() {
  const parts = {};
  parts.promise = new Promise((resolve) => Object.assign(parts, { resolve }));
  return parts;
}
