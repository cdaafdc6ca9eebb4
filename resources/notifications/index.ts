import { Inbox } from './Inbox.tsx';

export const notifications = { name: 'notifications', list: Inbox };
