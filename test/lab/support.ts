import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { describeInBrowser, serveFolder, type Tabs } from '../support/browser.js';

export const serveLab = () => serveFolder(fileURLToPath(new URL('../../dist/lab', import.meta.url)), '/any/path/');

/** A browser suite on the built lab, hosted as static files below the root. `open` takes a link's hash. */
export function describeLab(name: string, define: (lab: Tabs) => void): void {
  describeInBrowser(name, (tabs) => {
    let host: Awaited<ReturnType<typeof serveFolder>>;
    beforeAll(async () => {
      host = await serveLab();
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

export const eventually = <Value>(read: () => Value | Promise<Value>) => expect.poll(read, { timeout: 30_000 });

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const exact = (page: Page, label: string) => page.getByLabel(`${label}, exact`, { exact: true });
export const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export const storedLink = (name: string) => readFileSync(fixture(`${name}.link`), 'utf8').trim();

export async function goTo(page: Page, view: string): Promise<void> {
  await page.getByRole('link', { name: view, exact: true }).click();
  await eventually(() => page.title()).toBe(`${view} · oneshadow lab`);
  await page.locator('.panel').first().waitFor();
}

/** The state in the address bar, which is written a moment after a change. */
export function linked(page: Page) {
  const state = new URL(page.url()).hash.split('/')[2];
  return state && JSON.parse(Buffer.from(state, 'base64url').toString());
}

export async function centerOf(element: Locator): Promise<Finger> {
  const { x, y, width, height } = await element.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page: Page, from: Locator | Finger, dx: number, dy: number): Promise<void> {
  const { x, y } = 'boundingBox' in from ? await centerOf(from) : from;
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 3 });
  await page.mouse.up();
}

/** Drops files on the page: some from disk, or names with their contents. */
export async function drop(page: Page, files: string[] | Record<string, string | Uint8Array>): Promise<void> {
  const entries = Array.isArray(files)
    ? files.map((path) => [basename(path), readFileSync(path)] as const)
    : Object.entries(files);
  await page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of files)
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    entries.map(([name, content]) => [name, Buffer.from(content).toString('base64')]),
  );
}

type Finger = { x: number; y: number };

/** Real touch input, which Playwright's own API has only for taps. */
export async function touchDrag(page: Page, from: Finger | Finger[], to: Finger | Finger[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from].flat() });
  await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to].flat() });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/** A Tiled map that marks nothing as solid, and the tileset and template that it needs. */
export const CAVE = ['cave.tmx', 'tiles/rock.tsx', 'tiles/barrel.tx'].map(fixture);
