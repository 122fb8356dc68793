import { userInfo } from 'node:os';

/** Who a decision made on this machine is put down to. */
export function localUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no name.
    return 'local';
  }
}
