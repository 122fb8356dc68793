export type { SourceDefinition } from '../../shared/sources/schema.ts';
export { readSourcesFile } from '../sources-file.ts';
export { Sluice, type SluiceProps } from './sluice.ts';
