import { openUserFile } from '../../../infra/local/files.ts';
import { preview } from '../../../shared/pipeline/preview.ts';
import { compete } from '../catalogue-contest.ts';

const source = { id: 'bench', name: 'bench', type: 'xml', target: 'documents', config: {} };

await compete(async (file) => (await preview({ files: { read: openUserFile } }, source, file, console.error)).rows);
