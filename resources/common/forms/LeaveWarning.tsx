import { type ReactElement, useEffect } from 'react';
import { Confirm } from 'react-admin';
import { useFormState } from 'react-hook-form';
import { useBlocker } from 'react-router';
import { storedSession } from '../../../dataProviders/session.ts';

function Warning(): ReactElement {
  const blocker = useBlocker(() => storedSession() !== null);
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, []);
  return (
    <Confirm
      isOpen={blocker.state === 'blocked'}
      title="common.leave_title"
      content="common.leave_text"
      confirm="common.leave"
      cancel="common.stay"
      onConfirm={() => blocker.proceed?.()}
      onClose={() => blocker.reset?.()}
    />
  );
}

/** Asks before a changed form is left. react-admin's own warning lets a change of `?tab=` pass. */
export function LeaveWarning(): ReactElement | null {
  const { dirtyFields } = useFormState();
  return Object.keys(dirtyFields).length > 0 ? <Warning /> : null;
}
