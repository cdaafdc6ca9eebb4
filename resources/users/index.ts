import { createElement } from 'react';
import type { ResourceProps } from 'react-admin';
import { USER_LISTS, type UserListName } from './kinds.ts';
import { UserCreate } from './UserCreate.tsx';
import { UserList } from './UserList.tsx';
import { UserPage } from './UserPage.tsx';

export const userResources: ResourceProps[] = (Object.keys(USER_LISTS) as UserListName[]).map((name) => ({
  name,
  options: { label: `people.${name}` },
  list: createElement(UserList, { name, key: name }),
  create: createElement(UserCreate, { name, key: name }),
  edit: UserPage,
}));
