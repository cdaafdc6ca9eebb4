import { useSearchParams } from 'react-router';

/** The page's address as its state. An empty value takes its name out. */
export function useUrlState(): [Record<string, string | undefined>, (changes: object) => void] {
  const [params, setParams] = useSearchParams();
  const values = Object.fromEntries(params);
  const change = (changes: object): void =>
    setParams(
      Object.entries({ ...values, ...changes }).filter(([, value]) => value),
      { replace: true },
    );
  return [values, change];
}
