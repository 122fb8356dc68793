import { CfnSchedule } from 'aws-cdk-lib/aws-scheduler';
import type { Topic } from 'aws-cdk-lib/aws-sns';
import type { Queue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { type Common, SluiceFunction } from './function.ts';
import { type SourceSchedules, schedulerRole } from './schedules.ts';
import { noticeTopic } from './topic.ts';

export interface SweepStageProps {
  common: Common;
  queue: Queue;
  fetcher: SluiceFunction;
  schedules: SourceSchedules;
  reviewEmail: string | undefined;
}

export class SweepStage extends Construct {
  readonly sweeper: SluiceFunction;
  readonly digestTopic: Topic;

  constructor(scope: Construct, id: string, { common, queue, fetcher, schedules, reviewEmail }: SweepStageProps) {
    super(scope, id);
    this.digestTopic = noticeTopic(this, 'Digest', reviewEmail);
    this.sweeper = new SluiceFunction(this, 'Sweeper', {
      common,
      entry: 'sweep',
      description: 'mends what crashes leave behind, and reports health',
      timeoutSeconds: 280,
      environment: { SLUICE_DIGEST_TOPIC: this.digestTopic.topicArn },
    });
    // The next sweep is the retry.
    this.sweeper.function.configureAsyncInvoke({ retryAttempts: 0 });
    this.sweeper.maySendTo(queue);
    queue.grant(this.sweeper.function, 'sqs:GetQueueAttributes');
    this.sweeper.mayInvoke(fetcher);
    this.digestTopic.grantPublish(this.sweeper.function);
    // It reads the secrets only to find them in what an earlier release stored.
    this.sweeper.mayReadFeedSecrets();
    schedules.letManage(this.sweeper, { list: true });

    // Outside the sources' group, where sweep would take it for a stray and delete it.
    new CfnSchedule(this, 'EveryFiveMinutes', {
      scheduleExpression: 'rate(5 minutes)',
      flexibleTimeWindow: { mode: 'OFF' },
      target: {
        arn: this.sweeper.function.functionArn,
        roleArn: schedulerRole(this, 'Role', this.sweeper).roleArn,
        retryPolicy: { maximumEventAgeInSeconds: 240, maximumRetryAttempts: 2 },
      },
    });
  }
}
