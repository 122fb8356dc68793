import { joinStory, partFromStory } from '../../../shared/targets/news/stories/stories.ts';
import type { Resources } from '../../local/resources.ts';
import { localUser } from '../../local/user.ts';
import { type Options, storeFor } from '../context.ts';
import { printRows } from '../output.ts';

export async function part(resources: Resources, storyId: string, hash: string, options: Options): Promise<void> {
  const story_id = await partFromStory(await storeFor(resources, options), storyId, hash, localUser());
  await printRows([{ story_id }], options, (row) => row);
}

export async function join(resources: Resources, storyId: string, hash: string, options: Options): Promise<void> {
  await joinStory(await storeFor(resources, options), storyId, hash, localUser());
  await printRows([{ story_id: storyId }], options, (row) => row);
}
