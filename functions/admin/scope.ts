/** Only access tokens carry scopes, so requiring one also keeps ID tokens out. */
export const RESOURCE_SERVER = 'sluice';
export const SCOPE_NAME = 'admin';
export const ADMIN_SCOPE = `${RESOURCE_SERVER}/${SCOPE_NAME}`;
