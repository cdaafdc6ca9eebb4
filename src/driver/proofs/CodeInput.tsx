import { lazy, type ReactElement, Suspense, type SyntheticEvent, useState } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { Icon } from '../parts/Icon.tsx';

const Camera = lazy(() => import('../device/Camera.tsx'));

/** A code by camera, by a hand scanner that types, or by thumb. */
export function CodeInput({
  onCode,
  startsScanning = false,
}: {
  onCode: (code: string) => void;
  startsScanning?: boolean;
}): ReactElement {
  const { translate } = useUi();
  const [isScanning, setScanning] = useState(startsScanning);
  const [typed, setTyped] = useState('');
  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (typed.trim()) onCode(typed.trim());
    setTyped('');
  }
  return (
    <>
      <Suspense>{isScanning && <Camera onCode={onCode} />}</Suspense>
      <form className="row" onSubmit={submit}>
        <input
          aria-label={translate('driver.type_code')}
          placeholder={translate('driver.type_code')}
          enterKeyHint="done"
          autoComplete="off"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <button type="button" aria-pressed={isScanning} onClick={() => setScanning(!isScanning)}>
          <Icon name="scan" />
          {translate('driver.scan')}
        </button>
      </form>
    </>
  );
}
