import { joinStory, partFromStory } from '../../../shared/targets/news/stories/stories.ts';
import { localUser } from '../../local/user.ts';
import { type Options, storeFor } from '../context.ts';
import { printRows } from '../output.ts';

export async function part(storyId: string, hash: string, options: Options): Promise<void> {
  const story_id = await partFromStory(await storeFor(options), storyId, hash, localUser());
  await printRows([{ story_id }], options);
}

export async function join(storyId: string, hash: string, options: Options): Promise<void> {
  await joinStory(await storeFor(options), storyId, hash, localUser());
  await printRows([{ story_id: storyId }], options);
}
