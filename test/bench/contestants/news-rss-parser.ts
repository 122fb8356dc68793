import Parser from 'rss-parser';
import { compete, finish } from '../news-contest.ts';

await compete(async (bytes) =>
  (await new Parser().parseString(bytes.toString())).items.map((item) => finish(item, item.content)),
);
