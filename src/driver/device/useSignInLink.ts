import { useEffect, useState } from 'react';
import { tokenInLink } from '../../../domain/access/shortCode.ts';

/** The token of the link that opened the app, and a way to be done with it. Until then it outlasts a reload. */
export function useSignInLink(): [string | undefined, () => void] {
  const [token, setToken] = useState(() => tokenInLink(location.hash));
  useEffect(() => {
    const follow = (): void => setToken(tokenInLink(location.hash));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  function forget(): void {
    history.replaceState(null, '', location.pathname);
    setToken(undefined);
  }
  return [token, forget];
}
