import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inject, onTestFinished, vi } from 'vitest';
import { freePorts } from './freePorts.ts';
import { findProgram } from './programs.ts';

// Playwright drives only its own build of WebKit, so Debian's is driven by WebDriver, on a virtual screen.

export const hasWebKit = () => Boolean(findProgram('WebKitWebDriver') && findProgram('Xvfb'));

const patiently = (task) => vi.waitFor(task, { timeout: 30_000, interval: 100 });

/** In a group of its own, which ends with the test. */
function start(program, args, options) {
  const child = spawn(findProgram(program), args, { detached: true, stdio: 'ignore', ...options });
  onTestFinished(() => process.kill(-child.pid));
  return child;
}

export async function openWebKit(url) {
  const screen = start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [display] = await once(screen.stdout, 'data');
  const [port] = await freePorts(1);
  start('WebKitWebDriver', [`--port=${port}`], {
    env: {
      PATH: process.env.PATH,
      HOME: mkdtempSync(join(inject('scratch'), 'webkit-')),
      DISPLAY: `:${String(display).trim()}`,
      LANG: 'en_GB.UTF-8',
    },
  });
  async function call(path, body) {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message} ${JSON.stringify(body)}`);
    return value;
  }
  await patiently(() => call('/status'));
  const { sessionId } = await call('/session', { capabilities: {} });
  const order = (path, body = {}) => call(`/session/${sessionId}${path}`, body);
  const find = async (value) => Object.values(await order('/element', { using: 'xpath', value }))[0];
  await order('/url', { url });

  return {
    run: (script) => order('/execute/sync', { script: `return ${script}`, args: [] }),
    reload: () => order('/refresh'),
    see: (text) => patiently(() => find(`//body[contains(., "${text}")]`)),
    type: (name, text) =>
      patiently(async () => order(`/element/${await find(`//input[@name="${name}"]`)}/value`, { text })),
    async press(...names) {
      for (const name of names) {
        const button = `(//button[not(@disabled)][normalize-space()="${name}" or @aria-label="${name}"])[last()]`;
        await patiently(async () => order(`/element/${await find(button)}/click`));
      }
    },
  };
}
