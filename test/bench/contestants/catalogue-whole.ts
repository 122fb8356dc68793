import { readFileSync } from 'node:fs';
import { decodeHTML } from 'entities/decode';
import { XMLParser } from 'fast-xml-parser';
import striptags from 'striptags';
import { writeLines } from '../../../infra/cli/output.ts';

// The whole document in one call, tuned, with no check that it is complete, and the least mapping that gives the same documents.
function* documents(file) {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    parseTagValue: false,
    jPath: false,
  });
  const { shop } = parser.parse(readFileSync(file, 'utf8')).yml_catalog;
  const categories = new Map(shop.categories.category.map((category) => [category['@id'], category]));
  const pathTo = (id) =>
    categories.has(id) ? [...pathTo(categories.get(id)['@parentId']), categories.get(id)['#text']] : [];
  for (const offer of shop.offers.offer) {
    const params = offer.param.map((param) => ({ name: param['@name'], value: param['#text'] }));
    const description = decodeHTML(striptags(offer.description)).replace(/\s+/g, ' ').trim();
    const path = pathTo(offer.categoryId);
    yield {
      source_id: 'preview',
      id: offer['@id'],
      title: offer.name,
      content: [description, offer.vendor, ...params.map(({ name, value }) => `${name}: ${value}`)].join(' '),
      url: offer.url,
      tags: [],
      price: Number(offer.price),
      currency: offer.currencyId,
      oldprice: offer.oldprice ?? null,
      category: path.at(-1),
      category_path: path,
      vendor: offer.vendor,
      vendor_code: offer.vendorCode ?? null,
      available: offer['@available'] === 'true',
      image: offer.picture,
      images: [offer.picture],
      barcode: offer.barcode,
      params,
      ...Object.fromEntries(params.map(({ name, value }) => [`param_${name}`, value])),
    };
  }
}

await writeLines(documents(process.argv[2]), (document) => `${JSON.stringify(document)}\n`);
