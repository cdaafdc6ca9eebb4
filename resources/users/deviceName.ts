import Bowser from 'bowser';

/** "Firefox · Windows". A program that is no browser goes by what it calls itself. */
export function deviceName(userAgent: string | null): string {
  if (!userAgent) return '';
  const { browser, os } = Bowser.parse(userAgent);
  return browser.name && os.name ? `${browser.name} · ${os.name}` : userAgent;
}
