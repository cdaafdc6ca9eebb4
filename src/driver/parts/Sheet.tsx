import type { ReactElement, ReactNode } from 'react';
import { useUi } from '../../ui/UiContext.ts';

interface Props {
  title: string;
  onClose: () => void;
  /** Stays under the thumb, however long the sheet is. */
  footer?: ReactNode;
  children: ReactNode;
}

const openModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

/** A screen over the screen. The phone's Back closes it. */
export function Sheet({ title, onClose, footer, children }: Props): ReactElement {
  const { translate } = useUi();
  return (
    <dialog
      ref={openModal}
      className="screen"
      aria-label={title}
      // React hands the closing of a sheet within this one up to here too.
      onClose={({ target, currentTarget }) => target === currentTarget && onClose()}
    >
      <header>
        <h2>{title}</h2>
        <button type="button" className="quiet" onClick={onClose}>
          {translate('driver.close')}
        </button>
      </header>
      <div className="body">{children}</div>
      {footer && <footer className="stack">{footer}</footer>}
    </dialog>
  );
}
