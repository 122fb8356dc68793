import { Aws, RemovalPolicy, Stack } from 'aws-cdk-lib';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { ScheduleGroup } from 'aws-cdk-lib/aws-scheduler';
import { Construct } from 'constructs';
import type { SluiceFunction } from './function.ts';

const SCHEDULER = 'scheduler.amazonaws.com';

export function schedulerRole(scope: Construct, id: string, target: SluiceFunction): Role {
  const role = new Role(scope, id, {
    assumedBy: new ServicePrincipal(SCHEDULER, {
      conditions: { StringEquals: { 'aws:SourceAccount': Aws.ACCOUNT_ID } },
    }),
  });
  role.addToPolicy(
    new PolicyStatement({ actions: ['lambda:InvokeFunction'], resources: [target.function.functionArn] }),
  );
  return role;
}

/** The group that holds a schedule for each source. The functions fill it from the `sources` collection. */
export class SourceSchedules extends Construct {
  private readonly group: ScheduleGroup;
  private readonly role: Role;

  constructor(
    scope: Construct,
    id: string,
    private readonly fetcher: SluiceFunction,
  ) {
    super(scope, id);
    this.group = new ScheduleGroup(this, 'Group', { removalPolicy: RemovalPolicy.DESTROY });
    this.role = schedulerRole(this, 'Role', fetcher);
  }

  letManage(manager: SluiceFunction, { list }: { list: boolean }): void {
    manager.addEnvironment({
      SLUICE_SCHEDULE_GROUP: this.group.scheduleGroupName,
      SLUICE_SCHEDULE_ROLE: this.role.roleArn,
      SLUICE_FETCH_FUNCTION: this.fetcher.function.functionArn,
    });

    const schedules = Stack.of(this).formatArn({
      service: 'scheduler',
      resource: 'schedule',
      resourceName: `${this.group.scheduleGroupName}/*`,
    });
    const actions = ['Get', 'Create', 'Update', 'Delete'].map((verb) => `scheduler:${verb}Schedule`);
    manager.may(actions, schedules, 'There is a schedule for each source, all in this group.');
    manager.function.addToRolePolicy(
      new PolicyStatement({
        actions: ['iam:PassRole'],
        resources: [this.role.roleArn],
        conditions: { StringEquals: { 'iam:PassedToService': SCHEDULER } },
      }),
    );
    if (list) manager.may(['scheduler:ListSchedules'], '*', 'ListSchedules cannot be limited to a resource.');
  }
}
