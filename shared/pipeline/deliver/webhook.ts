import { Webhook } from 'standardwebhooks';
import { failure } from '../../base/errors.ts';
import { shortHash } from '../../base/hash.ts';
import { SECOND } from '../../base/limits.ts';
import { addressOf, type Destination, type Load } from '../../model/destination.ts';
import type { Change } from '../../store/follow.ts';
import { Endpoint } from './endpoint.ts';
import type { Connection, Receiver } from './receiver.ts';

function signerWith(key: string, { secret = '' }: Destination): Webhook {
  try {
    return new Webhook(key);
  } catch {
    // The library's message may quote the key.
    throw failure('signing_key_unreadable', { name: secret });
  }
}

export function open({ services, destination, credentials, stopped }: Connection): Receiver {
  const { id, collection } = destination;
  const signingKey = credentials?.signingKey;
  const signer = signingKey === undefined ? undefined : signerWith(signingKey, destination);
  const endpoint = new Endpoint(addressOf(destination), services.network, credentials ?? {}, stopped);
  async function post(load: Load, content: { changes: Change[]; complete?: true }): Promise<void> {
    const data = { destination: id, collection, load: load.id, ...content };
    const now = new Date();
    const body = JSON.stringify({ type: `${collection}.changed`, timestamp: now, data });
    // Receivers drop an id that they have seen, so it is the same exactly when the content is.
    const messageId = `msg_${shortHash(JSON.stringify(data))}`;
    const headers = {
      'webhook-id': messageId,
      'webhook-timestamp': String(Math.floor(now.getTime() / SECOND)),
      ...(signer && { 'webhook-signature': signer.sign(messageId, now, body) }),
    };
    await endpoint.call({ method: 'POST', headers, body });
  }

  return {
    batchSize: 100,
    takesEarlierValues: true,
    send: (changes, load) => post(load, { changes }).then(() => []),
    // Only the receiver knows what it holds of earlier loads, so it is told when it may drop that.
    async removeStale(load) {
      if (load.follows_another) await post(load, { changes: [], complete: true });
    },
  };
}
