import type { ReactElement, ReactNode } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { Modal } from './Modal.tsx';

interface Props {
  title: string;
  onClose: () => void;
  /** Stays under the thumb, however long the sheet is. */
  footer?: ReactNode;
  children: ReactNode;
}

export function Sheet({ title, onClose, footer, children }: Props): ReactElement {
  const { translate } = useUi();
  return (
    <Modal label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <button type="button" className="quiet" onClick={onClose}>
          {translate('driver.close')}
        </button>
      </header>
      <div className="body">{children}</div>
      {footer && <footer className="stack">{footer}</footer>}
    </Modal>
  );
}
