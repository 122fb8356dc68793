import type { ServerConfig } from './types.ts';

export const serverConfig: ServerConfig = await (await fetch('/config.json')).json();
