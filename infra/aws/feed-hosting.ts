import { Duration, RemovalPolicy, Validations } from 'aws-cdk-lib';
import { CachePolicy, Distribution, ResponseHeadersPolicy, ViewerProtocolPolicy } from 'aws-cdk-lib/aws-cloudfront';
import { S3BucketOrigin } from 'aws-cdk-lib/aws-cloudfront-origins';
import { BlockPublicAccess, Bucket } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import type { SluiceFunction } from './function.ts';

const NO_LOG = "A log of requests would hold the feeds' secret addresses.";
const ACCEPTED_OF_DISTRIBUTION = {
  CFR1: 'Marketplaces and feed readers fetch from any country.',
  CFR2: 'It only gives static files to whoever has their addresses.',
  CFR3: NO_LOG,
  CFR4: "CloudFront's own certificate comes with its own TLS policy.",
};

/**
 * Published feeds: a private bucket, and a CloudFront distribution that may get an object and nothing else. A public bucket
 * would be refused by an account that blocks public access.
 */
export class FeedHosting extends Construct {
  private readonly bucket: Bucket;
  private readonly url: string;

  constructor(scope: Construct, id: string) {
    super(scope, id);
    this.bucket = new Bucket(this, 'Files', {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      enforceSSL: true,
      lifecycleRules: [{ abortIncompleteMultipartUploadAfter: Duration.days(1) }],
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    });
    Validations.of(this.bucket).acknowledge({ id: 'AwsSolutions-S1', reason: NO_LOG });

    const distribution = new Distribution(this, 'Distribution', {
      comment: 'Sluice: published feeds',
      defaultBehavior: {
        origin: S3BucketOrigin.withOriginAccessControl(this.bucket),
        viewerProtocolPolicy: ViewerProtocolPolicy.HTTPS_ONLY,
        // With no cache, an address ends as soon as its file is deleted. S3 answers conditional requests.
        cachePolicy: CachePolicy.CACHING_DISABLED,
        responseHeadersPolicy: ResponseHeadersPolicy.SECURITY_HEADERS,
      },
    });
    for (const [rule, reason] of Object.entries(ACCEPTED_OF_DISTRIBUTION))
      Validations.of(distribution).acknowledge({ id: `AwsSolutions-${rule}`, reason });
    this.url = `https://${distribution.distributionDomainName}/`;
  }

  /** Lets a function find and delete the files of addresses that have ended, and do `more` with any file. */
  letTidy(grantee: SluiceFunction, more: string[] = []): void {
    grantee.addEnvironment({ SLUICE_FEED_BUCKET: this.bucket.bucketName, SLUICE_FEED_URL: this.url });
    grantee.may(['s3:ListBucket'], this.bucket.bucketArn);
    const why = 'Each feed has a random key, and the bucket holds nothing else.';
    grantee.may(['s3:DeleteObject', ...more], this.bucket.arnForObjects('*'), why);
  }
}
