import { Duration, RemovalPolicy, Size, Validations } from 'aws-cdk-lib';
import { Policy, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { SqsDestination } from 'aws-cdk-lib/aws-lambda-destinations';
import { BlockPublicAccess, Bucket } from 'aws-cdk-lib/aws-s3';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { RETENTION_DAYS } from '../../shared/base/limits.ts';
import { asList } from '../../shared/base/lists.ts';
import { type Common, SluiceFunction } from './function.ts';

/** The fetch functions, the bucket that they read uploads from, and the queue that keeps their failed invocations. */
export class FetchStage extends Construct {
  readonly fetcher: SluiceFunction;
  readonly largeFetcher: SluiceFunction;
  readonly uploads: Bucket;
  readonly failedInvocations: Queue;

  constructor(scope: Construct, id: string, common: Common, queue: Queue) {
    super(scope, id);
    this.uploads = new Bucket(this, 'Uploads', {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      enforceSSL: true,
      lifecycleRules: [
        { expiration: Duration.days(RETENTION_DAYS), abortIncompleteMultipartUploadAfter: Duration.days(1) },
      ],
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    });
    Validations.of(this.uploads).acknowledge({
      id: 'AwsSolutions-S1',
      reason: 'Files are short-lived, and each import is recorded as a run.',
    });

    const shared = {
      common,
      entry: 'fetch' as const,
      timeoutSeconds: 900,
      environment: { SLUICE_UPLOAD_BUCKET: this.uploads.bucketName },
    };
    this.largeFetcher = new SluiceFunction(this, 'LargeFetcher', {
      ...shared,
      name: 'large-fetch',
      description: 'reads a large source, and goes on with a long run',
      memorySize: common.mostMemory,
      // The spool holds a file packed, unpacked, in UTF-8, as rows and as records. Only what a run lasts is billed.
      ephemeralStorageSize: Size.gibibytes(10),
    });
    this.fetcher = new SluiceFunction(this, 'Fetcher', {
      ...shared,
      description: 'reads a source and queues its changed records',
    });
    const large = this.largeFetcher.function;
    this.fetcher.addEnvironment({ SLUICE_LARGE_FETCH_FUNCTION: large.functionArn });
    this.fetcher.mayInvoke(this.largeFetcher);
    // A function depends on its role's own policy, which therefore cannot name it.
    new Policy(this, 'GoOn', {
      roles: asList(large.role),
      statements: [new PolicyStatement({ actions: ['lambda:InvokeFunction'], resources: [large.functionArn] })],
    });

    // Scheduler invokes asynchronously, so its own DLQ would never see a handler's failure.
    this.failedInvocations = new Queue(this, 'FailedInvocations', {
      retentionPeriod: Duration.days(14),
      enforceSSL: true,
    });
    Validations.of(this.failedInvocations).acknowledge({
      id: 'AwsSolutions-SQS3',
      reason: 'This queue is itself where failures end.',
    });
    for (const fetcher of [this.fetcher, this.largeFetcher]) {
      fetcher.maySendTo(queue);
      this.grantOnUploads(fetcher, 's3:GetObject');
      fetcher.mayReachOutside();
      fetcher.function.configureAsyncInvoke({
        retryAttempts: 2,
        maxEventAge: Duration.hours(1),
        onFailure: new SqsDestination(this.failedInvocations),
      });
    }
  }

  grantOnUploads(grantee: SluiceFunction, action: string): void {
    grantee.may([action], this.uploads.arnForObjects('uploads/*'), 'Each upload has a random key under this prefix.');
  }
}
