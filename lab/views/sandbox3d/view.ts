import type { View } from '../../shell/views.js';

export default {
  label: '3D sandbox',
  heading: 'Knock it over in 3D',
  summary: 'Drag and throw anything that moves, or drop in a model of your own.',
  order: 220,
  load: () => import('./sandbox.js'),
} satisfies View;
