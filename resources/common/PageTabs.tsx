import { Tab, Tabs } from '@mui/material';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link, useSearchParams } from 'react-router';

export interface PageTab {
  /** Its name in the URL, and under `tabs` in the texts. */
  name: string;
  /** The key of its text, if that is not under `tabs`. */
  label?: string;
  content: ReactNode;
  /** Leaves it out, as for a role that may not see it. */
  hidden?: boolean;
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
        <Tabs value={open?.name} variant="scrollable" sx={{ borderBottom: 1, borderColor: 'divider' }}>
          {shown.map(({ name, label = `tabs.${name}` }) => (
            <Tab
              key={name}
              value={name}
              label={translate(label, { smart_count: 2 })}
              component={Link}
              to={`?tab=${name}`}
            />
          ))}
        </Tabs>
      )}
      <Fragment key={open?.name}>{open?.content}</Fragment>
    </>
  );
}
