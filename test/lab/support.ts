import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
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
