import { parseRssFeed } from 'feedsmith';
import { compete, finish } from '../news-contest.ts';

await compete((bytes) => parseRssFeed(bytes.toString()).items.map((item) => finish(item, item.description)));
