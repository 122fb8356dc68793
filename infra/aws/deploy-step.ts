import { CustomResource, Duration, FileSystem, Validations } from 'aws-cdk-lib';
import { Provider } from 'aws-cdk-lib/custom-resources';
import { Construct, type IConstruct } from 'constructs';
import type { Destination } from '../../shared/model/destination.ts';
import type { Source } from '../../shared/model/source.ts';
import { allowWildcard } from './findings.ts';
import { bundlePath, type Common, loggingRole, monthLogGroup, SluiceFunction } from './function.ts';
import type { SourceSchedules } from './schedules.ts';

export interface Definitions {
  sources: Source[];
  destinations: Destination[];
}

/** CloudFormation turns numbers into strings, and has been known to turn Cyrillic into question marks. */
function encoded(value: unknown): string {
  return Buffer.from(JSON.stringify(value)).toString('base64');
}

/** Applies the sources and destinations during a deploy, which thereby fails if the database cannot be reached. */
export class DeployStep extends Construct {
  readonly applier: SluiceFunction;
  private readonly resource: CustomResource | undefined;

  constructor(
    scope: Construct,
    id: string,
    common: Common,
    schedules: SourceSchedules,
    definitions: Definitions | undefined,
  ) {
    super(scope, id);
    this.applier = new SluiceFunction(this, 'Applier', {
      common,
      entry: 'deploy',
      description: 'checks the database and applies the sources during a deploy',
      timeoutSeconds: 600,
      // Rolling a first deploy back would delete the cause of its failure.
      keepLogs: true,
    });
    schedules.letManage(this.applier, { list: true });
    if (!definitions) return;

    const logGroup = monthLogGroup(this, 'ProviderLogs');
    const role = loggingRole(this, 'ProviderRole', logGroup);
    const provider = new Provider(this, 'Provider', {
      onEventHandler: this.applier.function,
      logGroup,
      frameworkOnEventRole: role,
    });
    allowWildcard(
      role,
      "CDK's provider may invoke any version of its one handler.",
      `${this.applier.function.functionArn}:*`,
    );
    Validations.of(provider).acknowledge({ id: 'AwsSolutions-L1', reason: 'CDK chooses the runtime of its provider.' });

    this.resource = new CustomResource(this, 'AppliedSources', {
      serviceToken: provider.serviceToken,
      serviceTimeout: Duration.minutes(20),
      resourceType: 'Custom::SluiceSources',
      properties: {
        Sources: encoded(definitions.sources),
        Destinations: encoded(definitions.destinations),
        // New code or another secret runs the step again, even with the same sources.
        Code: FileSystem.fingerprint(bundlePath('deploy')),
        Secret: common.mongodbSecret.secretArn,
      },
    });
    this.resource.node.addDependency(this.applier);
  }

  /** Once the step has succeeded no rollback reaches it, so whatever else may fail should come first. */
  runAfter(others: IConstruct[]): void {
    this.resource?.node.addDependency(...others);
  }
}
