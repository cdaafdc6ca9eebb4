import { type KeyboardEvent, type ReactElement, useEffect, useState } from 'react';
import type { Reply } from '../../domain/api/calls.ts';
import type { PublicAddress } from '../../domain/booking/publicBookings.ts';
import { call } from '../ui/call.ts';
import { useUi } from '../ui/UiContext.ts';
import { Field } from './Field.tsx';

type Suggested = Reply<'GET /book/{id}/addresses'>[number];

const TYPING_MILLISECONDS = 200;

const inWords = ({ address_line_1, locality, postal_code }: Suggested): string =>
  [address_line_1, locality, postal_code].filter(Boolean).join(', ');

interface Props {
  pageId: number;
  label: string;
  fault?: string;
  /** With nothing while it is being typed. */
  onAddress: (address?: PublicAddress) => void;
}

export function AddressField({ pageId, label, fault, onAddress }: Props): ReactElement {
  const { translate } = useUi();
  const [text, setText] = useState('');
  const [isTyping, setTyping] = useState(false);
  const [found, setFound] = useState<Suggested[]>([]);
  const q = isTyping ? text.trim() : '';

  useEffect(() => {
    if (q.length < 3) return setFound([]);
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const { reply = [] } = await call('GET /book/{id}/addresses', { params: { id: pageId }, query: { q } });
      if (isCurrent) setFound(reply);
    }, TYPING_MILLISECONDS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [pageId, q]);

  function type(typed: string): void {
    setText(typed);
    setTyping(true);
    onAddress();
  }
  function pick({ address_line_1, ...rest }: Suggested): void {
    setText(inWords({ address_line_1, ...rest }));
    // A postcode alone goes on to suggest its houses.
    if (!address_line_1) return;
    setTyping(false);
    onAddress({ address_line_1, ...rest });
  }
  function keepTyped(): void {
    if (q) onAddress({ address_line_1: q });
    setTyping(false);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    keepTyped();
  }

  return (
    <fieldset
      className="address"
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || keepTyped()}
    >
      <Field
        {...{ label, fault, onKeyDown }}
        required
        maxLength={255}
        autoComplete="off"
        placeholder={translate('book.address_hint')}
        value={text}
        onChange={({ target }) => type(target.value)}
      />
      {found.length > 0 && (
        <div className="suggestions">
          {found.map((each) => (
            // Safari does not focus a button, so the list would close before the tap arrived.
            <button
              key={inWords(each)}
              type="button"
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => pick(each)}
            >
              {inWords(each)}
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
