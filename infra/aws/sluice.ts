import { Aws } from 'aws-cdk-lib';
import type { Dashboard } from 'aws-cdk-lib/aws-cloudwatch';
import type { IUserPool } from 'aws-cdk-lib/aws-cognito';
import { type ISecurityGroup, type IVpc, SecurityGroup, type SubnetSelection } from 'aws-cdk-lib/aws-ec2';
import { type IRole, PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { type ISecret, Secret } from 'aws-cdk-lib/aws-secretsmanager';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import type { Destination as DestinationDefinition } from '../../shared/model/destination.ts';
import type { SourceDefinition } from '../../shared/model/source.ts';
import { parseDestinations } from '../../shared/operations/destinations/validate.ts';
import { parseSources } from '../../shared/operations/sources/validate.ts';
import { AdminStage } from './admin-stage.ts';
import { createAlarms } from './alarms.ts';
import { createDashboard } from './dashboard.ts';
import { DeliverStage } from './deliver-stage.ts';
import { DeployStep } from './deploy-step.ts';
import { FeedHosting } from './feed-hosting.ts';
import { FetchStage } from './fetch-stage.ts';
import type { Common } from './function.ts';
import { FixedAddress } from './network.ts';
import { SourceSchedules } from './schedules.ts';
import { LARGE_FETCH_MB } from './sizes.ts';
import { SweepStage } from './sweep-stage.ts';
import { noticeTopic } from './topic.ts';
import { UpsertStage } from './upsert-stage.ts';

export interface SluiceProps {
  /** As in sources.yaml. They are checked when the app is synthesized. */
  readonly sources?: SourceDefinition[];
  /** As in destinations.yaml, and checked likewise. */
  readonly destinations?: DestinationDefinition[];
  /** Keeps deployments in one account apart: it names their metrics and, by default, their secrets. */
  readonly stage?: string | undefined;
  /** Holds the connection string. Default: `sluice/mongodb-uri`, or with a stage, `sluice/<stage>/mongodb-uri`. */
  readonly mongodbSecret?: ISecret;
  /** Run the functions in this VPC. Its subnets need a way out to the internet. */
  readonly vpc?: IVpc | undefined;
  readonly vpcSubnets?: SubnetSelection;
  readonly securityGroups?: ISecurityGroup[];
  /** Make a VPC with a NAT gateway, so that all traffic leaves from one address. */
  readonly fixedAddress?: boolean;
  /**
   * Set to false for a first deploy whose address or roles Atlas has yet to be told. The sources are then
   * not applied. Default: true.
   */
  readonly connectOnDeploy?: boolean;
  /** Default: a new topic. */
  readonly alarmTopic?: ITopic;
  /** Subscribed to the new alarm topic. */
  readonly alarmEmail?: string | undefined;
  /** Gets the digest of new reviews. */
  readonly reviewEmail?: string | undefined;
  /** Is invited to the admin page. */
  readonly adminEmail?: string | undefined;
  /** Everyone must set up an authenticator app when they sign in. Default: true. */
  readonly requireMfa?: boolean | undefined;
  /** How many chunks are written at once, from 2. The default, 2, suits Atlas's free tier. */
  readonly upsertConcurrency?: number | undefined;
  /**
   * In MB, for large sources. The default, 3008, fits the largest file of any format. No function gets more, so 512
   * suits an account that allows only that.
   */
  readonly fetchMemory?: number | undefined;
  /** How many pending reviews raise the alarm. Default: 500. */
  readonly reviewBacklog?: number | undefined;
  /** What the cluster may hold, in MB. An alarm is raised at 80% of it. Default: 512, as on free Atlas. */
  readonly storageLimit?: number | undefined;
  /** `host:port` entries that fetch and deliver may reach although they are not public. */
  readonly allowHosts?: string[] | undefined;
  /** The ARNs of the Amazon OpenSearch Service domains that destinations may write to. */
  readonly searchDomainArns?: string[] | undefined;
  /** Set to false for an account that may not create a CloudFront distribution. Default: true. */
  readonly publishFeeds?: boolean | undefined;
}

function ownAlarmTopic(scope: Construct, email: string | undefined): ITopic {
  const topic = noticeTopic(scope, 'Alarms', email);
  // Requiring TLS replaces the topic's default policy, which is what lets alarms publish.
  const principals = [new ServicePrincipal('cloudwatch.amazonaws.com')];
  const conditions = { StringEquals: { 'aws:SourceAccount': Aws.ACCOUNT_ID } };
  topic.addToResourcePolicy(
    new PolicyStatement({ actions: ['sns:Publish'], principals, resources: [topic.topicArn], conditions }),
  );
  return topic;
}

/** The whole pipeline. It stores nothing in AWS but uploads, feeds and logins, so removing it leaves the data alone. */
export class Sluice extends Construct {
  readonly pageUrl: string;
  readonly userPool: IUserPool;
  readonly queue: IQueue;
  readonly deadLetterQueue: IQueue;
  readonly alarmTopic: ITopic;
  readonly digestTopic: ITopic;
  readonly dashboard: Dashboard;
  /** The roles that connect to MongoDB, to register in Atlas for IAM authentication. */
  readonly databaseRoles: IRole[];
  /** The role that signs requests to Amazon OpenSearch Service, for a domain's access policy or role mapping. */
  readonly deliverRole: IRole;
  /** With `fixedAddress`, the address to allow in Atlas. */
  readonly outboundAddress: string | undefined;

  constructor(scope: Construct, id: string, props: SluiceProps = {}) {
    super(scope, id);
    const sources = parseSources(props.sources);
    const destinations = parseDestinations(props.destinations);
    if (props.stage !== undefined && !/^(?!feeds$)[a-z][a-z\d-]{0,29}$/.test(props.stage))
      throw new Error(`The stage "${props.stage}" must be up to 30 small letters, digits and hyphens, and not "feeds"`);
    if (props.vpc && props.fixedAddress)
      throw new Error('Give either vpc or fixedAddress: an existing VPC has its own way out');
    if (props.storageLimit !== undefined && props.storageLimit <= 0)
      throw new Error('storageLimit must be above 0: it is what the cluster may hold, in MB');
    if (props.publishFeeds === false && destinations.some(({ type }) => type === 'feed'))
      throw new Error('A destination of the type "feed" cannot be published with publishFeeds set to false');
    const secrets = props.stage ? `sluice/${props.stage}/` : 'sluice/';
    const fixed = props.fixedAddress ? new FixedAddress(this, 'Network') : undefined;
    const vpc = props.vpc ?? fixed?.vpc;
    const common: Common = {
      stage: props.stage ?? 'main',
      mongodbSecret: props.mongodbSecret ?? Secret.fromSecretNameV2(this, 'MongodbUri', `${secrets}mongodb-uri`),
      secretPrefix: `${secrets}feeds/`,
      allowHosts: props.allowHosts ?? [],
      mostMemory: props.fetchMemory ?? LARGE_FETCH_MB,
      network: vpc && {
        vpc,
        vpcSubnets: props.vpcSubnets,
        securityGroups: props.securityGroups ?? [new SecurityGroup(this, 'Outbound', { vpc })],
      },
    };

    const { queue, deadLetters, worker } = new UpsertStage(this, 'Upsert', common, props.upsertConcurrency ?? 2);
    const fetch = new FetchStage(this, 'Fetch', common, queue);
    const { fetcher, largeFetcher, failedInvocations } = fetch;
    const schedules = new SourceSchedules(this, 'Schedules', fetcher);
    const { sweeper, digestTopic } = new SweepStage(this, 'Sweep', {
      common,
      queue,
      fetcher,
      schedules,
      reviewEmail: props.reviewEmail,
    });
    const admin = new AdminStage(this, 'Admin', {
      common,
      queue,
      fetch,
      sweeper,
      schedules,
      login: { adminEmail: props.adminEmail, requireMfa: props.requireMfa ?? true },
    });
    const deployStep = new DeployStep(
      this,
      'Deploy',
      common,
      schedules,
      props.connectOnDeploy === false ? undefined : { sources, destinations },
    );
    const delivery = new DeliverStage(this, 'Deliver', common, admin.url);
    for (const arn of props.searchDomainArns ?? []) delivery.letWriteTo(arn);
    for (const writer of [fetcher, largeFetcher, worker, sweeper, admin.server, deployStep.applier])
      delivery.letWake(writer);
    if (props.publishFeeds !== false) {
      const feeds = new FeedHosting(this, 'Feeds');
      feeds.letTidy(delivery.deliverer, ['s3:PutObject', 's3:AbortMultipartUpload']);
      // Replacing an address copies the file to the new one.
      feeds.letTidy(admin.server, ['s3:GetObject', 's3:PutObject']);
      for (const tidier of [sweeper, deployStep.applier]) feeds.letTidy(tidier);
    }

    const functions = {
      fetch: fetcher,
      largeFetch: largeFetcher,
      upsert: worker,
      deliver: delivery.deliverer,
      sweep: sweeper,
      admin: admin.server,
    };
    const limits = { reviewBacklog: props.reviewBacklog ?? 500, storageLimit: props.storageLimit ?? 512 };
    const watched = { stage: common.stage, queue, deadLetters, failedInvocations, functions, ...limits };
    const monitoring = new Construct(this, 'Monitoring');
    this.alarmTopic = props.alarmTopic ?? ownAlarmTopic(monitoring, props.alarmEmail);
    this.dashboard = createDashboard(monitoring, watched, createAlarms(monitoring, watched, this.alarmTopic));
    deployStep.runAfter(this.node.children.filter((child) => child !== deployStep));

    this.pageUrl = admin.url;
    this.userPool = admin.login.pool;
    this.queue = queue;
    this.deadLetterQueue = deadLetters;
    this.digestTopic = digestTopic;
    this.databaseRoles = [...Object.values(functions), deployStep.applier].map((each) => each.function.role as IRole);
    this.deliverRole = delivery.deliverer.function.role as IRole;
    this.outboundAddress = fixed?.address;
  }
}
