import { resourcesOf } from '../synth.ts';

const ACCOUNT = '123456789012';
export const arn = (service, resource) => `arn:aws:${service}:us-east-1:${ACCOUNT}:${resource}`;

/** Fills a template's references in as CloudFormation would, with each resource named after its logical id. */
export function deployed(template) {
  const arnOf = (id) =>
    ({
      'AWS::SQS::Queue': arn('sqs', id),
      'AWS::SNS::Topic': arn('sns', id),
      'AWS::Lambda::Function': arn('lambda', `function:${id}`),
      'AWS::S3::Bucket': `arn:aws:s3:::${id.toLowerCase()}`,
      'AWS::IAM::Role': `arn:aws:iam::${ACCOUNT}:role/${id}`,
    })[template.Resources[id].Type] ?? arn('other', id);
  const refOf = (id) =>
    ({
      'AWS::Partition': 'aws',
      'AWS::Region': 'us-east-1',
      'AWS::AccountId': ACCOUNT,
      'AWS::StackId': arn('cloudformation', 'stack/Sluice/1'),
    })[id] ??
    {
      'AWS::SQS::Queue': `http://127.0.0.1:9/${ACCOUNT}/${id}`,
      'AWS::SNS::Topic': arn('sns', id),
      'AWS::S3::Bucket': id.toLowerCase(),
    }[template.Resources[id]?.Type] ??
    id;
  const resolve = (value) => {
    if (Array.isArray(value)) return value.map(resolve);
    if (typeof value !== 'object' || value === null) return value;
    if (value.Ref) return refOf(value.Ref);
    if (value['Fn::GetAtt'])
      return value['Fn::GetAtt'][1] === 'Arn' ? arnOf(value['Fn::GetAtt'][0]) : value['Fn::GetAtt'].join('.');
    if (value['Fn::Join']) return resolve(value['Fn::Join'][1]).join(value['Fn::Join'][0]);
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, resolve(child)]));
  };
  const resolved = resolve(template);
  const all = (type) => resourcesOf(resolved, type);

  const matches = (patterns, text) =>
    [patterns].flat().some((pattern) =>
      new RegExp(
        `^${pattern
          .replace(/[.+^$()|[\]{}]/g, '\\$&')
          .replaceAll('*', '.*')
          .replaceAll('?', '.')}$`,
      ).test(text),
    );
  const allows = (roleArn, { action, resource, context = {} }) =>
    all('IAM::Policy')
      .filter(({ Roles }) => Roles.includes(roleArn.split('/').at(-1)))
      .flatMap(({ PolicyDocument }) => PolicyDocument.Statement)
      .some(({ Effect, Action, Resource, Condition = {} }) => {
        const holds = Object.entries(Condition).every(
          ([test, keys]) =>
            test === 'StringEquals' && Object.entries(keys).every(([key, value]) => context[key] === value),
        );
        return Effect === 'Allow' && matches(Action, action) && matches(Resource, resource) && holds;
      });
  return {
    resources: resolved.Resources,
    all,
    allows,
    lambda: (name) => all('Lambda::Function').find(({ Description }) => Description.startsWith(`Sluice ${name}:`)),
  };
}
