import type { ReactElement } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { command } from '../state/sync.ts';

export function Terms({ text }: { text: string }): ReactElement {
  const { translate } = useUi();
  return (
    <main className="screen">
      <header>
        <h1>{translate('driver.terms')}</h1>
      </header>
      <div className="body">
        <p className="typed">{text}</p>
      </div>
      <footer>
        <Action look="big" onPress={() => command('POST /api/mobile/v1/terms/accept')}>
          {translate('driver.accept_terms')}
        </Action>
      </footer>
    </main>
  );
}
