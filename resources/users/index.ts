import { createElement } from 'react';
import type { ResourceProps } from 'react-admin';
import type { UserListName } from './kinds.ts';
import { UserCreate } from './UserCreate.tsx';
import { UserList } from './UserList.tsx';
import { UserPage } from './UserPage.tsx';

export const userResource = (name: UserListName): ResourceProps => ({
  name,
  options: { label: `people.${name}` },
  list: createElement(UserList, { name }),
  create: createElement(UserCreate, { name }),
  edit: UserPage,
});
