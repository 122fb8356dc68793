import { fileURLToPath } from 'node:url';
import { ArnFormat, Duration, RemovalPolicy, type Size, Stack, Validations } from 'aws-cdk-lib';
import type { ISecurityGroup, IVpc, SubnetSelection } from 'aws-cdk-lib/aws-ec2';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, Function as LambdaFunction, LoggingFormat, Runtime } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { Queue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import type { Variable } from '../../functions/environment.ts';
import { allowWildcard } from './findings.ts';
import { type FunctionName, MEMORY_MB } from './sizes.ts';

export type Environment = Partial<Record<Variable, string>>;

/** What every function of one deployment shares. */
export interface Common {
  stage: string;
  mongodbSecret: ISecret;
  /** How the names of the secrets of sources and destinations begin. */
  secretPrefix: string;
  allowHosts: string[];
  /** In MB. No function asks for more, since a new account may refuse it. */
  mostMemory: number;
  network?: { vpc: IVpc; vpcSubnets?: SubnetSelection | undefined; securityGroups: ISecurityGroup[] } | undefined;
}

export interface SluiceFunctionProps {
  common: Common;
  /** The folder in functions/. */
  entry: FunctionName;
  /** What its description calls it, if not that. */
  name?: string;
  description: string;
  memorySize?: number | undefined;
  ephemeralStorageSize?: Size | undefined;
  timeoutSeconds: number;
  environment?: Environment;
  /** Leave the log group behind when the function goes. Its events still expire. */
  keepLogs?: boolean;
}

export function bundlePath(entry: FunctionName): string {
  return fileURLToPath(new URL(`../../dist/functions/${entry}`, import.meta.url));
}

export function monthLogGroup(scope: Construct, id: string, keep = false): LogGroup {
  const removalPolicy = keep ? RemovalPolicy.RETAIN : RemovalPolicy.DESTROY;
  return new LogGroup(scope, id, { retention: RetentionDays.ONE_MONTH, removalPolicy });
}

/** A role that can write to its own log group and nothing else, unlike the managed policy. */
export function loggingRole(scope: Construct, id: string, logGroup: LogGroup): Role {
  const role = new Role(scope, id, { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  logGroup.grantWrite(role);
  return role;
}

const NETWORK_INTERFACE_ACTIONS = [
  'ec2:CreateNetworkInterface',
  'ec2:DescribeNetworkInterfaces',
  'ec2:DescribeSubnets',
  'ec2:DeleteNetworkInterface',
  'ec2:AssignPrivateIpAddresses',
  'ec2:UnassignPrivateIpAddresses',
];

/** The code is bundled when Sluice is built, so synthesizing needs neither a bundler nor Docker. */
export class SluiceFunction extends Construct {
  readonly function: LambdaFunction;
  readonly logGroup: LogGroup;
  private readonly common: Common;

  constructor(scope: Construct, id: string, props: SluiceFunctionProps) {
    super(scope, id);
    const { common, entry, description, memorySize = MEMORY_MB[entry], timeoutSeconds, environment } = props;
    this.common = common;
    this.logGroup = monthLogGroup(this, 'Logs', props.keepLogs);
    const role = loggingRole(this, 'Role', this.logGroup);
    const secretArn = common.mongodbSecret.secretFullArn;
    common.mongodbSecret.grantRead(role);
    if (common.network) {
      role.addToPolicy(new PolicyStatement({ actions: NETWORK_INTERFACE_ACTIONS, resources: ['*'] }));
      allowWildcard(role, 'Lambda needs these on every resource to attach a function to a VPC.', '*');
    }

    this.function = new LambdaFunction(this, 'Function', {
      description: `Sluice ${props.name ?? entry}: ${description}`,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      code: Code.fromAsset(bundlePath(entry)),
      handler: 'index.handler',
      memorySize: Math.min(memorySize, common.mostMemory),
      ephemeralStorageSize: props.ephemeralStorageSize,
      timeout: Duration.seconds(timeoutSeconds),
      role,
      logGroup: this.logGroup,
      loggingFormat: LoggingFormat.JSON,
      environment: {
        SLUICE_STAGE: common.stage,
        SLUICE_MONGODB_SECRET: secretArn ?? common.mongodbSecret.secretName,
        ...environment,
      },
      ...common.network,
    });
    Validations.of(this).acknowledge({
      id: 'AwsSolutions-L1',
      reason: 'Node 24 is the runtime that the tests run the bundles on.',
    });
  }

  addEnvironment(variables: Environment): void {
    for (const [name, value] of Object.entries(variables)) this.function.addEnvironment(name, value);
  }

  /** A resource that is a pattern needs `whyWildcard`, or cdk-nag refuses it. */
  may(actions: string[], resource: string, whyWildcard?: string): void {
    this.function.addToRolePolicy(new PolicyStatement({ actions, resources: [resource] }));
    if (whyWildcard) allowWildcard(this, whyWildcard, resource);
  }

  /** Unlike grantInvoke, this does not extend to versions and aliases, which would take a wildcard. */
  mayInvoke(other: SluiceFunction): void {
    this.may(['lambda:InvokeFunction'], other.function.functionArn);
  }

  maySendTo(queue: Queue): void {
    this.addEnvironment({ SLUICE_QUEUE_URL: queue.queueUrl });
    queue.grant(this.function, 'sqs:SendMessage');
  }

  mayReadFeedSecrets(): void {
    const { secretPrefix } = this.common;
    this.addEnvironment({ SLUICE_FEED_SECRETS: secretPrefix });
    const secrets = Stack.of(this).formatArn({
      service: 'secretsmanager',
      resource: 'secret',
      resourceName: `${secretPrefix}*`,
      arnFormat: ArnFormat.COLON_RESOURCE_NAME,
    });
    const why = 'Sources and destinations added later name their own secrets, all under this prefix.';
    this.may(['secretsmanager:GetSecretValue'], secrets, why);
  }

  /** For a function that calls feeds or destinations. */
  mayReachOutside(): void {
    this.mayReadFeedSecrets();
    const { allowHosts } = this.common;
    if (allowHosts.length > 0) this.addEnvironment({ SLUICE_ALLOW_HOSTS: allowHosts.join(',') });
  }
}
