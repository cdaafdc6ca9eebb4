import { Fragment, type ReactElement, type ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { useSearchParams } from 'react-router';
import { useFeatures } from '../../../dataProviders/features.ts';
import type { Feature } from '../../../domain/firm/features.ts';
import { TabBar } from './TabBar.tsx';

export interface PageTab {
  /** Its name in the URL, and under `tabs` in the texts. */
  name: string;
  /** The key of its text, if that is not under `tabs`. */
  label?: string;
  /** The key of plain words for a term of the trade. A feature's tab has those under `hints`, if there are any. */
  hint?: string;
  content: ReactNode;
  /** What it is about, if many firms do without that. For them it waits under "More". */
  feature?: Feature;
  /** It always waits under "More". */
  isAside?: boolean;
  /** Leaves it out, as for a role that may not see it. */
  hidden?: boolean;
  /** It shows the past, so an archived record keeps it. */
  isPast?: boolean;
}

/** Tabs whose choice is in the URL, as `?tab=`. Only the open one is rendered. */
export function PageTabs({ tabs }: { tabs: readonly PageTab[] }): ReactElement {
  const translate = useTranslate();
  const [params] = useSearchParams();
  const { uses } = useFeatures();
  const shown = tabs.filter(({ hidden }) => !hidden);
  const open = shown.find(({ name }) => name === params.get('tab')) ?? shown[0];
  return (
    <>
      {shown.length > 1 && (
        <TabBar
          open={open?.name}
          tabs={shown.map(
            ({ name, label = `tabs.${name}`, feature, hint = `hints.${feature}`, isAside }) => ({
              name,
              label: translate(label, { smart_count: 2 }),
              hint: translate(hint, { _: '' }),
              to: `?tab=${name}`,
              isAside: isAside || !uses(feature),
            }),
          )}
        />
      )}
      <Fragment key={open?.name}>{open?.content}</Fragment>
    </>
  );
}
