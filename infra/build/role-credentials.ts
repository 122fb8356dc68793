/**
 * Stands in for @aws-sdk/credential-providers, which the MongoDB driver loads for IAM authentication. Lambda puts
 * its role's keys in the environment. The real chain would add megabytes, and would ask instance metadata locally.
 */
export function fromNodeProviderChain(): () => Promise<Record<string, string | undefined>> {
  return async () => {
    const {
      AWS_ACCESS_KEY_ID: accessKeyId,
      AWS_SECRET_ACCESS_KEY: secretAccessKey,
      AWS_SESSION_TOKEN: sessionToken,
    } = process.env;
    if (!accessKeyId)
      throw new Error('IAM authentication needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY in the environment');
    return { accessKeyId, secretAccessKey, sessionToken };
  };
}
