import type { SQSEvent } from 'aws-lambda';
import { database } from '../database.ts';
import { chunkQueue, lambdaHandler, telemetry } from '../runtime.ts';
import { handleUpsert } from './handler.ts';

const queue = chunkQueue();

export const handler = lambdaHandler(async (event: SQSEvent, context) =>
  handleUpsert({ store: await database(), telemetry, queue }, event, context),
);
