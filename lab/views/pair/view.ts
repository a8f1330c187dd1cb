import type { View } from '../../shell/views.js';

export default {
  label: 'Pair',
  heading: 'One gap is enough',
  summary: 'If light passes between two convex shapes from any direction, they do not collide. Drag them and see.',
  order: 0,
  load: () => import('./pair.js'),
} satisfies View;
