export { SendMessageBatchCommand, SQSClient } from '@aws-sdk/client-sqs';
export { MongoClient } from 'mongodb';
