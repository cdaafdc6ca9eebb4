import { createContext, use } from 'react';
import { type Reply, urlOf } from '../../domain/api/calls.ts';
import type { Brand } from '../../domain/firm/brand.ts';
import type { ClientConfig } from '../../domain/platform/clientConfig.ts';
import type { Language } from '../../domain/text/languages.ts';

export type Translate = (key: string, params?: Record<string, unknown>) => string;

/** What the shared parts need from whichever app shows them. */
export interface Ui {
  config: ClientConfig;
  /** Where the page bears the firm's name in place of ours. */
  brand?: Brand;
  language: Language;
  translate: Translate;
}

export const UiContext = createContext<Ui | null>(null);

export function useUi(): Ui {
  const ui = use(UiContext);
  if (!ui) throw new Error('This part must be shown inside a UiContext');
  return ui;
}

export async function fetchConfig(): Promise<Reply<'GET /config'>> {
  const response = await fetch(urlOf('GET /config'));
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}
