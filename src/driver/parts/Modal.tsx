import type { ReactElement, ReactNode } from 'react';

interface Props {
  label: string;
  onClose: () => void;
  children: ReactNode;
}

const openModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

/** A screen over the screen. The phone's Back closes it. */
export function Modal({ label, onClose, children }: Props): ReactElement {
  return (
    <dialog
      ref={openModal}
      className="screen"
      aria-label={label}
      // React hands the closing of one within this one up to here too.
      onClose={({ target, currentTarget }) => target === currentTarget && onClose()}
    >
      {children}
    </dialog>
  );
}
