import { failureOf, formatProblem, problemOf, type SluiceError } from '../../shared/base/errors.ts';
import { FUNCTION_MESSAGES } from '../messages.ts';

/** CloudFormation drops a response of over 4,096 bytes, and the ids, the remedy and CDK's additions need room too. */
const MESSAGE_BYTES = 1500;

function shortened(message: string): string {
  let kept = '';
  for (const character of message) {
    if (Buffer.byteLength(JSON.stringify(kept + character)) > MESSAGE_BYTES) return `${kept}…`;
    kept += character;
  }
  return kept;
}

/** The error as CloudFormation can show it. */
export function deployFailure(error: unknown, logGroup: string): SluiceError {
  const { code, message, remedy } = problemOf(error);
  const cause = shortened(message);
  const failure = failureOf(FUNCTION_MESSAGES.deploy_failed, { cause, remedy, logGroup }).coded(code);
  // CDK would put the frames into the response.
  failure.stack = formatProblem(failure);
  return failure;
}
