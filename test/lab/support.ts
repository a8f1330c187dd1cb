import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { describeInBrowser, serveFolder, type Tabs } from '../support/browser.js';

/** A browser suite on the built lab, hosted as static files below the root. `open` takes a link's hash. */
export function describeLab(name: string, define: (lab: Tabs) => void): void {
  describeInBrowser(name, (tabs) => {
    let host: Awaited<ReturnType<typeof serveFolder>>;
    beforeAll(async () => {
      host = await serveFolder(fileURLToPath(new URL('../../dist/lab', import.meta.url)), '/any/path/');
    });
    afterAll(() => host.close());
    define({ open: (hash, options) => tabs.open(host.url + hash, options) });
  });
}

export const readout = (page: Page, name: string) => page.locator(`[data-readout="${name}"]`).first().innerText();

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Waits until the named read-outs have these values. */
export async function shows(page: Page, values: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(values)) await eventually(() => readout(page, name)).toBe(value);
}

export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 30_000 });

type Finger = { x: number; y: number };

/** Real touch input, which Playwright's own API has only for taps. */
export async function touchDrag(page: Page, from: Finger | Finger[], to: Finger | Finger[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from].flat() });
  await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to].flat() });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/** A Tiled map that marks nothing as solid, and the tileset and template that it needs. */
export const CAVE = ['cave.tmx', 'tiles/rock.tsx', 'tiles/barrel.tx'].map((name) =>
  fileURLToPath(new URL(`fixtures/${name}`, import.meta.url)),
);
