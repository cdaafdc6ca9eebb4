import { lazy, type ReactElement, Suspense } from 'react';
import type { OrderDialogProps } from './dialogs/corrections.tsx';

const BookAgainDialog = lazy(async () => ({
  default: (await import('./create/BookAgainDialog.tsx')).BookAgainDialog,
}));

/** The order form has a map, so it is loaded only when it is asked for. */
export function BookAgain(props: OrderDialogProps): ReactElement {
  return (
    <Suspense>
      <BookAgainDialog {...props} />
    </Suspense>
  );
}
