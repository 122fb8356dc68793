import type { ErrorCode } from '../errors.ts';
import { CATALOGUE_FAILURES } from './catalogue.ts';
import { DESTINATION_FAILURES } from './destinations.ts';
import { HOLD_FAILURES } from './holds.ts';
import { NEWS_FAILURES } from './news.ts';
import { REVIEW_FAILURES } from './reviews.ts';
import { SEARCH_FAILURES } from './search.ts';
import { SOURCE_FAILURES } from './sources.ts';

/** Every way in which reading, importing or undoing can fail. The keys are stored and public, so none is renamed. */
export const FAILURES = {
  ...SEARCH_FAILURES,
  ...REVIEW_FAILURES,
  ...CATALOGUE_FAILURES,
  ...NEWS_FAILURES,
  ...DESTINATION_FAILURES,
  ...SOURCE_FAILURES,
  ...HOLD_FAILURES,

  // Fetching an address
  no_address: ['INVALID_CONFIG', 'Source "{id}" has no config.url', 'Give it one, or run it with a file.'],
  page_failed: [
    'HTTP_ERROR',
    'Page {page} of the list could not be read: {cause}',
    'Wait for the server to recover, or check how its pages are asked for.',
  ],
  answer_blank: ['NOT_A_FEED', 'The answer is blank', 'Wait for the server to recover.'],
  list_is_null: ['NOT_A_FEED', 'The answer has no list: {sign}', 'Wait for the server to recover.'],
  no_address_answers: [
    'HTTP_ERROR',
    'No address gave a feed: {faults}',
    'Check the address, or wait for the server to recover.',
  ],
  private_address: [
    'BLOCKED_URL',
    '{host} leads to {address}, which is not a public address',
    'Use a public address or, for a server that you trust, add {server} to SLUICE_ALLOW_HOSTS.',
  ],
  unknown_protocol: ['BLOCKED_URL', '{protocol} addresses are not fetched', 'Use an http or https address.'],
  robots_forbid: ['BLOCKED_URL', 'robots.txt forbids {url}', 'Ask the site to allow {agent}, or for a feed.'],
  http_status: ['HTTP_ERROR', '{url} answered {status}', 'Check the address, or wait for the server to recover.'],
  secret_refused: ['HTTP_ERROR', '{url} answered {status}', 'Check the source\'s "secret".'],
  secret_withheld: [
    'HTTP_ERROR',
    '{url} answered {status}',
    'The source\'s "secret" is sent only to {origin}, and this is another address.',
  ],
  login_needed: ['HTTP_ERROR', '{url} answered {status}', 'The address asks for a login: give the source a "secret".'],
  site_refuses: [
    'HTTP_ERROR',
    '{url} answered {status}',
    'The site may block programs or this network. Ask its publisher to let Sluice in, or for a feed address.',
  ],
  too_many_redirects: [
    'HTTP_ERROR',
    '{url} redirects more than {most} times',
    'Check the address, or wait for the server to recover.',
  ],
  download_failed: [
    'HTTP_ERROR',
    '{url} could not be downloaded: {detail}',
    'Check the address, or wait for the server to recover.',
  ],
  download_timed_out: [
    'TIMEOUT',
    '{url} did not finish answering in {seconds} s',
    'Try again later, or raise "timeoutSeconds".',
  ],
  secret_missing: [
    'INVALID_CONFIG',
    'The secret "{name}" is missing or cannot be read',
    'Create it in Secrets Manager, as text, in the account and region of the stack.',
  ],
  secret_not_set: [
    'INVALID_CONFIG',
    'The secret "{name}" is missing',
    'Put its JSON in the environment variable {variable}.',
  ],
  secret_empty: [
    'INVALID_CONFIG',
    'The secret "{name}" holds no credentials',
    'It must be JSON with "username" and "password", "token", "headers" or "query", or a webhook\'s "whsec_" key.',
  ],
  secret_for_other_host: [
    'INVALID_CONFIG',
    'The secret "{name}" is for another host',
    'Correct the address, or "host" in the secret.',
  ],
  secret_bound: [
    'INVALID_CONFIG',
    'The secret "{name}" belongs to {origins}, and is not sent to {origin}',
    'Correct the address or, if the server has moved, put its new "host" in the secret.',
  ],
  answer_is_error: [
    'NOT_A_FEED',
    'The answer is an error, not records: {text}',
    'Mend what it names, or wait for the server to recover.',
  ],

  // Any file
  upload_gone: ['NOT_FOUND', 'The uploaded file is not there; uploads are kept for {days} days', 'Upload it again.'],
  unknown_file_type: [
    'NOT_A_FEED',
    'It is not clear what kind of file "{name}" is',
    'Give its "type" in place of its name.',
  ],
  file_empty: ['NOT_A_FEED', 'The file is empty', 'Check the export, then run the source again.'],
  file_too_large: [
    'TOO_LARGE',
    'The file is larger than {size} unpacked',
    'Raise "maxBytes" (1 GB at most), or split the file.',
  ],
  fetch_too_long: ['TIMEOUT', 'The fetch ran out of time again and again', 'Run it again: it carries on from there.'],
  source_too_large: [
    'TOO_LARGE',
    'Reading the source takes more than {size} of disk',
    'Split it into several sources.',
  ],
  too_many_records: [
    'TOO_LARGE',
    'The source has more than {most} records',
    'Split it into several sources, or filter it.',
  ],
  too_large_to_hold: [
    'TOO_LARGE',
    'The file must be read whole, and is larger than {size}',
    'Split it, or export it as XML, CSV or JSON Lines, which may be up to 1 GB.',
  ],
  zip_not_one_file: ['NOT_A_FEED', 'The zip holds {files}', 'Pack exactly one data file.'],
  cannot_unpack: ['NOT_A_FEED', 'The file cannot be unpacked: {detail}', 'Get a complete, unprotected copy.'],
  cannot_unpack_workbook: [
    'INVALID_SPREADSHEET',
    'The file cannot be unpacked: {detail}',
    'Get a complete, unprotected copy.',
  ],
  packed_too_often: ['NOT_A_FEED', 'The file is packed more than three times over', 'Pack it once.'],
  wrong_encoding: [
    'INVALID_ENCODING',
    'The file is not valid {encoding}',
    'Set "encoding" to the one it was saved in (often windows-1251), or save it as UTF-8.',
  ],
  web_page: [
    'NOT_A_FEED',
    'This is a web page, not a feed',
    'Check the address: the site may be showing a login or block page. For product pages use type "html".',
  ],
  web_page_with_feed: ['NOT_A_FEED', 'This is a web page, not a feed', 'The page links to a feed: use {feeds}'],
  several_candidates: [
    'INVALID_CONFIG',
    '{where} has more than one candidate for {setting}: {candidates}',
    'Set "{setting}" to one of {values}.',
  ],
  unread_candidates: [
    'INVALID_CONFIG',
    '{where} has no sure column for {setting}, but it may be {candidates}',
    'Set "{setting}" to one of {values}, or to {none} if it is none of these.',
  ],
  ambiguous_price: [
    'INVALID_CONFIG',
    'The price {price} ({place}) may be {point} or {comma}',
    'Set "decimal" to "." if it is {point}, or to "," if it is {comma}.',
  ],
  empty_records: [
    'INVALID_CONFIG',
    'The records would be stored empty, since none of their fields is known: {fields}',
    'Set "titleField" to one of them, or "fields" to "*" to copy them all.',
  ],
  no_ids: ['INVALID_CONFIG', 'No record has a value for {field} ({setting})', 'The first record has {fields}.'],

  // Tables
  not_about_a_file: ['INVALID_CONFIG', '{settings} cannot be chosen for one file', 'Edit the source instead.'],
  workbook_as_text: ['INVALID_CONFIG', 'This is an Excel workbook', 'Set "type" to xlsx.'],
  workbook_as_csv: ['INVALID_CSV', 'This is a workbook, not CSV', 'Set "type" to xlsx.'],
  broken_csv: ['INVALID_CSV', '{detail}', 'The file is cut off, or a cell opens a quote and never closes it.'],
  not_a_workbook: [
    'INVALID_SPREADSHEET',
    'This is not an Excel workbook',
    'If it is CSV, set "type" to csv. If it came from an address, check that it needs no login.',
  ],
  broken_workbook: [
    'INVALID_SPREADSHEET',
    'The workbook cannot be read: {detail}',
    'Open it in Excel and save it again, without a password.',
  ],
  broken_sheet: ['INVALID_SPREADSHEET', 'Sheet "{sheet}" is damaged', 'Save the workbook again.'],
  workbook_too_large: ['TOO_LARGE', 'The workbook is larger than {size} unpacked', 'Split it, or save it as CSV.'],
  no_code_page: [
    'INVALID_ENCODING',
    'The workbook does not name its code page',
    'Set "encoding", often to windows-1251.',
  ],
  no_such_sheet: ['INVALID_CONFIG', 'The workbook has no sheet {sheet}', 'Set "sheet" to one of {sheets}.'],
  no_header: [
    'INVALID_CONFIG',
    '{cause}',
    'Set "headerRow" to its number, or to 0 if there is none and map columns by number.',
  ],
  missing_column: [
    'INVALID_CONFIG',
    '{where} has no column {missing}',
    'Its columns are {columns}. Correct the mapping or the file.',
  ],

  // JSON, YAML and XML
  broken_json: ['INVALID_JSON', '{detail}', 'Check that the file is complete, and that its "type" is right.'],
  broken_yaml: ['INVALID_YAML', '{detail}', 'Mend the file. Custom tags are not read.'],
  xml_as_yaml: ['INVALID_YAML', 'This is XML, as Yandex YML is, and not YAML', 'Set "type" to xml.'],
  not_xml: ['NOT_A_FEED', 'This is not XML: it begins {start}', 'Check the address and the source\'s "type".'],
  broken_xml: ['INVALID_XML', '{detail} (line {line})', 'Ask the publisher to mend the feed.'],
  xml_cut_off: ['INVALID_XML', 'The document is cut off inside {inside} (line {line})', 'Fetch or export it again.'],
  xml_entities: [
    'INVALID_XML',
    'The document has <!ENTITY> declarations (line {line})',
    'They can expand without bound or read files, so the feed must spell its text out.',
  ],
  path_needed: ['INVALID_CONFIG', '{cause}', 'Set "itemPath". Lists of records: {paths}.'],
  xml_path_needed: ['INVALID_CONFIG', '{cause}', 'Set "itemPath". Likely paths: {paths}.'],
  xml_without_list: ['NOT_A_FEED', '{cause}', 'Check the address: the document holds no list.'],
  no_records: [
    'NOT_A_FEED',
    'The file holds no records: {start}',
    'Check the address, or set "itemPath" or "idField".',
  ],
  plain_sitemap: [
    'NOT_A_FEED',
    'This sitemap lists addresses, and has no news in it',
    'Use the site\'s news sitemap or, to store bare addresses, set "itemPath" to urlset.url.',
  ],
  sitemap_index: [
    'NOT_A_FEED',
    'This sitemap lists addresses, and has no news in it',
    'Use the news sitemap among {addresses}',
  ],
  package_of_changes: [
    'NOT_A_FEED',
    'The file is the 1C package ИзмененияПакетаПредложений, which holds changes to offers and not the offers themselves',
    'Use a full export from 1C.',
  ],
  partial_changes: [
    'NOT_A_FEED',
    'The file holds only changes (СодержитТолькоИзменения), and {id} in it has no {element}, so storing it would erase what is known',
    'Use a full export from 1C.',
  ],
  several_price_types: [
    'INVALID_CONFIG',
    'The file has several types of price: {types}',
    'Set "priceField" to the one that is to be paid.',
  ],

  // Web pages
  page_too_deep: ['NOT_A_FEED', "The page's elements are nested over {most} deep", 'Check the address.'],
  page_too_large: [
    'TOO_LARGE',
    "The page's products repeat its text until it is over {size}",
    'Check the address, and that the items of "selectors" do not nest.',
  ],
  broken_json_ld: [
    'NOT_A_FEED',
    "The page's JSON-LD is cut off or is not JSON{also}",
    'Ask the shop to mend it, or give CSS "selectors".',
  ],
  no_products: [
    'NOT_A_FEED',
    'The page has no schema.org Product{also}',
    'Check that it is not a block page, or give CSS "selectors".',
  ],
  bad_selector: ['INVALID_CONFIG', 'A selector is not valid CSS: {detail}', 'Correct "selectors".'],

  // Sources and runs
  invalid_source: ['INVALID_CONFIG', '{source} is not valid: {detail}', 'docs/sources.md lists every key.'],
  source_exists: ['CONFLICT', 'Source "{id}" exists already', 'Choose another id, or edit that source.'],
  other_target_stored: [
    'CONFLICT',
    'Source "{id}" has stored {stored}, which would be left behind if it stored {target}',
    'Add a source with another id, or undo its runs first.',
  ],
  id_of_removed_source: [
    'CONFLICT',
    'The id "{id}" belongs to the removed source "{name}", whose rows are kept',
    'Choose another id or, if it is the same source, add it under that name and then rename it.',
  ],
  schedule_refused: [
    'INVALID_CONFIG',
    'Scheduler refused the schedule: {detail}',
    'Correct "schedule" or "timezone". Until then the source keeps its earlier schedule, if it had one.',
  ],
  source_busy: ['BUSY', 'Another run has source "{id}"', 'Wait for it to finish.'],
  source_removed: ['NOT_FOUND', 'Source "{id}" was removed during the run', 'Add it again.'],
  fetch_died: [
    'INTERNAL_ERROR',
    'The fetch stopped without a word: it ran out of time or memory, was killed, or lost the database',
    'Look at the fetch logs for this run, then retry.',
  ],
  fetch_overdue: ['TIMEOUT', 'The fetch was stopped after 15 minutes', 'Run it again: it carries on from there.'],
  fetch_out_of_memory: ['TOO_LARGE', 'The fetch ran out of memory', 'Split the file, or report it.'],
  fetch_stopped: ['INTERNAL_ERROR', 'The fetch was stopped ({detail})', 'Run it again.'],
  chunk_vanished: [
    'TIMEOUT',
    'The chunk was sent {sends} times and never applied',
    'Look for timeouts or database errors in the upsert logs, then replay it.',
  ],
  records_not_written: [
    'DATABASE_ERROR',
    '{count} of its records could not be written',
    'Its failure review says why. Mend that, then retry.',
  ],
  all_rejected: [
    'INVALID_CONFIG',
    'Every record was rejected ({count})',
    'Its reviews say why. Correct the mapping or the file.',
  ],
  database_error: [
    'DATABASE_ERROR',
    '{detail}',
    'Check the connection string, that the cluster is up and has room, and its network access list.',
  ],
  internal_error: ['INTERNAL_ERROR', '{detail}', 'Try again. If it persists, report it with this message.'],

  // Taking a run back
  no_such_run: ['NOT_FOUND', 'There is no run "{id}"', 'It has not started yet, or is over {days} days old.'],
  run_not_over: ['BUSY', 'The source is still being imported', 'Wait for it to finish.'],
  undone_already: ['CONFLICT', 'The run has been taken back already', 'Import the file again to redo it.'],
  nothing_to_undo: ['CONFLICT', 'No change made by this run is on record', 'There is nothing to take back.'],
  later_run_stands: ['CONFLICT', 'A later run of this source has changed rows', 'Undo run {run} first.'],
  run_without_source: ['NOT_FOUND', 'The source of this run has been removed', 'Its runs can no longer be undone.'],
} as const satisfies Record<string, [code: ErrorCode, cause: string, remedy: string]>;
