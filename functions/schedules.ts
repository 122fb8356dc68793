import { SchedulerClient } from '@aws-sdk/client-scheduler';
import { SchedulerSchedules } from '../shared/aws/schedules.ts';
import type { Schedules } from '../shared/services.ts';
import { required } from './environment.ts';

export const schedules: Schedules = new SchedulerSchedules(new SchedulerClient(), {
  group: required('SLUICE_SCHEDULE_GROUP'),
  functionArn: required('SLUICE_FETCH_FUNCTION'),
  roleArn: required('SLUICE_SCHEDULE_ROLE'),
});
