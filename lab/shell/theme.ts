import { computed, effect, signal } from '@preact/signals';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** Follows the system until the user switches it. */
export const isDark = signal(prefersDark.matches);
prefersDark.addEventListener('change', ({ matches }) => (isDark.value = matches));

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
