import { Stack, Validations } from 'aws-cdk-lib';
import type { Construct } from 'constructs';

type Resolved = string | { Ref?: string; 'Fn::GetAtt'?: string[]; 'Fn::Join'?: [string, Resolved[]] };

/** A value as cdk-nag spells it in the id of a finding. */
function spelled(value: Resolved): string {
  if (typeof value === 'string') return value;
  const [separator, parts] = value['Fn::Join'] ?? [];
  return parts ? parts.map(spelled).join(separator) : `<${value.Ref ?? value['Fn::GetAtt']?.join('.')}>`;
}

/** Tells cdk-nag why a policy names these resources, and only these, by a pattern. */
export function allowWildcard(scope: Construct, reason: string, resource: string): void {
  Validations.of(scope).acknowledge({
    id: `AwsSolutions-IAM5[Resource::${spelled(Stack.of(scope).resolve(resource))}]`,
    reason,
  });
}
