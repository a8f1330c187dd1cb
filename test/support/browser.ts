// Tests in a real Chromium, which is the system's own: nothing is downloaded.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, extname, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const MISSING = 'no Chromium on PATH. Install one, or set ONESHADOW_BROWSER to its executable';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Under `npm run test:quick`, no browser is started. */
export const isQuick = import.meta.env.MODE === 'quick';

export function findBrowser({ ONESHADOW_BROWSER, PATH = '' } = process.env): string | undefined {
  const candidates = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return ONESHADOW_BROWSER || candidates.find((path) => existsSync(path));
}

export interface Tabs {
  open(url: string, options?: BrowserContextOptions): Promise<Page>;
}

/** A suite whose tests also fail on any console error, uncaught error or request to another origin. */
export function describeInBrowser(name: string, define: (tabs: Tabs) => void): void {
  if (isQuick) return test.skip(name);
  const executablePath = findBrowser();
  if (!executablePath) {
    if (process.env.CI)
      return test(name, () => expect.fail(`Under CI the browser tests must run, but there is ${MISSING}.`));
    process.stderr.write(`Skipped the browser tests of "${name}": ${MISSING}.\n`);
    return test.skip(name);
  }
  describe(name, () => {
    let browser: Browser;
    const problems: string[] = [];
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
    });
    afterAll(() => browser?.close());
    afterEach(async () => {
      await Promise.all(browser.contexts().map((context) => context.close()));
      expect(problems.splice(0)).toEqual([]);
    });
    define({
      async open(url, options) {
        const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
        page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
        page.on('pageerror', (error) => problems.push(String(error)));
        await page.route(
          ({ origin }) => origin !== new URL(url).origin,
          (route) => {
            problems.push(`asked another origin for ${route.request().url()}`);
            return route.abort();
          },
        );
        await page.goto(url);
        return page;
      },
    });
  });
}

/** Serves a folder as any static host would, under a path that ends in a slash. */
export async function serveFolder(folder: string, prefix = '/'): Promise<{ url: string; close(): void }> {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? '', 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html');
    const body = path.startsWith(prefix) && (await readFile(join(folder, path.slice(prefix.length))).catch(() => null));
    if (!body) return response.writeHead(404).end();
    return response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' }).end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`, close: () => server.close() };
}
