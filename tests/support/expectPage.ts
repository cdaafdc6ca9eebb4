import { expect } from '@playwright/test';

/** Playwright's own five seconds would make each wait a test of the machine's speed. */
export const expectPage = expect.configure({ timeout: 20_000 });

export const see = (locator) => expectPage(locator).toBeVisible();
