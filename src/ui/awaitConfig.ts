import { fetchConfig } from './UiContext.ts';

const RETRY_MILLISECONDS = 2000;

/** Nothing can be drawn without the config. Until it comes, `root` shows the notice, and we keep asking. */
export async function awaitConfig(
  root: HTMLElement,
  loadNotice: () => Promise<string>,
): ReturnType<typeof fetchConfig> {
  for (;;) {
    const config = await fetchConfig().catch(() => undefined);
    if (config) return config;
    if (!root.firstChild) {
      const textContent = await loadNotice().catch(() => '…');
      root.append(
        Object.assign(document.createElement('p'), { className: 'no-start', role: 'alert', textContent }),
      );
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}
