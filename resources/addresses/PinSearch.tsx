import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { Shelf } from '../../dataProviders/addresses.ts';
import type { Point } from '../../domain/geo/points.ts';
import { AddressSearch, lineOf } from './AddressSearch.tsx';

/** Moves a pin to an address or a postcode. */
export default function PinSearch({
  shelf,
  onFound,
}: {
  shelf: Shelf;
  onFound: (point: Point) => void;
}): ReactElement {
  const [text, setText] = useState('');
  return (
    <AddressSearch
      {...{ shelf, text }}
      onText={setText}
      onChoose={(found) => {
        setText(lineOf(found));
        onFound(found.location);
      }}
      field={{ label: useTranslate()('addresses.find') }}
    />
  );
}
