import type { CdkCustomResourceEvent } from 'aws-lambda';
import { database } from '../database.ts';
import { lambdaHandler, telemetry } from '../runtime.ts';
import { schedules } from '../schedules.ts';
import { handleDeploy } from './handler.ts';

export const handler = lambdaHandler(async (event: CdkCustomResourceEvent<{ Sources: string }>) => {
  // `cdk destroy` never touches stored data. The schedules go with their group.
  if (event.RequestType === 'Delete') return { PhysicalResourceId: event.PhysicalResourceId };
  const sources: unknown = JSON.parse(Buffer.from(event.ResourceProperties.Sources, 'base64').toString());
  await handleDeploy({ store: await database(), telemetry, schedules }, sources);
  return { PhysicalResourceId: 'sources' };
});
