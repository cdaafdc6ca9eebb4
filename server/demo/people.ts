import { nth } from '../../domain/collections/lists.ts';

const FIRST_NAMES =
  `Amara Ben Carys Dev Elena Farid Grace Hugo Imani Jack Kasia Leo Maya Noah Olive Priya Quinn Rhys
  Sofia Tomas Una Victor Wen Yusuf Zara Alfie Bronwen Callum Dina`.split(/\s+/);
const LAST_NAMES =
  `Hughes Okafor Patel Morgan Novak Reid Silva Khan Bennett Lewis Chen Walsh Adeyemi Foster Evans
  Rossi Turner Iqbal Price Dawson Murphy Kowalski Grant Bailey Yilmaz Shaw Jenkins Costa Ellis Nair Watts`.split(
    /\s+/,
  );

export interface Person {
  first_name: string;
  last_name: string;
  email: string;
  mobile: string;
}

/** An invented person. The domain and the range of numbers are reserved, so nothing sent to them reaches anyone. */
export function person(index: number): Person {
  const [first_name, last_name] = [nth(FIRST_NAMES, index), nth(LAST_NAMES, index)];
  return {
    first_name,
    last_name,
    email: `${first_name}.${last_name}@example.com`.toLowerCase(),
    mobile: `+447700900${String(index % 1000).padStart(3, '0')}`,
  };
}
