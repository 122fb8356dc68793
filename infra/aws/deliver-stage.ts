import { Duration, Size, Token } from 'aws-cdk-lib';
import { Construct } from 'constructs';
import { type Common, SluiceFunction } from './function.ts';

/** The function that sends changes to destinations. The change log is its queue. */
export class DeliverStage extends Construct {
  readonly deliverer: SluiceFunction;

  constructor(scope: Construct, id: string, common: Common, pageUrl: string) {
    super(scope, id);
    this.deliverer = new SluiceFunction(this, 'Deliverer', {
      common,
      entry: 'deliver',
      description: 'sends changes to a destination',
      timeoutSeconds: 900,
      // A feed waits on disk until it is known to be whole and new. Only what a delivery lasts is billed.
      ephemeralStorageSize: Size.gibibytes(10),
      environment: { SLUICE_PAGE_URL: pageUrl },
    });
    this.deliverer.mayReachOutside();
    // The next wake is the retry, and the next sweep is one.
    this.deliverer.function.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(5) });
  }

  letWriteTo(domainArn: string): void {
    if (!Token.isUnresolved(domainArn) && !/^arn:[\w-]+:es:[\w-]+:\d{12}:domain\/[a-z\d-]+$/.test(domainArn))
      throw new Error(`"${domainArn}" in searchDomainArns must look like arn:aws:es:REGION:ACCOUNT:domain/NAME`);
    const actions = ['es:ESHttpGet', 'es:ESHttpPut', 'es:ESHttpPost'];
    this.deliverer.may(actions, `${domainArn}/*`, 'Destinations added later name their own indexes in this domain.');
  }

  letWake(writer: SluiceFunction): void {
    writer.addEnvironment({ SLUICE_DELIVER_FUNCTION: this.deliverer.function.functionArn });
    writer.mayInvoke(this.deliverer);
  }
}
