import type { View } from '../../shell/views.js';

export default {
  label: 'Sandbox',
  heading: 'Knock it over',
  summary: 'Drag and throw anything that is not nailed down.',
  order: 130,
  load: () => import('./sandbox.js'),
} satisfies View;
