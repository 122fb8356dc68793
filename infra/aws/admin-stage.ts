import { Validations } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import { HttpApi, HttpMethod, HttpStage, LogGroupLogDestination } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpUserPoolAuthorizer } from 'aws-cdk-lib/aws-apigatewayv2-authorizers';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import { HttpMethods } from 'aws-cdk-lib/aws-s3';
import type { Queue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { ADMIN_SCOPE } from '../../functions/admin/scope.ts';
import type { FetchStage } from './fetch-stage.ts';
import { type Common, monthLogGroup, SluiceFunction } from './function.ts';
import { Login, type LoginProps } from './login.ts';
import type { SourceSchedules } from './schedules.ts';

export interface AdminStageProps {
  common: Common;
  queue: Queue;
  fetch: FetchStage;
  sweeper: SluiceFunction;
  schedules: SourceSchedules;
  login: LoginProps;
}

const ACCESS_LOG = {
  request: '$context.requestId',
  user: '$context.authorizer.claims.username',
  method: '$context.httpMethod',
  path: '$context.path',
  status: '$context.status',
};

export class AdminStage extends Construct {
  readonly server: SluiceFunction;
  readonly login: Login;
  readonly url: string;

  constructor(scope: Construct, id: string, { common, queue, fetch, sweeper, schedules, login }: AdminStageProps) {
    super(scope, id);
    const api = new HttpApi(this, 'Api', { apiName: `sluice-${common.stage}`, createDefaultStage: false });
    new HttpStage(this, 'Stage', {
      httpApi: api,
      autoDeploy: true,
      throttle: { rateLimit: 25, burstLimit: 50 },
      accessLogSettings: {
        destination: new LogGroupLogDestination(monthLogGroup(this, 'AccessLogs')),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
      },
    });
    this.url = `${api.apiEndpoint}/`;
    this.login = new Login(this, 'Login', this.url, login);

    this.server = new SluiceFunction(this, 'Server', {
      common,
      entry: 'admin',
      description: 'serves the API and the page',
      timeoutSeconds: 29,
      environment: {
        SLUICE_UPLOAD_BUCKET: fetch.uploads.bucketName,
        SLUICE_UPLOAD_ORIGIN: `https://${fetch.uploads.bucketRegionalDomainName}`,
        SLUICE_SWEEP_FUNCTION: sweeper.function.functionArn,
        SLUICE_LOGIN_URL: this.login.url,
        SLUICE_LOGIN_ISSUER: this.login.pool.userPoolProviderUrl,
        SLUICE_LOGIN_CLIENT: this.login.client.userPoolClientId,
      },
    });
    this.server.maySendTo(queue);
    this.server.mayInvoke(fetch.fetcher);
    this.server.mayInvoke(sweeper);
    schedules.letManage(this.server, { list: false });
    fetch.grantOnUploads(this.server, 's3:PutObject');
    fetch.uploads.addCorsRule({ allowedOrigins: [api.apiEndpoint], allowedMethods: [HttpMethods.POST] });

    const integration = new HttpLambdaIntegration('Server', this.server.function);
    const authorizer = new HttpUserPoolAuthorizer('Cognito', this.login.pool, { userPoolClients: [this.login.client] });
    api.addRoutes({
      path: '/api/{proxy+}',
      methods: [HttpMethod.ANY],
      integration,
      authorizer,
      authorizationScopes: [ADMIN_SCOPE],
    });
    for (const path of ['/', '/{file}']) {
      for (const route of api.addRoutes({ path, methods: [HttpMethod.GET], integration })) {
        Validations.of(route).acknowledge({
          id: 'AwsSolutions-APIG4',
          reason: 'The page must load before anyone can sign in, and its files hold no data.',
        });
      }
    }
  }
}
