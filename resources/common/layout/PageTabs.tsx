import { Fragment, type ReactElement, type ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { useSearchParams } from 'react-router';
import { TabBar } from './TabBar.tsx';

export interface PageTab {
  /** Its name in the URL, and under `tabs` in the texts. */
  name: string;
  /** The key of its text, if that is not under `tabs`. */
  label?: string;
  content: ReactNode;
  /** Leaves it out, as for a role that may not see it. */
  hidden?: boolean;
  /** It shows the past, so an archived record keeps it. */
  isPast?: boolean;
}

/** Tabs whose choice is in the URL, as `?tab=`. Only the open one is rendered. */
export function PageTabs({ tabs }: { tabs: readonly PageTab[] }): ReactElement {
  const translate = useTranslate();
  const [params] = useSearchParams();
  const shown = tabs.filter(({ hidden }) => !hidden);
  const open = shown.find(({ name }) => name === params.get('tab')) ?? shown[0];
  return (
    <>
      {shown.length > 1 && (
        <TabBar
          open={open?.name}
          tabs={shown.map(({ name, label = `tabs.${name}` }) => ({
            name,
            label: translate(label, { smart_count: 2 }),
            to: `?tab=${name}`,
          }))}
        />
      )}
      <Fragment key={open?.name}>{open?.content}</Fragment>
    </>
  );
}
