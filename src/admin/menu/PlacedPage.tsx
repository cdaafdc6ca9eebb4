import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { useLocation } from 'react-router';
import { useFeatures } from '../../../dataProviders/features.ts';
import { type Placing, PlacingContext } from '../../../resources/common/layout/Page.tsx';
import { destinationAt } from './destinations.ts';
import { aboutOf, HUB_PATH, itemFor, tabsBeside } from './menu.ts';

function usePlacing(): Placing {
  const translate = useTranslate();
  const { uses, isPending } = useFeatures();
  const { pathname } = useLocation();
  const here = destinationAt(pathname);
  const [, , , deeper] = pathname.split('/');
  if (!here || deeper || here.path === HUB_PATH) return {};
  const { path } = here;
  const about = aboutOf(path);
  const isInHub = !isPending && itemFor(path, uses) === HUB_PATH;
  const tabs = tabsBeside(path, uses).map((each) => ({
    name: each.path,
    label: translate(each.label, { smart_count: 2 }),
    to: `/admin/${each.path}`,
  }));
  return {
    parent: isInHub ? { label: translate('menu.hub'), to: `/admin/${HUB_PATH}` } : undefined,
    about: about && isInHub ? translate(about) : undefined,
    siblings: tabs.length > 1 ? { open: path, tabs } : undefined,
  };
}

/** Tells the page within where the menu has put it. */
export function PlacedPage({ children }: { children: ReactNode }): ReactElement {
  return <PlacingContext value={usePlacing()}>{children}</PlacingContext>;
}
