import { computed, effect, signal } from '@preact/signals';
import { recall, remember } from './storage.js';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(prefersDark.matches);
prefersDark.addEventListener('change', ({ matches }) => (systemIsDark.value = matches));
const choice = signal(recall('localStorage', 'theme'));

/** Follows the system until the user switches it. */
export const isDark = computed(() => (choice.value ? choice.value === 'dark' : systemIsDark.value));

export function switchTheme(): void {
  choice.value = isDark.value ? 'light' : 'dark';
  remember('localStorage', 'theme', choice.value);
}

const applyTheme = (): void => void (document.documentElement.dataset.theme = isDark.value ? 'dark' : 'light');
effect(applyTheme);

const COLORS = ['stage', 'panel', 'grid', 'line', 'muted', 'ink', 'a', 'b', 'gap', 'overlap', 'light'] as const;
export type Palette = Record<(typeof COLORS)[number], string>;

/** The colours of styles/tokens.css as #rrggbb, for what is drawn on a canvas. */
export const palette = computed(() => {
  applyTheme();
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(COLORS.map((name) => [name, style.getPropertyValue(`--${name}`).trim()])) as Palette;
});
